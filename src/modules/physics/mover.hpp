#pragma once

#include "modules/physics/solids.hpp"

namespace gmr::physics {

// A body has run into a solid, or come down on one.
struct HitEvent {
  Ref<Body> body;
  Ref<Area> other;
  Vec2 normal;
  Vec2 velocity;  // that it came with
  bool landing = false;
  bool deferred = false;
};

enum class Surface : std::uint8_t { ground, wall, ceiling };

// A body's up direction, by which it classifies a surface as ground, wall or ceiling.
struct Orientation {
  Orientation(const Body& body, Vec2 gravity);
  Surface surface(Vec2 normal) const;
  Vec2 sideways(Vec2 v) const { return v - up * v.dot(up); }

  Vec2 up;
  bool falls;
  Vec2 steepest;  // the direction of the steepest ground
};

// A solid body that ignores gravity is a moving platform: its riders do not block it.
inline bool is_lift(const Body& body, Vec2 gravity) {
  return body.gravity_scale == 0 && gravity != Vec2{} && body.area().solid();
}

// One step of one body. Solids that have moved carry and push it, and then it makes its own way.
class Mover {
 public:
  // Buffers that are reused, so that a step does not allocate.
  struct Scratch {
    std::vector<HitEvent> hit_events;
    std::vector<Area*> near;
    std::vector<BodyContacts::Touch> earlier_touches;
  };

  static void step(World& world, Scratch& scratch, Body& body, const Vec2& gravity, double dt);
  // Whether it met such a surface in its last step, or is against one now.
  static bool touches(World& world, const Body& body, Vec2 gravity, Surface surface);

 private:
  Mover(World& world, Scratch& scratch, Body& body, Vec2 gravity);
  static bool is_clear_of_solids(World& world, Body& body, Vec2 travel);
  static void finish(Body& body, Vec2 shift, Vec2 own_move);

  void run(Vec2 travel, bool jumping);
  void ride();
  void yield_to_pushes();
  void push(Vec2 move);
  void slide(Vec2 travel);
  Vec2 deflect(Vec2 v, Vec2 normal) const;
  bool stick_to_ground(Vec2 walked);
  bool is_wedged(const Solids::Hit& slope);
  void advance(Vec2 move);
  void meet(const Solids::Hit& hit);
  void stand_on(const Solids::Hit& hit);
  BodyContacts& contacts();
  void remember_ground();
  Affine parent_matrix() const;

  Scratch& scratch_;
  Body& body_;
  Area& area_;
  Solids solids_;
  Orientation orientation_;
  Vec2 initial_velocity_;
  Vec2 shift_;
  BodyContacts::Touch former_ground_;
  bool walking_ = false;
  bool landed_ = false;
  // How far a turning ground may have dropped away under it.
  double sag_ = 0;
};

}  // namespace gmr::physics
