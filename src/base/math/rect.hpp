#pragma once

#include "base/math/vec2.hpp"

namespace gmr {

struct Rect {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;

  constexpr double right() const { return x + w; }
  constexpr double bottom() const { return y + h; }
  constexpr Vec2 position() const { return {x, y}; }
  constexpr Vec2 size() const { return {w, h}; }
  constexpr Vec2 center() const { return {x + w / 2, y + h / 2}; }

  // The left and top edges are inside, and the right and bottom ones are not.
  constexpr bool contains(Vec2 p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  // Rects that only touch do not overlap.
  constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  constexpr bool encloses(const Rect& other) const {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }
};

}  // namespace gmr
