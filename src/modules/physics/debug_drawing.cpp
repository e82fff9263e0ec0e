#include "modules/physics/debug_drawing.hpp"

#include "modules/graphics/shapes.hpp"
#include "modules/physics/body.hpp"

namespace gmr::physics {
namespace {

constexpr Color plain_color{0, 255, 0, 255};
constexpr Color solid_color{64, 160, 255, 255};
constexpr Color one_way_color{0, 255, 255, 255};
constexpr Color awake_color{255, 160, 64, 255};
constexpr Color sleeping_color{150, 150, 150, 255};
constexpr Color touching_color{255, 255, 0, 255};
constexpr Color contact_color{255, 0, 0, 255};
constexpr double normal_pixels = 16;

Color color_of(const Area& area, const Piece& piece, bool touching) {
  if (area.rigid() != nullptr && area.rigid()->sleeping()) return sleeping_color;
  if (touching) return touching_color;
  if (area.rigid() != nullptr) return awake_color;
  if (!area.solid()) return plain_color;
  return area.one_way() || piece.one_way ? one_way_color : solid_color;
}

class Sketch {
 public:
  Sketch(World& world, Graphics& graphics)
      : world_(world), graphics_(graphics), at_(graphics.place(Vec2{})) {}

  void draw() {
    const auto visible = graphics_.visible_rect(at_);
    if (!visible) return;
    const Sweep view{Box::of(*visible), {}};
    world_.each_near(view, Masks::anything, [&](Area& area) {
      if (!area.doomed()) outline(area, view);
      return Sweep::whole;
    });
    world_.each_near(view, Masks::anything, [&](Area& area) {
      if (!area.doomed()) contacts(area);
      return Sweep::whole;
    });
  }

 private:
  void outline(Area& area, const Sweep& view) {
    bool touching = false;
    world_.pairs().each_entered(area, [&](const Area& /*other*/) { touching = true; });
    area.world_shape().each_piece(view, Sweep::whole, [&](const Piece& piece) {
      outline(piece.convex, color_of(area, piece, touching));
      return Sweep::whole;
    });
  }

  void outline(const Convex& shape, Color color) {
    const Vec2 first = shape.points[0];
    if (shape.axes != nullptr) {
      shapes::circle_outline(graphics_, at_ * Affine{shape.axes[0], shape.axes[1], first}, 1,
                             color);
    } else if (shape.points.size() == 1) {
      const double radius = std::max(shape.radius, 1 / at_.to_pixels.x.length());
      shapes::circle_outline(graphics_, at_ * Affine::translation(first), radius, color);
    } else if (shape.points.size() == 2) {
      shapes::hairline(graphics_, at_, first, shape.points[1], color);
    } else {
      shapes::polygon_outline(graphics_, at_, shape.points, color);
    }
  }

  void contacts(Area& area) {
    world_.pairs().each_entered(area, [&](Area& other) {
      if (const auto contact = world_.contact(area, other)) mark(area, other, contact->normal);
    });
    const BodyContacts* contacts = area.body() != nullptr ? area.body()->contacts() : nullptr;
    if (contacts == nullptr) return;
    for (const BodyContacts::Touch& touch : contacts->touches)
      mark(area, *touch.area, touch.normal);
  }

  // The line starts on the smaller shape's side of the contact.
  void mark(Area& area, Area& other, Vec2 normal) {
    const bool own = area.world_shape().bounds().half_perimeter() <=
                     other.world_shape().bounds().half_perimeter();
    const WorldShape& shape = (own ? area : other).world_shape();
    const Vec2 way = own ? -normal : normal;
    Vec2 point = shape.bounds().center();
    if (shape.is_convex()) point += way * (shape.convex().extent(way) - way.dot(point));
    const double length = normal_pixels / at_.to_pixels.x.length();
    shapes::line(graphics_, at_, point, point + normal * length, length / 8, contact_color);
  }

  World& world_;
  Graphics& graphics_;
  gmr::Placement at_;
};

}  // namespace

void draw_over_scene(Graphics& graphics, FunctionRef<void()> draw) {
  Camera* camera = graphics.current_camera();
  graphics.new_pass();
  if (camera != nullptr) graphics.begin_camera(*camera);
  draw();
  if (camera != nullptr) graphics.end_camera();
  graphics.new_pass();
}

void draw_areas(World& world, Graphics& graphics) {
  draw_over_scene(graphics, [&] { Sketch(world, graphics).draw(); });
}

}  // namespace gmr::physics
