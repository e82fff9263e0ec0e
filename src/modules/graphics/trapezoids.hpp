#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/math/vec2.hpp"

namespace gmr {

// Its top and bottom are level. The corners run clockwise from the top left.
using Trapezoid = std::array<Vec2, 4>;

// Cuts a polygon of n points into at most 2n pieces, in one sweep of n log n comparisons. The same
// sweep finds out if the outline touches or crosses itself, and then there is no result.
std::optional<std::vector<Trapezoid>> cut_into_trapezoids(std::span<const Vec2> points);

}  // namespace gmr
