#pragma once

#include <limits>
#include <optional>
#include <span>

#include "base/math/vec2.hpp"

// The narrow phase, for two convex shapes. In each function `a` is first moved by `shift`.

namespace gmr::geometry {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// A view of a convex shape in the world. With one point it is a point, a circle or an ellipse; with
// two, a segment; with more, a polygon, clockwise with y pointing down.
struct Convex {
  std::span<const Vec2> points;
  double radius = 0;
  // An ellipse's two half axes, the second clockwise from the first.
  const Vec2* axes = nullptr;

  bool round() const { return radius > 0 || axes != nullptr; }
  // It has no inside.
  bool flat() const { return points.size() < 3 && !round(); }
  // How far it extends along a unit vector.
  double extent(Vec2 way) const;
};

// How two shapes lie along the unit vector `normal`, which leads `a` away from `b`.
struct Gap {
  double distance = 0;  // negative where they overlap
  Vec2 normal;
};

Gap gap_along(const Convex& a, Vec2 shift, const Convex& b, Vec2 normal);
// Its sign is exact, and it is never more than the true distance.
Gap gap_between(const Convex& a, Vec2 shift, const Convex& b);
// For shapes that overlap: the shortest move that parts them.
Gap least_overlap(const Convex& a, Vec2 shift, const Convex& b);
// A distance that rounding alone could account for.
double noise_between(const Convex& a, const Convex& b);

struct Impact {
  double share = 0;  // of the travel
  Vec2 normal;
  bool from_start = false;
};

// When the gap first closes to `distance` as `a` travels, if that is within `reach`.
std::optional<Impact> first_impact(const Convex& a, Vec2 shift, Vec2 travel, const Convex& b,
                                   double distance, double reach);

struct RayEntry {
  double distance = 0;
  Vec2 normal;
  // It met a corner head on, so the normal is one of two.
  bool at_corner = false;
};

// Where a ray along the unit vector `way` enters. One that starts inside does not.
std::optional<RayEntry> ray_entry(const Convex& shape, Vec2 from, Vec2 way);

}  // namespace gmr::geometry
