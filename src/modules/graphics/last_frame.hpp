#pragma once

#include "modules/graphics/texture.hpp"

namespace gmr {

// The picture that the game last showed, before its screen shader and any scaling to the window.
class LastFrame {
 public:
  virtual Size last_frame_size() const = 0;
  // Draws it again, at once, on a texture of that size.
  virtual void redraw_last_frame(TextureId target) = 0;

 protected:
  ~LastFrame() = default;
};

}  // namespace gmr
