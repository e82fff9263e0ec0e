#include "geometry/world_shape.hpp"

#include "geometry/tile_pieces.hpp"

namespace gmr::geometry {

std::span<const Vec2> place_points(std::span<Vec2> points, const Affine& matrix, bool flat) {
  for (Vec2& point : points) point = matrix.point(point);
  if (!flat) {
    if (matrix.determinant() < 0) std::reverse(points.begin(), points.end());
    return points;
  }
  const Vec2 size = Box::around(points).size();
  if (size == Vec2{}) return points.first(1);
  const auto [low, high] = std::minmax_element(points.begin(), points.end(), [&](Vec2 a, Vec2 b) {
    return size.x >= size.y ? a.x < b.x : a.y < b.y;
  });
  const std::array ends{*low, *high};
  std::copy(ends.begin(), ends.end(), points.begin());
  return points.first(2);
}

WorldShape::Many& WorldShape::many() {
  if (many_ == nullptr) many_ = std::make_unique<Many>();
  return *many_;
}

void WorldShape::place(const Shape& shape, const Affine& matrix) {
  radius_ = 0;
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    const double r = circle->radius;
    const Vec2 center = matrix.point(circle->center);
    if (!keeps_circles(matrix)) return place_round({matrix.x * r, matrix.y * r, center});
    kind_ = Kind::few_points;
    count_ = 1;
    few_[0] = center;
    radius_ = r * matrix.x.length();
    bounds_ = Box{center, center}.grown(radius_);
  } else if (const auto* r = std::get_if<Rect>(&shape)) {
    const std::array<Vec2, 4> corners{
        {{r->x, r->y}, {r->right(), r->y}, {r->right(), r->bottom()}, {r->x, r->bottom()}}};
    place_few(corners, matrix, r->w == 0 || r->h == 0 || flattens(matrix));
  } else if (const auto* segment = std::get_if<Segment>(&shape)) {
    place_few(std::array{segment->a, segment->b}, matrix, true);
  } else if (const auto* ellipse = std::get_if<Ellipse>(&shape)) {
    place_round(matrix * ellipse->matrix);
  } else {
    place_polygon(std::get<Polygon>(shape), matrix);
  }
}

void WorldShape::place_few(std::span<const Vec2> points, const Affine& matrix, bool flat) {
  std::copy(points.begin(), points.end(), few_.begin());
  const auto placed = place_points(std::span(few_).first(points.size()), matrix, flat);
  kind_ = Kind::few_points;
  count_ = static_cast<std::uint8_t>(placed.size());
  bounds_ = Box::around(placed);
}

void WorldShape::place_round(const Affine& matrix) {
  const Ellipse ellipse{matrix};
  if (flattens(matrix)) {
    const Vec2 half = ellipse.axis() * ellipse.radii().x;
    return place_few(std::array{-half, half}, Affine::translation(matrix.origin), true);
  }
  kind_ = Kind::ellipse;
  count_ = 1;
  few_ = {matrix.origin, matrix.x, matrix.determinant() > 0 ? matrix.y : -matrix.y};
  bounds_ = bounds_of(ellipse);
}

void WorldShape::place_polygon(const Polygon& polygon, const Affine& matrix) {
  auto& [points, runs, map, cells_to_world] = many();
  points.clear();
  runs.clear();
  for (const ConvexPart& part : polygon.parts()) {
    const std::size_t first = points.size();
    for (const std::uint32_t index : part) points.push_back(polygon.points()[index]);
    // The image of another polygon may be flat already.
    double area = 0;
    for (std::size_t i = first + 2; i < points.size(); ++i) {
      area += (points[i - 1] - points[first]).cross(points[i] - points[first]);
    }
    const std::span<Vec2> own = std::span(points).subspan(first);
    const Box box = Box::around(own);
    const bool flat = area <= 1e-14 * box.half_perimeter() * box.magnitude() || flattens(matrix);
    const auto placed = place_points(own, matrix, flat);
    runs.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(placed.size()),
                    Box::around(placed)});
    points.resize(first + placed.size());
  }
  kind_ = runs.size() == 1 ? Kind::one_piece : Kind::pieces;
  bounds_ = points.empty() ? Box{matrix.origin, matrix.origin} : Box::around(points);
}

void WorldShape::place(const CollisionGrid& map, const Affine& cells_to_world) {
  kind_ = Kind::tiles;
  many().map = &map;
  many_->cells_to_world = cells_to_world;
  const Rect extent = map.extent();
  bounds_ = Box{extent.position(), {extent.right(), extent.bottom()}}.mapped(cells_to_world);
}

double WorldShape::each_piece(const Sweep& sweep, double reach, Visit visit) const {
  if (!sweep.touches(bounds_, reach)) return reach;
  if (is_convex()) return visit({convex(), bounds_});
  if (kind_ == Kind::tiles) {
    return each_tile_piece(*many_->map, many_->cells_to_world, sweep, reach, visit);
  }
  for (const Run& run : many_->runs) {
    if (!sweep.touches(run.box, reach)) continue;
    const Convex part{std::span(many_->points).subspan(run.first, run.count)};
    reach = visit({part, run.box, false, run.first});
    if (reach < 0) break;
  }
  return reach;
}

}  // namespace gmr::geometry
