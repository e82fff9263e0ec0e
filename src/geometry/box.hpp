#pragma once

#include <algorithm>
#include <span>

#include "base/math/affine.hpp"

namespace gmr::geometry {

// Upright bounds, with their edges included.
struct Box {
  Vec2 low;
  Vec2 high;

  static Box of(const Rect& rect) { return {rect.position(), {rect.right(), rect.bottom()}}; }
  static Box around(std::span<const Vec2> points) {
    Box box{points[0], points[0]};
    for (const Vec2 point : points) box = box.joined({point, point});
    return box;
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
  Rect rect() const { return {low.x, low.y, high.x - low.x, high.y - low.y}; }
  Vec2 size() const { return high - low; }
  Vec2 center() const { return (low + high) * 0.5; }
  // The cost of a box in the bounding volume tree.
  double half_perimeter() const { return (high.x - low.x) + (high.y - low.y); }
  // The largest coordinate, which says how much rounding to expect.
  double magnitude() const { return std::max({-low.x, -low.y, high.x, high.y}); }

  // One comparison is faster than four branches that are hard to predict.
  bool touches(const Box& other) const {
    return std::min(std::min(high.x, other.high.x) - std::max(low.x, other.low.x),
                    std::min(high.y, other.high.y) - std::max(low.y, other.low.y)) >= 0;
  }
  bool encloses(const Box& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && other.high.x <= high.x &&
           other.high.y <= high.y;
  }

  Box joined(const Box& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  Box moved(Vec2 by) const { return {low + by, high + by}; }
  Box grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  Box stretched(Vec2 by) const { return joined(moved(by)); }
  // The bounds of its image.
  Box mapped(const Affine& m) const {
    const Vec2 half = size() * 0.5;
    const Vec2 reach{std::abs(m.x.x) * half.x + std::abs(m.y.x) * half.y,
                     std::abs(m.x.y) * half.x + std::abs(m.y.y) * half.y};
    const Vec2 middle = m.point(center());
    return {middle - reach, middle + reach};
  }
};

// A box swept along a vector. A search along one calls a visitor, which returns its reach: the
// fraction of the travel that still needs searching.
struct Sweep {
  static constexpr double whole = 1;
  static constexpr double stop = -1;

  Box box;
  Vec2 travel;

  bool touches(const Box& other, double reach) const {
    if (travel == Vec2{}) return box.touches(other);
    if (!box.stretched(travel * reach).touches(other)) return false;
    const Vec2 room = (box.size() + other.size()) * 0.5;
    return std::abs(travel.cross(other.center() - box.center())) <=
           std::abs(travel.x) * room.y + std::abs(travel.y) * room.x;
  }
};

// Whether a scale of zero has pressed the plane into a line or a point. A product of matrices
// leaves rounding where the determinant should be zero.
inline bool flattens(const Affine& m) {
  return !(std::abs(m.determinant()) > 1e-14 * (m.x.length_squared() + m.y.length_squared()));
}

inline bool keeps_circles(const Affine& m) {
  const double noise = 1e-13 * m.x.length_squared();
  return std::abs(m.x.dot(m.y)) <= noise &&
         std::abs(m.x.length_squared() - m.y.length_squared()) <= noise;
}

}  // namespace gmr::geometry
