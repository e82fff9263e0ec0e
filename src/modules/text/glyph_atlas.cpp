#include "modules/text/glyph_atlas.hpp"

#include <algorithm>

namespace gmr {
namespace {

constexpr int page_side = 1024;
constexpr std::size_t most_pages = 8;
constexpr std::size_t most_faces = 64;
constexpr std::size_t most_entries = 200'000;

}  // namespace

const GlyphAtlas::Entry& GlyphAtlas::find(const Key& key) {
  if (const auto found = entries_.find(key); found != entries_.end()) return found->second;

  if (pages_.size() > most_pages || faces_.size() > most_faces || entries_.size() > most_entries) {
    clear();
  }
  faces_.insert(key.face->shared_from_this());
  const auto pixels = [](int steps) { return 1.0 * steps / size_steps; };
  GlyphImage image = key.face->rasterize(key.glyph, pixels(key.size), 1.0 * key.phase / phases);
  if (key.smear > 0 && !image.has_own_colors) image = emboldened(image, pixels(key.smear));
  if (key.outline > 0) image = dilated(image, pixels(key.outline), key.face->metrics().pixel > 0);
  return entries_[key] = add(image);
}

GlyphAtlas::Entry GlyphAtlas::add(const GlyphImage& image) {
  static_assert(GlyphImage::longest_side + 2 < page_side && sizeof(Color) == 4);
  if (image.pixels.empty()) return {};
  // A clear border lets the filter fade the edge out, and keeps the neighbours away.
  const int w = image.width + 2;
  const int h = image.height + 2;
  if (x_ + w >= page_side) {
    x_ = 0;
    y_ += shelf_height_;
    shelf_height_ = 0;
  }
  if (pages_.empty() || y_ + h >= page_side) {
    pages_.push_back(store_.create({page_side, page_side}, nullptr));
    x_ = y_ = shelf_height_ = 0;
  }

  store_.update(pages_.back(), x_ + 1, y_ + 1, {image.width, image.height},
                reinterpret_cast<const std::uint8_t*>(image.pixels.data()));

  const auto share = [](int pixel) { return static_cast<float>(pixel) / page_side; };
  const Entry entry{pages_.back(),
                    {share(x_), share(y_), share(x_ + w), share(y_ + h)},
                    {image.left - 1.0, image.top - 1.0, 1.0 * w, 1.0 * h},
                    image.has_own_colors};
  x_ += w;
  shelf_height_ = std::max(shelf_height_, h);
  return entry;
}

void GlyphAtlas::clear() {
  for (const TextureId page : pages_) store_.destroy(page);
  pages_.clear();
  entries_.clear();
  faces_.clear();
}

}  // namespace gmr
