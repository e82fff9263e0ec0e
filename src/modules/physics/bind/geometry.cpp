#include "base/math/mathf.hpp"
#include "geometry/plain.hpp"
#include "modules/physics/bind/physics.hpp"

namespace gmr::ruby {

using namespace physics;

template <>
struct Convert<Circle> : ConvertCopy<Circle> {};
template <>
struct Convert<Ellipse> : ConvertCopy<Ellipse> {};
template <>
struct Convert<Segment> : ConvertCopy<Segment> {};
template <>
struct Convert<physics::Polygon> : ConvertCopy<physics::Polygon> {};

template <>
struct Convert<plain::Tile> {
  static mrb_value to(mrb_state* mrb, const plain::Tile& tile) {
    return mrb_assoc_new(mrb, to_ruby(mrb, tile[0]), to_ruby(mrb, tile[1]));
  }
};

Shape Convert<Shape>::from(mrb_state* mrb, mrb_value value) {
  if (native<Rect>(value) != nullptr) return from_ruby<Rect>(mrb, value);
  if (const auto* circle = native<Circle>(value)) return *circle;
  if (const auto* polygon = native<physics::Polygon>(value)) return *polygon;
  if (const auto* segment = native<Segment>(value)) return *segment;
  if (const auto* ellipse = native<Ellipse>(value)) return *ellipse;
  if (mrb_array_p(value) && RARRAY_LEN(value) == 4 && !mrb_array_p(RARRAY_PTR(value)[0])) {
    return from_ruby<Rect>(mrb, value);
  }
  fail_type(mrb, value, "a shape (Rect, Circle, Polygon or Segment)");
}

mrb_value Convert<Shape>::to(mrb_state* mrb, const Shape& shape) {
  return std::visit([&](const auto& value) { return to_ruby(mrb, value); }, shape);
}

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

template <class T>
bool equals(const T& shape, mrb_value other) {
  const T* same_kind = native<T>(other);
  return same_kind != nullptr && shape == *same_kind;
}

template <class T>
Rect bounds(const T& shape) {
  return bounds_of(shape).rect();
}

Circle new_circle(double x, double y, double radius) {
  return {{x, y}, not_negative(radius, "the radius")};
}
double circle_x(const Circle& circle) { return circle.center.x; }
double circle_y(const Circle& circle) { return circle.center.y; }

Vec2 ellipse_center(const Ellipse& ellipse) { return ellipse.matrix.origin; }
double ellipse_rotation(const Ellipse& ellipse) { return ellipse.axis().angle(); }

Segment new_segment(Vec2 a, Vec2 b) { return {a, b}; }

physics::Polygon new_polygon(std::vector<Vec2> points) {
  return physics::Polygon(std::move(points));
}

}  // namespace

void bind_geometry(Vm& vm) {
  Class<Circle>(vm, "Circle")
      .constructor<&new_circle, Points::spread>()
      .method<&circle_x>("x")
      .method<&circle_y>("y")
      .method<&Circle::radius>("r")
      .method<&Circle::radius>("radius")
      .method<&Circle::center>("center")
      .method<&bounds<Circle>>("bounds")
      .method<&equals<Circle>>("==");

  Class<Ellipse>(vm, "Area::Ellipse")
      .method<&ellipse_center>("center")
      .method<&Ellipse::radii>("radii")
      .method<&ellipse_rotation>("rotation")
      .method<&bounds<Ellipse>>("bounds")
      .method<&equals<Ellipse>>("==");

  Class<Segment>(vm, "Segment")
      .constructor<&new_segment>()
      .method<&Segment::a>("a")
      .method<&Segment::b>("b")
      .method<&bounds<Segment>>("bounds")
      .method<&equals<Segment>>("==");

  Class<physics::Polygon>(vm, "Polygon")
      .constructor<&new_polygon>()
      .method<&physics::Polygon::points>("points")
      .method<&bounds<physics::Polygon>>("bounds")
      .method<&equals<physics::Polygon>>("==");

  Class<Contact>(vm, "Area::Contact")
      .method<&Contact::normal>("normal")
      .method<&Contact::depth>("depth")
      .method<&equals<Contact>>("==");

  Module(vm, "Collision")
      .function<&plain::point_in_rect, Points::spread>("point_in_rect?")
      .function<&plain::rect_overlap, Points::spread>("rect_overlap?")
      .function<&plain::rect_contains, Points::spread>("rect_contains?")
      .function<&plain::point_in_circle, Points::spread>("point_in_circle?")
      .function<&plain::circle_overlap, Points::spread>("circle_overlap?")
      .function<&plain::circle_rect_overlap, Points::spread>("circle_rect_overlap?")
      .function<&mathf::distance, Points::spread>("distance")
      .function<&mathf::distance_squared, Points::spread>("distance_squared")
      .function<&plain::rect_tiles, Points::spread>("rect_tiles")
      .function<&plain::tile_rect, Points::spread>("tile_rect");
}

}  // namespace gmr::bindings
