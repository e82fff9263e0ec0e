#pragma once

#include <optional>

#include "base/color.hpp"
#include "lifetime/running.hpp"
#include "modules/lighting/shadow_map.hpp"
#include "modules/transform/transform.hpp"

namespace gmr::lighting {

// A lamp on a transform, which gives it its place, its direction and its scale.
class Light final : public Running {
 public:
  explicit Light(Transform& transform) : transform_(&transform) {}

  Transform& transform() const { return *transform_; }
  void set_transform(Transform& transform) { transform_ = &transform; }

  // These two take less than zero for zero, so that an ease that overshoots does no harm.
  double radius() const { return radius_; }
  void set_radius(double radius);
  double intensity() const { return intensity_; }
  void set_intensity(double intensity);
  // The whole width of the beam in degrees, about the transform's x axis.
  std::optional<double> cone() const { return cone_; }
  void set_cone(std::optional<double> degrees);
  // From 0 to 1, for the edges of its shadows and its cone.
  double softness() const { return softness_; }
  void set_softness(double softness);

  void trace(Tracer& tracer) const override;
  std::size_t weight() const override { return sizeof(Light) + ShadowMap::usual_bytes; }

  Color color = white;
  bool shadows = true;
  bool enabled = true;
  // As it was last drawn. The areas of a paused scene cannot be asked again.
  ShadowMap shadow_map;

 private:
  Ref<Transform> transform_;
  double radius_ = 0;
  double intensity_ = 1;
  std::optional<double> cone_;
  double softness_ = 0.5;
};

}  // namespace gmr::lighting
