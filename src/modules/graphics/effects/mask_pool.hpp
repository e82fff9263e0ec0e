#pragma once

#include <map>
#include <vector>

#include "modules/graphics/graphics.hpp"

namespace gmr {

// The textures that masks are drawn on. Each mask of a frame has its own, about as large as its
// shape, so masked draws can be sorted among any others.
class MaskPool {
 public:
  explicit MaskPool(TextureStore& store) : store_(store) {}
  MaskPool(const MaskPool&) = delete;
  MaskPool& operator=(const MaskPool&) = delete;
  ~MaskPool();

  // Queues `shape`, which Graphics::end_canvas gave, to be drawn on a texture.
  Mask paint(Graphics& graphics, DrawList& shape);
  // Frees the textures that no mask has needed for a while. Call it once a frame.
  void trim(std::int64_t frame);

 private:
  struct Entry {
    TextureId texture;
    std::int64_t used_in;
  };
  struct Shelf {
    std::vector<Entry> entries;
    std::size_t used = 0;
  };

  TextureId take(Size size, std::int64_t frame);

  TextureStore& store_;
  std::map<std::pair<int, int>, Shelf> shelves_;  // by width and height
  std::int64_t frame_ = 0;
  std::size_t masks_in_frame_ = 0;
  std::size_t bytes_in_frame_ = 0;
  std::size_t bytes_held_ = 0;
};

}  // namespace gmr
