#include "geometry/shapes.hpp"

#include "base/error.hpp"

namespace gmr::geometry {

Vec2 Ellipse::axis() const {
  const Vec2 x = matrix.x;
  const Vec2 y = matrix.y;
  const double spread = (x.x * x.x + y.x * y.x) - (x.y * x.y + y.y * y.y);
  const double lean = 2 * (x.x * x.y + y.x * y.y);
  const double size = Vec2{spread, lean}.length();
  if (size == 0) return {1, 0};
  if (spread >= 0) return Vec2{size + spread, lean}.normalized();
  return Vec2{std::abs(lean), lean < 0 ? spread - size : size - spread}.normalized();
}

Vec2 Ellipse::radii() const {
  const auto along = [&](Vec2 way) { return Vec2{matrix.x.dot(way), matrix.y.dot(way)}.length(); };
  return {along(axis()), along(axis().perpendicular())};
}

Polygon::Polygon(std::vector<Vec2> points) {
  std::vector<ConvexPart> parts = convex_parts(points);
  data_ = std::make_shared<const Data>(Data{std::move(points), std::move(parts)});
}

Polygon::Polygon(const Rect& r)
    : data_(std::make_shared<const Data>(
          Data{{{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}},
               {{0, 1, 2, 3}}})) {}

Polygon Polygon::mapped(const Affine& matrix) const {
  Data data = *data_;
  for (Vec2& point : data.points) point = matrix.point(point);
  if (matrix.determinant() < 0) {
    for (ConvexPart& part : data.parts) std::reverse(part.begin(), part.end());
  }
  Polygon image;
  image.data_ = std::make_shared<const Data>(std::move(data));
  return image;
}

void check_shape(const Shape& shape) {
  if (const auto* rect = std::get_if<Rect>(&shape)) {
    not_negative(rect->w, "a Rect's width");
    not_negative(rect->h, "a Rect's height");
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    not_negative(circle->radius, "a Circle's radius");
  }
}

Box bounds_of(const Shape& shape) {
  if (const auto* rect = std::get_if<Rect>(&shape)) return Box::of(*rect);
  if (const auto* c = std::get_if<Circle>(&shape)) {
    return Box{c->center, c->center}.grown(c->radius);
  }
  if (const auto* s = std::get_if<Segment>(&shape)) return Box{s->a, s->a}.joined({s->b, s->b});
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return Box::around(polygon->points());
  const Affine& m = std::get<Ellipse>(shape).matrix;
  const Vec2 reach{Vec2{m.x.x, m.y.x}.length(), Vec2{m.x.y, m.y.y}.length()};
  return {m.origin - reach, m.origin + reach};
}

Shape mapped(const Shape& shape, const Affine& matrix) {
  if (const auto* rect = std::get_if<Rect>(&shape)) return Polygon(*rect).mapped(matrix);
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->mapped(matrix);
  if (const auto* s = std::get_if<Segment>(&shape)) {
    return Segment{matrix.point(s->a), matrix.point(s->b)};
  }
  if (const auto* ellipse = std::get_if<Ellipse>(&shape)) return Ellipse{matrix * ellipse->matrix};
  const auto& [center, radius] = std::get<Circle>(shape);
  if (keeps_circles(matrix)) return Circle{matrix.point(center), radius * matrix.x.length()};
  return Ellipse{{matrix.x * radius, matrix.y * radius, matrix.point(center)}};
}

}  // namespace gmr::geometry
