#include "script/values.hpp"

namespace gmr::ruby {
namespace {

bool is_array_of(mrb_value value, mrb_int size) {
  return mrb_array_p(value) && RARRAY_LEN(value) == size;
}

double number_at(mrb_state* mrb, mrb_value array, int index) {
  return from_ruby<double>(mrb, RARRAY_PTR(array)[index]);
}

}  // namespace

Vec2 Convert<Vec2>::from(mrb_state* mrb, mrb_value value) {
  if (const Vec2* vec = native<Vec2>(value)) {
    if (!vec->finite())
      fail(Fault::argument, "expected finite numbers, got ", vec->x, ", ", vec->y);
    return *vec;
  }
  if (!is_array_of(value, 2)) fail_type(mrb, value, "a Vec2 or [x, y]");
  return {number_at(mrb, value, 0), number_at(mrb, value, 1)};
}

Rect Convert<Rect>::from(mrb_state* mrb, mrb_value value) {
  if (const Rect* rect = native<Rect>(value)) {
    if (!rect->position().finite() || !rect->size().finite()) {
      fail(Fault::argument, "expected a Rect of finite numbers");
    }
    return *rect;
  }
  if (!is_array_of(value, 4)) fail_type(mrb, value, "a Rect or [x, y, w, h]");
  return {number_at(mrb, value, 0), number_at(mrb, value, 1), number_at(mrb, value, 2),
          number_at(mrb, value, 3)};
}

Color Convert<Color>::from(mrb_state* mrb, mrb_value value) {
  if (mrb_symbol_p(value) || mrb_string_p(value)) {
    const std::string_view name = name_from(mrb, value);
    return name.starts_with('#') ? Color::from_hex(name) : Color::named(name);
  }
  const bool has_alpha = is_array_of(value, 4);
  if (!has_alpha && !is_array_of(value, 3)) {
    fail_type(mrb, value, "a color such as :red, \"#FF8000\" or [255, 128, 0]");
  }
  return Color::from_channels(number_at(mrb, value, 0), number_at(mrb, value, 1),
                              number_at(mrb, value, 2), has_alpha ? number_at(mrb, value, 3) : 255);
}

mrb_value Convert<Color>::to(mrb_state* mrb, Color color) {
  const std::array channels{to_ruby(mrb, color.r), to_ruby(mrb, color.g), to_ruby(mrb, color.b),
                            to_ruby(mrb, color.a)};
  return mrb_ary_new_from_values(mrb, channels.size(), channels.data());
}

Vec2 scale_from(mrb_state* mrb, mrb_value value) {
  if (!is_number(value)) return from_ruby<Vec2>(mrb, value);
  const double both = from_ruby<double>(mrb, value);
  return {both, both};
}

}  // namespace gmr::ruby
