#pragma once

#include "modules/physics/pushes.hpp"

namespace gmr::physics {

// A body's own move in one step: it walks, falls and slides along what it meets.
class Mover {
 public:
  static void move(Step& step, Body& body);
  // Moves a solid body, unless it has moved in this step. Its ground, and a body in its way, take
  // their turns first, so the order in which bodies were made does not matter.
  static void take_turn(Step& step, Body& body);
  static bool is_clear_of_solids(World& world, Body& body, Vec2 travel);
  // Whether it met such a surface in its last step, or is against one now.
  static bool touches(World& world, const Body& body, Vec2 gravity, Surface surface);

 private:
  Mover(Step& step, Body& body);
  static void move_among_solids(Step& step, Body& body, const Vec2& velocity_before,
                                const Vec2& travel);
  static void finish(Body& body, Vec2 shift, Vec2 own_move);

  void run(Vec2 velocity_before, Vec2 travel);
  Vec2 keep_sliding(Vec2 velocity_before) const;
  void begin_drop();
  void slide(Vec2 travel);
  bool make_way(Body& other, const Solids::Hit& hit, Vec2 travel);
  Vec2 deflect(Vec2 v, Vec2 normal) const;
  bool stick_to_ground(Vec2 walked);
  bool is_wedged(const Solids::Hit& slope);
  void advance(Vec2 move);
  Vec2 impact_velocity(Vec2 normal) const;
  void meet(const Solids::Hit& hit);
  void stand_on(const Solids::Hit& hit);
  void measure_ground();

  Placement at_;
  Pushes pushes_{at_};
  Body& body_;
  BodyContacts& contacts_ = at_.contacts;
  const Orientation& orientation_ = at_.orientation;
  const Solids& solids_ = at_.solids;
  // Before gravity has acted in this step, and after.
  Vec2 velocity_before_;
  Vec2 initial_velocity_;
  BodyContacts::Touch former_ground_;
  bool walking_ = false;
  bool landed_ = false;
};

}  // namespace gmr::physics
