#pragma once

#include <box2d/b2_math.h>

#include <algorithm>

#include "base/math/mathf.hpp"
#include "geometry/box.hpp"

namespace gmr::rigid {

// How far from the origin a body is simulated, in metres.
inline constexpr double range = 1e5;

// Whatever Box2D is given goes through one of these, so that its floats cannot overflow.
inline float bounded(double value, double low, double high) {
  return static_cast<float>(value >= low ? std::min(value, high) : low);
}
inline float bounded(double value, double limit) {
  return std::isnan(value) ? 0.0F : bounded(value, -limit, limit);
}
inline b2Vec2 bounded(Vec2 v, double limit) {
  const double size = std::max(std::abs(v.x), std::abs(v.y));
  if (size > limit) v = v / size * limit;
  return {bounded(v.x, limit), bounded(v.y, limit)};
}

inline Vec2 widened(b2Vec2 v) { return {v.x, v.y}; }

// Box2D works in floats, and is tuned for bodies of about a metre. This maps the game's world
// there. Masses are divided by the square of `meter`, which keeps densities as they are.
struct Units {
  double meter = 1;  // in world units, and a power of two
  Vec2 origin;

  friend bool operator==(const Units&, const Units&) = default;

  double distance_to(Vec2 point) const {
    return std::max(std::abs(point.x - origin.x), std::abs(point.y - origin.y)) / meter;
  }
  b2Vec2 point(Vec2 world) const { return bounded((world - origin) / meter, 4 * range); }
  Vec2 world_point(b2Vec2 point) const { return origin + widened(point) * meter; }
  float length(double world) const { return bounded(world / meter, range); }
  b2Vec2 velocity(Vec2 world) const { return bounded(world / meter, 1e5); }
  static float spin(double degrees) { return bounded(mathf::deg_to_rad(degrees), 1e5); }
  float mass(double world) const { return bounded(world / (meter * meter), 1e-6, 1e9); }
  // One of Box2D's units of force, or of impulse, in the world's.
  double force() const { return meter * meter * meter; }
};

}  // namespace gmr::rigid
