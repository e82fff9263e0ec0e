#include "modules/lighting/light.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr::lighting {

void Light::set_radius(double radius) { radius_ = std::max(radius, 0.0); }

void Light::set_intensity(double intensity) { intensity_ = std::max(intensity, 0.0); }

void Light::set_cone(std::optional<double> degrees) {
  if (degrees && (*degrees < 0 || *degrees > 360)) {
    fail(Fault::argument, "a cone goes from 0 to 360 degrees, got ", *degrees);
  }
  cone_ = degrees;
}

void Light::set_softness(double softness) {
  if (softness < 0 || softness > 1) {
    fail(Fault::argument, "softness goes from 0 to 1, got ", softness);
  }
  softness_ = softness;
}

void Light::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(transform_);
}

}  // namespace gmr::lighting
