#pragma once

#include "base/color.hpp"
#include "base/math/rect.hpp"
#include "script/convert.hpp"

// How the values that every part of the API shares travel to and from Ruby.

namespace gmr::ruby {

// Also read from [x, y].
template <>
struct Convert<Vec2> : ConvertCopy<Vec2> {
  static Vec2 from(mrb_state* mrb, mrb_value value);
};

// Also read from [x, y, w, h].
template <>
struct Convert<Rect> : ConvertCopy<Rect> {
  static Rect from(mrb_state* mrb, mrb_value value);
};

// Read from a name, a hex String or an Array, and given back as [r, g, b, a].
template <>
struct Convert<Color> {
  static Color from(mrb_state* mrb, mrb_value value);
  static mrb_value to(mrb_state* mrb, Color color);
};

// A scale: a Vec2, or one number for both axes.
Vec2 scale_from(mrb_state* mrb, mrb_value value);

}  // namespace gmr::ruby
