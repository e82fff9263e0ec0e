#include "modules/rigid_bodies/debug_drawing.hpp"

#include "modules/graphics/shapes.hpp"

namespace gmr::rigid {
namespace {

constexpr Color joint_color{255, 0, 255, 255};
constexpr double ring_pixels = 4;

}  // namespace

void draw_joints(Dynamics& dynamics, Graphics& graphics) {
  physics::draw_over_scene(graphics, [&] {
    const Placement at = graphics.place(Vec2{});
    const auto line = [&](Vec2 from, Vec2 to) {
      if (from != to) shapes::hairline(graphics, at, from, to, joint_color);
    };
    const auto end = [&](const RigidBody* body, Vec2 anchor) {
      shapes::circle_outline(graphics, at * Affine::translation(anchor),
                             ring_pixels / at.to_pixels.x.length(), joint_color);
      if (body != nullptr) line(body->transform().world_position(), anchor);
    };
    dynamics.each_joint([&](const Joint& joint) {
      end(&joint.a(), joint.anchor_a());
      end(joint.b(), joint.anchor_b());
      line(joint.anchor_a(), joint.anchor_b());
    });
  });
}

}  // namespace gmr::rigid
