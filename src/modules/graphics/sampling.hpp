#pragma once

#include "modules/graphics/texture.hpp"

// How an image's texels meet the target's pixels.

namespace gmr {

// A rect of a texture, from 0 to 1. Swapping two opposite sides flips the image.
struct UvRect {
  float left = 0;
  float top = 0;
  float right = 1;
  float bottom = 1;
};

// `source`, in texels, drawn in by just enough that its neighbours in a sheet never show.
// `to_pixels` takes a texel, counted from the source's corner, to the target.
UvRect uv_within(const Texture& texture, const Rect& source, Filter filter,
                 const Affine& to_pixels);

// Takes the texels of an image of some size onto `rect`.
inline Affine stretching(Vec2 size, const Rect& rect) {
  return Affine::placing(rect.position(), {1, 0}, {rect.w / size.x, rect.h / size.y});
}

// How far to move an image with these bounds, along each axis on which it is upright and a whole
// number of pixels long, to put its edges between pixels. It covers the same pixels there, and no
// sample is on the line between two texels, where rounding would double one row and drop another.
//
// An edge through the centres of pixels has to go the way that the GPU takes a shape's: left, and
// up in a texture but down in a window.
inline Vec2 step_to_grid(const Affine& to_pixels, const Rect& bounds, bool in_window) {
  constexpr double gpu_rounding = 1.0 / 512;
  const auto step = [](double start, double length, double lean) {
    return std::abs(length - std::rint(length)) < 1e-7 ? std::rint(start + lean) - start : 0;
  };
  const Affine& m = to_pixels;
  if ((m.x.y != 0 || m.y.x != 0) && (m.x.x != 0 || m.y.y != 0)) return {};
  return {step(bounds.x, bounds.w, -gpu_rounding),
          step(bounds.y, bounds.h, in_window ? gpu_rounding : -gpu_rounding)};
}

}  // namespace gmr
