#include "geometry/convex_parts.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/box.hpp"

namespace gmr::geometry {
namespace {

using Points = std::span<const Vec2>;

// 1 for a clockwise turn at b, -1 for the other way, and 0 for what only rounding keeps from being
// straight.
int turn(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 in = b - a;
  const Vec2 out = c - b;
  const double noise =
      1e-13 * (std::abs(in.x) + std::abs(in.y)) * (std::abs(out.x) + std::abs(out.y));
  const double cross = in.cross(out);
  return cross > noise ? 1 : cross < -noise ? -1 : 0;
}

bool edges_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return Box{a, a}.joined({b, b}).touches(Box{c, c}.joined({d, d})) &&
         turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

ConvexPart distinct_points(Points points) {
  ConvexPart ring;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (ring.empty() || points[i] != points[ring.back()]) ring.push_back(i);
  }
  if (ring.size() > 1 && points[ring.back()] == points[0]) ring.pop_back();
  return ring;
}

void check_simple(Points points, const ConvexPart& ring) {
  const std::size_t count = ring.size();
  if (count < 3) fail(Fault::argument, "a polygon needs at least three (3) points, got ", count);
  const auto at = [&](std::size_t i) { return points[ring[i < count ? i : i - count]]; };
  bool bends = false;
  for (std::size_t i = 0; i < count; ++i) bends |= turn(at(i), at(i + 1), at(i + 2)) != 0;
  if (!bends) fail(Fault::argument, "a polygon needs an area, but its points lie on one line");

  const auto refuse = [&](std::size_t i, std::size_t j) {
    fail(Fault::argument, "the polygon crosses itself: the edge from point ", ring[i],
         " intersects the edge from point ", ring[j % count]);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 a = at(i);
    const Vec2 b = at(i + 1);
    if (turn(a, b, at(i + 2)) == 0 && (b - a).dot(at(i + 2) - b) < 0) refuse(i, i + 1);
    for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
      if (edges_meet(a, b, at(j), at(j + 1))) refuse(i, j);
    }
  }
}

int turn_at(Points points, const ConvexPart& ring, std::size_t i) {
  const std::size_t count = ring.size();
  return turn(points[ring[(i + count - 1) % count]], points[ring[i]],
              points[ring[(i + 1) % count]]);
}

bool is_convex(Points points, const ConvexPart& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (turn_at(points, ring, i) < 0) return false;
  }
  return true;
}

bool is_ear(Points points, const ConvexPart& ring, std::size_t i) {
  if (turn_at(points, ring, i) <= 0) return false;
  const std::size_t count = ring.size();
  const Vec2 a = points[ring[(i + count - 1) % count]];
  const Vec2 b = points[ring[i]];
  const Vec2 c = points[ring[(i + 1) % count]];
  const Box box = Box{a, a}.joined({b, b}).joined({c, c});
  return std::none_of(ring.begin(), ring.end(), [&](std::uint32_t index) {
    const Vec2 p = points[index];
    return box.touches({p, p}) && p != a && p != b && p != c && turn(a, b, p) >= 0 &&
           turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
  });
}

// Joins `other` to `part` if it lies across the edge that starts at part[i], and the union is
// convex.
bool absorb(Points points, ConvexPart& part, std::size_t i, const ConvexPart& other) {
  ConvexPart joined = part;
  // A part's first and last points are the ends of the cut that took it off.
  joined.insert(joined.begin() + static_cast<std::ptrdiff_t>(i) + 1, other.begin() + 1,
                other.end() - 1);
  if (turn_at(points, joined, i) < 0 || turn_at(points, joined, i + other.size() - 1) < 0) {
    return false;
  }
  part = std::move(joined);
  return true;
}

// Cuts off one ear after another. Each takes in those cut from its sides, while it stays convex.
std::vector<ConvexPart> cut_ears(Points points, ConvexPart ring) {
  std::vector<ConvexPart> parts;
  // For each point, the part that lies outside the edge which now starts there.
  std::vector<int> outside(points.size(), -1);
  std::size_t i = 0;
  for (std::size_t tries = 0; ring.size() >= 3; i %= ring.size()) {
    // Rounding can leave a sliver with no true ear, of which any corner will do.
    if (!is_ear(points, ring, i) && ++tries <= ring.size()) {
      ++i;
      continue;
    }
    const std::size_t count = ring.size();
    ConvexPart ear{ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]};
    const std::uint32_t first = ear[0];
    if (turn_at(points, ring, i) > 0) {
      for (const std::size_t edge : {1, 0}) {
        const int beyond = outside[ear[edge]];
        if (beyond >= 0 && absorb(points, ear, edge, parts[beyond])) parts[beyond].clear();
      }
      outside[first] = static_cast<int>(parts.size());
      parts.push_back(std::move(ear));
    } else {
      outside[first] = -1;
    }
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
    // Stepping back finds the ears that the cut has just made.
    i += ring.size() - 1;
    tries = 0;
  }
  std::erase_if(parts, [](const ConvexPart& part) { return part.empty(); });
  return parts;
}

}  // namespace

std::vector<ConvexPart> convex_parts(Points points) {
  if (points.size() > max_polygon_points) {
    fail(Fault::argument, "a polygon may have at most ", max_polygon_points, " points, got ",
         points.size());
  }
  if (!points.empty() && Box::around(points).magnitude() > 1e100) {
    fail(Fault::range, "a polygon's points are too large to work with");
  }
  ConvexPart ring = distinct_points(points);
  check_simple(points, ring);

  double area = 0;
  for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
    area += (points[ring[i]] - points[0]).cross(points[ring[i + 1]] - points[0]);
  }
  if (area < 0) std::reverse(ring.begin(), ring.end());
  if (is_convex(points, ring)) return {ring};
  return cut_ears(points, std::move(ring));
}

}  // namespace gmr::geometry
