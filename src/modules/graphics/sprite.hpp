#pragma once

#include "base/color.hpp"
#include "geometry/shape_source.hpp"
#include "modules/graphics/draw_list.hpp"
#include "modules/graphics/texture.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {

// Where a trimmed frame's pixels sit in the frame as it was drawn, in pixels.
struct Trim {
  float x = 0;
  float y = 0;
  float full_width = 0;
  float full_height = 0;

  friend constexpr bool operator==(const Trim&, const Trim&) = default;
};

// Part of a texture on a transform. It announces a change of its size, texture or transform.
class Sprite final : public Managed, public ShapeSource {
 public:
  Sprite(Texture& texture, Transform& transform) : transform_(&transform), texture_(&texture) {}

  Transform& transform() const { return *transform_; }
  void set_transform(Transform& transform);
  Texture& texture() const { return *texture_; }
  void set_texture(Texture& texture);
  // Laid out as the texture is, or null. Only lighting reads it.
  Texture* normal_map() const { return normal_map_; }
  void set_normal_map(Texture* normals) { normal_map_ = normals; }

  // The part of the texture that is shown, in pixels. It is all of it until one is set.
  Rect source() const { return has_source_ ? source_ : texture_->whole(); }
  bool has_source() const { return has_source_; }
  void set_source(const std::optional<Rect>& source);
  const Trim& trim() const { return trim_; }
  void set_frame(const Rect& source, const Trim& trim);

  // In pixels, with what trimming took away.
  Vec2 size() const {
    return has_source_ ? Vec2{trim_.full_width, trim_.full_height} : source().size();
  }
  // The whole frame, in the transform's space.
  Rect local_rect(double pixels_per_unit) const;
  // Where the source's pixels go, in pixels from the frame's corner.
  Rect shown_rect() const {
    if (!has_source_) return texture_->whole();
    return {flip_x ? trim_.full_width - trim_.x - source_.w : trim_.x,
            flip_y ? trim_.full_height - trim_.y - source_.h : trim_.y, source_.w, source_.h};
  }

  Color color() const { return color_; }
  void set_color(Color color);
  double alpha() const { return alpha_; }
  // Clamped, so that an ease that overshoots does no harm.
  void set_alpha(double alpha);
  // The colour with the alpha, premultiplied.
  Color tint() const { return tint_; }

  void trace(Tracer& tracer) const override;

  int layer = default_layer;
  bool flip_x = false;
  bool flip_y = false;

 private:
  bool has_source_ = false;
  Ref<Transform> transform_;
  Ref<Texture> texture_;
  Ref<Texture> normal_map_;
  Color tint_;
  Color color_;
  Rect source_;
  Trim trim_;
  double alpha_ = 1;

 public:
  // The animation that last played on it.
  Ref<Managed> clip;
};

}  // namespace gmr
