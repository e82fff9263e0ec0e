#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math/rect.hpp"

// Tests on plain numbers, for games that need no areas. Circles that only touch do overlap.
namespace gmr::geometry::plain {

bool point_in_rect(double px, double py, double x, double y, double w, double h);
bool rect_overlap(double x1, double y1, double w1, double h1, double x2, double y2, double w2,
                  double h2);
// Whether the first holds all of the second.
bool rect_contains(double x1, double y1, double w1, double h1, double x2, double y2, double w2,
                   double h2);
bool point_in_circle(double px, double py, double x, double y, double radius);
bool circle_overlap(double x1, double y1, double r1, double x2, double y2, double r2);
bool circle_rect_overlap(double cx, double cy, double radius, double x, double y, double w,
                         double h);

using Tile = std::array<std::int64_t, 2>;
// The column and row of each square that the rect covers, row by row.
std::vector<Tile> rect_tiles(double x, double y, double w, double h, double size);
Rect tile_rect(double column, double row, double size);

}  // namespace gmr::geometry::plain
