#include "modules/graphics/effects/mask_pool.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_masks = 10'000;
constexpr std::size_t max_mask_bytes = std::size_t{1} << 30;

std::size_t bytes_of(int width, int height) { return std::size_t{4} * width * height; }

// Few sizes are used, so that a shape that grows or moves finds a texture that exists.
int side_for(double pixels, double most) {
  return std::min(static_cast<int>(most),
                  static_cast<int>(std::bit_ceil(std::max(32U, static_cast<unsigned>(pixels)))));
}

}  // namespace

MaskPool::~MaskPool() {
  for (const auto& [size, shelf] : shelves_) {
    for (const Entry& entry : shelf.entries) store_.destroy(entry.texture);
  }
}

Mask MaskPool::paint(Graphics& graphics, DrawList& shape) {
  const Vec2 target = graphics.target_size();
  const Rect box = shape.crop(target);
  const Size size{side_for(box.w, target.x), side_for(box.h, target.y)};
  const TextureId texture = take(size, graphics.frame());
  graphics.frame_list().add_canvas_pass(texture, size, texture, shape);
  return {texture, static_cast<int>(box.x), static_cast<int>(box.y)};
}

TextureId MaskPool::take(Size size, std::int64_t frame) {
  if (frame != frame_) {
    frame_ = frame;
    masks_in_frame_ = bytes_in_frame_ = 0;
    for (auto& [key, shelf] : shelves_) shelf.used = 0;
  }
  const std::size_t bytes = bytes_of(size.width, size.height);
  if (masks_in_frame_ >= max_masks || bytes_in_frame_ + bytes > max_mask_bytes) {
    fail(Fault::range, "this frame is over the limit of ", max_masks, " masks, or ",
         max_mask_bytes >> 20, " MB of their pixels");
  }
  Shelf& shelf = shelves_[{size.width, size.height}];
  if (shelf.used == shelf.entries.size()) {
    shelf.entries.push_back({store_.create(size, nullptr), frame});
    bytes_held_ += bytes;
  }
  ++masks_in_frame_;
  bytes_in_frame_ += bytes;
  Entry& entry = shelf.entries[shelf.used++];
  entry.used_in = frame;
  return entry.texture;
}

void MaskPool::trim(std::int64_t frame) {
  const std::int64_t patience = bytes_held_ > max_mask_bytes / 8 ? 0 : 120;
  for (auto at = shelves_.begin(); at != shelves_.end();) {
    std::vector<Entry>& entries = at->second.entries;
    for (; !entries.empty() && frame - entries.back().used_in > patience; entries.pop_back()) {
      store_.destroy(entries.back().texture);
      bytes_held_ -= bytes_of(at->first.first, at->first.second);
    }
    at = entries.empty() ? shelves_.erase(at) : std::next(at);
  }
}

}  // namespace gmr
