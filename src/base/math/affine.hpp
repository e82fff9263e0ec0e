#pragma once

#include <optional>

#include "base/math/rect.hpp"

namespace gmr {

// Maps a point p to x * p.x + y * p.y + origin.
struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin;

  static constexpr Affine translation(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
  static constexpr Affine scaling(Vec2 by) { return {{by.x, 0}, {0, by.y}, {}}; }
  // Scales, turns the x axis onto the unit vector `axis`, and then moves.
  static constexpr Affine placing(Vec2 position, Vec2 axis, Vec2 scale = {1, 1}) {
    return {axis * scale.x, axis.perpendicular() * scale.y, position};
  }

  friend constexpr bool operator==(const Affine&, const Affine&) = default;
  // Applies `b` first.
  friend constexpr Affine operator*(const Affine& a, const Affine& b) {
    return {a.vector(b.x), a.vector(b.y), a.point(b.origin)};
  }

  constexpr Vec2 vector(Vec2 v) const { return x * v.x + y * v.y; }
  constexpr Vec2 point(Vec2 p) const { return vector(p) + origin; }
  constexpr double determinant() const { return x.cross(y); }

  // Nothing when a scale of zero has flattened the plane.
  std::optional<Affine> inverse() const {
    const double det = determinant();
    if (!std::isnormal(det)) return std::nullopt;
    Affine result{Vec2{y.y, -x.y} / det, Vec2{-y.x, x.x} / det, {}};
    result.origin = -result.vector(origin);
    return result;
  }

  // The smallest upright rect around the image of `rect`.
  Rect bounds(const Rect& rect) const {
    const Vec2 size{std::abs(x.x * rect.w) + std::abs(y.x * rect.h),
                    std::abs(x.y * rect.w) + std::abs(y.y * rect.h)};
    const Vec2 corner = point(rect.center()) - size / 2;
    return {corner.x, corner.y, size.x, size.y};
  }
};

}  // namespace gmr
