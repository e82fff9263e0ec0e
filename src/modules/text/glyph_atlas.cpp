#include "modules/text/glyph_atlas.hpp"

#include <algorithm>

namespace gmr {
namespace {

constexpr int page_side = 1024;
constexpr std::size_t most_pages = 8;
constexpr std::size_t most_faces = 64;

}  // namespace

GlyphAtlas::Entry GlyphAtlas::find(const std::shared_ptr<Typeface>& face, std::uint32_t glyph,
                                   int size, int phase) {
  const Key key{face.get(),
                std::uint64_t{glyph} << 32 | static_cast<unsigned>(size * phases + phase)};
  if (const auto found = entries_.find(key); found != entries_.end()) return found->second;

  if (pages_.size() > most_pages || faces_.size() > most_faces) clear();
  faces_.insert(face);
  const Entry entry = add(face->rasterize(glyph, 1.0 * size / size_steps, 1.0 * phase / phases));
  return entries_[key] = entry;
}

GlyphAtlas::Entry GlyphAtlas::add(const Typeface::Bitmap& bitmap) {
  // A clear border lets the filter fade the edge out, and keeps the neighbours away.
  const int w = bitmap.width + 2;
  const int h = bitmap.height + 2;
  if (bitmap.coverage.empty() || std::max(w, h) >= page_side) return {};
  if (x_ + w >= page_side) {
    x_ = 0;
    y_ += shelf_height_;
    shelf_height_ = 0;
  }
  if (pages_.empty() || y_ + h >= page_side) {
    pages_.push_back(store_.create({page_side, page_side}, nullptr));
    x_ = y_ = shelf_height_ = 0;
  }

  std::vector<std::uint8_t> pixels;
  pixels.reserve(bitmap.coverage.size() * 4);
  for (const std::uint8_t coverage : bitmap.coverage) pixels.insert(pixels.end(), 4, coverage);
  store_.update(pages_.back(), x_ + 1, y_ + 1, {bitmap.width, bitmap.height}, pixels.data());

  const auto share = [](int pixel) { return static_cast<float>(pixel) / page_side; };
  const Entry entry{pages_.back(),
                    {share(x_), share(y_), share(x_ + w), share(y_ + h)},
                    {bitmap.left - 1.0, bitmap.top - 1.0, 1.0 * w, 1.0 * h}};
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
