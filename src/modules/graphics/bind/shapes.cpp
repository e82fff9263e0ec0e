#include "modules/graphics/shapes.hpp"

#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/strokes.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {

template <>
struct Names<shapes::Join> {
  using J = shapes::Join;
  static constexpr std::string_view what = "join";
  static constexpr std::array<Name<J>, 3> list{
      {{"miter", J::miter}, {"bevel", J::bevel}, {"round", J::round}}};
};

template <>
struct Names<shapes::Cap> {
  using C = shapes::Cap;
  static constexpr std::string_view what = "cap";
  static constexpr std::array<Name<C>, 3> list{
      {{"butt", C::butt}, {"square", C::square}, {"round", C::round}}};
};

struct PolylineOptions : bindings::DrawOptions {
  shapes::Join join = shapes::Join::miter;
  shapes::Cap cap = shapes::Cap::butt;
  bool closed = false;
};

template <>
struct Keywords<PolylineOptions> {
  using O = PolylineOptions;
  static constexpr std::array list{keyword<&O::join>("join"), keyword<&O::cap>("cap"),
                                   keyword<&O::closed>("closed"), keyword<&O::z>("z"),
                                   keyword<&O::layer>("layer")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

// The ways in which a call says where a shape goes. `Draw` takes the Graphics, a Placement and then
// the shape's own arguments.
template <auto Draw>
struct Shape;

template <class... Own, void (*Draw)(Graphics&, const Placement&, Own...)>
struct Shape<Draw> {
  static void at(Graphics& graphics, double x, double y, Own... own, DrawOptions options) {
    Draw(graphics, place(graphics, {x, y}, options), own...);
  }
  static void anywhere(Graphics& graphics, Own... own, DrawOptions options) {
    at(graphics, 0, 0, own..., options);
  }
  static void on(Graphics& graphics, const Transform& transform, Own... own, DrawOptions options) {
    Draw(graphics, place(graphics, transform, options), own...);
  }
};

void rect(Graphics& graphics, const Placement& at, double w, double h, Color color) {
  shapes::rect(graphics, at, {0, 0, w, h}, color);
}

void rect_outline(Graphics& graphics, const Placement& at, double w, double h, Color color) {
  shapes::rect_outline(graphics, at, {0, 0, w, h}, color);
}

void rect_rotated(Graphics& graphics, const Placement& at, double w, double h, double degrees,
                  Color color) {
  const Affine turn = Affine::placing({}, Vec2::from_angle(degrees));
  shapes::rect(graphics, at * turn, {-w / 2, -h / 2, w, h}, color);
}

void circle(Graphics& graphics, const Placement& at, double radius, Color color) {
  shapes::circle(graphics, at, radius, color, color);
}

void line(Graphics& graphics, const Placement& at, double x1, double y1, double x2, double y2,
          Color color, std::optional<double> thickness) {
  if (thickness) return shapes::line(graphics, at, {x1, y1}, {x2, y2}, *thickness, color);
  shapes::hairline(graphics, at, {x1, y1}, {x2, y2}, color);
}

void line_thick(Graphics& graphics, const Placement& at, double x1, double y1, double x2, double y2,
                double thickness, Color color) {
  shapes::line(graphics, at, {x1, y1}, {x2, y2}, thickness, color);
}

template <auto Draw>
void triangle(Graphics& graphics, const Placement& at, double x1, double y1, double x2, double y2,
              double x3, double y3, Color color) {
  Draw(graphics, at, std::array<Vec2, 3>{{{x1, y1}, {x2, y2}, {x3, y3}}}, color);
}

template <auto Draw>
void polygon(Graphics& graphics, const Placement& at, const std::vector<Vec2>& points,
             Color color) {
  Draw(graphics, at, points, color);
}

void polyline(Graphics& graphics, const std::vector<Vec2>& points, Color color,
              std::optional<double> thickness, PolylineOptions options) {
  shapes::polyline(graphics, place(graphics, Vec2{}, options), points, color, thickness,
                   {options.join, options.cap, options.closed});
}

void polyline_on(Graphics& graphics, const Transform& transform, const std::vector<Vec2>& points,
                 Color color, std::optional<double> thickness, PolylineOptions options) {
  shapes::polyline(graphics, place(graphics, transform, options), points, color, thickness,
                   {options.join, options.cap, options.closed});
}

bool antialias(Graphics& graphics) { return graphics.antialias; }
void set_antialias(Graphics& graphics, bool on) { graphics.antialias = on; }

// A transform takes the place of x and y.
template <auto Draw>
void bind_placed(Module& module, std::string_view name) {
  module.overload<Transform, &Shape<Draw>::on, &Shape<Draw>::at, Points::spread>(name);
}

// A transform may come before the points.
template <auto Draw>
void bind_pointed(Module& module, std::string_view name) {
  module.overload<Transform, &Shape<Draw>::on, &Shape<Draw>::anywhere, Points::spread>(name);
}

void clear(Graphics& graphics, std::optional<Color> color) {
  graphics.clear(color.value_or(black));
}

}  // namespace

void bind_shapes(Vm& vm) {
  Module graphics(vm, "Graphics");
  graphics.function<&clear>("clear")
      .overload<Transform, &polyline_on, &polyline>("draw_polyline")
      .property<&antialias, &set_antialias>("antialias")
      .function<&Graphics::new_pass>("__new_pass")
      .property<&Graphics::pixels_per_unit, &Graphics::set_pixels_per_unit>("pixels_per_unit");
  bind_placed<&rect>(graphics, "draw_rect");
  bind_placed<&rect_outline>(graphics, "draw_rect_outline");
  bind_placed<&rect_rotated>(graphics, "draw_rect_rotated");
  bind_placed<&circle>(graphics, "draw_circle");
  bind_placed<&shapes::circle_outline>(graphics, "draw_circle_outline");
  bind_placed<&shapes::circle>(graphics, "draw_circle_gradient");
  bind_placed<&shapes::arc>(graphics, "draw_arc");
  bind_placed<&shapes::pie>(graphics, "draw_pie");
  bind_placed<&shapes::rounded_rect>(graphics, "draw_rounded_rect");
  bind_placed<&shapes::rounded_rect_outline>(graphics, "draw_rounded_rect_outline");
  bind_pointed<&line>(graphics, "draw_line");
  bind_pointed<&line_thick>(graphics, "draw_line_thick");
  bind_pointed<&triangle<&shapes::polygon>>(graphics, "draw_triangle");
  bind_pointed<&triangle<&shapes::polygon_outline>>(graphics, "draw_triangle_outline");
  bind_pointed<&polygon<&shapes::polygon>>(graphics, "draw_polygon");
  bind_pointed<&polygon<&shapes::polygon_outline>>(graphics, "draw_polygon_outline");
}

}  // namespace gmr::bindings
