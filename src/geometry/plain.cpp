#include "geometry/plain.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr::geometry::plain {
namespace {

constexpr std::int64_t max_tiles = 1'000'000;

Rect rect(double x, double y, double w, double h) {
  return {x, y, not_negative(w, "the width"), not_negative(h, "the height")};
}

}  // namespace

bool point_in_rect(double px, double py, double x, double y, double w, double h) {
  return rect(x, y, w, h).contains({px, py});
}

bool rect_overlap(double x1, double y1, double w1, double h1, double x2, double y2, double w2,
                  double h2) {
  return rect(x1, y1, w1, h1).overlaps(rect(x2, y2, w2, h2));
}

bool rect_contains(double x1, double y1, double w1, double h1, double x2, double y2, double w2,
                   double h2) {
  return rect(x1, y1, w1, h1).encloses(rect(x2, y2, w2, h2));
}

bool point_in_circle(double px, double py, double x, double y, double radius) {
  return Vec2{px - x, py - y}.length_squared() <= not_negative(radius, "the radius") * radius;
}

bool circle_overlap(double x1, double y1, double r1, double x2, double y2, double r2) {
  const double radii = not_negative(r1, "the radius") + not_negative(r2, "the radius");
  return point_in_circle(x1, y1, x2, y2, radii);
}

bool circle_rect_overlap(double cx, double cy, double radius, double x, double y, double w,
                         double h) {
  const Rect box = rect(x, y, w, h);
  return point_in_circle(std::clamp(cx, x, box.right()), std::clamp(cy, y, box.bottom()), cx, cy,
                         radius);
}

std::vector<Tile> rect_tiles(double x, double y, double w, double h, double size) {
  const Rect box = rect(x, y, w, h);
  positive(size, "the tile size");
  const Vec2 first{std::floor(x / size), std::floor(y / size)};
  const Vec2 count{std::max(1.0, std::ceil(box.right() / size) - first.x),
                   std::max(1.0, std::ceil(box.bottom() / size) - first.y)};
  if (!(first.length() < 1e15)) fail(Fault::range, "the rect is too far away to count in tiles");
  if (!(count.x * count.y <= max_tiles)) {
    fail(Fault::range, "the rect covers more than ", max_tiles, " tiles");
  }
  std::vector<Tile> tiles;
  for (std::int64_t row = 0; row < static_cast<std::int64_t>(count.y); ++row) {
    for (std::int64_t column = 0; column < static_cast<std::int64_t>(count.x); ++column) {
      tiles.push_back(
          {static_cast<std::int64_t>(first.x) + column, static_cast<std::int64_t>(first.y) + row});
    }
  }
  return tiles;
}

Rect tile_rect(double column, double row, double size) {
  positive(size, "the tile size");
  return {column * size, row * size, size, size};
}

}  // namespace gmr::geometry::plain
