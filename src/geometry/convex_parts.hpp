#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math/vec2.hpp"

namespace gmr::geometry {

// Indices of a polygon's points, clockwise with y pointing down.
using ConvexPart = std::vector<std::uint32_t>;

inline constexpr std::size_t max_polygon_points = 4096;

// Cuts a polygon into few convex parts. A point may repeat the one before it, or lie on a straight
// edge. Throws, with the reason, for an outline that is not a simple polygon.
std::vector<ConvexPart> convex_parts(std::span<const Vec2> points);

}  // namespace gmr::geometry
