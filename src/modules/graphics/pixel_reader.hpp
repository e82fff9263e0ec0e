#pragma once

#include "files/image.hpp"
#include "modules/graphics/draw_list.hpp"

namespace gmr {

// Brings pixels back from the GPU.
class PixelReader {
 public:
  // Its alpha is premultiplied. The canvas passes that wait in `frame` are drawn first.
  virtual Image read_texture(const Texture& texture, DrawList& frame) = 0;
  // The game's last frame through its screen shader, at the size of its target and without the
  // console or the error screen. Nothing, if there has been none.
  virtual std::optional<Image> read_last_frame() = 0;
  // For the start of a game, since the renderer outlives it.
  virtual void forget_last_frame() = 0;

 protected:
  ~PixelReader() = default;
};

}  // namespace gmr
