#include "modules/graphics/sprite.hpp"

#include "base/error.hpp"
#include "base/math/mathf.hpp"

namespace gmr {

void Sprite::set_transform(Transform& transform) {
  transform_ = &transform;
  shape_changed();
}

void Sprite::set_texture(Texture& texture) {
  texture_ = &texture;
  shape_changed();
}

void Sprite::set_source(const std::optional<Rect>& source) {
  if (!source) {
    has_source_ = false;
    return shape_changed();
  }
  constexpr double max_side = 1 << 24;
  if (not_negative(source->w, "the width") > max_side ||
      not_negative(source->h, "the height") > max_side) {
    fail(Fault::range, "a source rect's side is over the limit of ", max_side);
  }
  set_frame(*source, {0, 0, static_cast<float>(source->w), static_cast<float>(source->h)});
}

void Sprite::set_frame(const Rect& source, const Trim& trim) {
  const Vec2 before = size();
  has_source_ = true;
  source_ = source;
  trim_ = trim;
  if (size() != before) shape_changed();
}

Rect Sprite::local_rect(double pixels_per_unit) const {
  const Vec2 corner = -transform_->origin();
  const Vec2 units = size() / pixels_per_unit;
  return {corner.x, corner.y, units.x, units.y};
}

void Sprite::set_color(Color color) {
  color_ = color;
  set_alpha(alpha_);
}

void Sprite::set_alpha(double alpha) {
  alpha_ = mathf::clamp(alpha, 0, 1);
  tint_ = color_.faded(alpha_).premultiplied();
}

void Sprite::trace(Tracer& tracer) const {
  tracer.mark(transform_);
  tracer.mark(texture_);
  tracer.mark(normal_map_);
  tracer.mark(clip);
}

}  // namespace gmr
