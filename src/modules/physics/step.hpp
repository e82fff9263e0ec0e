#pragma once

#include "modules/physics/body.hpp"

namespace gmr::physics {

// A body has run into a solid, has come down on one, or is crushed by one.
struct HitEvent {
  enum class Kind : std::uint8_t { hit, landing, crush };

  Ref<Body> body;
  Ref<Area> other;
  Vec2 normal;
  Vec2 velocity;  // that it came with
  Kind kind = Kind::hit;
  bool deferred = false;
};

// What all bodies share while they step. The buffers are reused, so that a step does not allocate.
struct Step {
  // A body that could not give way, and the solid body that pressed on it.
  struct Jam {
    Body* body;
    Area* by;
  };

  explicit Step(World& of) : world(of) {}

  World& world;
  Vec2 gravity;
  double dt = 0;
  std::uint64_t number = 0;
  // Every solid body has yielded to the platforms, and may now make its own move.
  bool yielded = false;
  // How many bodies are waiting for another to move.
  int nesting = 0;
  // Counts pushes, each with all that it passes on from body to body.
  std::uint64_t push_number = 0;

  std::vector<HitEvent> hit_events;
  // A stack: each user removes what it added.
  std::vector<Area*> near;
  std::vector<Jam> jams;
};

enum class Surface : std::uint8_t { ground, wall, ceiling };

// Keeps sums and squares finite, and the direction as it is.
[[gnu::always_inline]] inline Vec2 limited(Vec2 v, double limit) {
  const double size = std::max(std::abs(v.x), std::abs(v.y));
  if (size <= limit) [[likely]] {
    return v;
  }
  return v.finite() ? v / size * limit : Vec2{};
}

inline Vec2 without_part_into(Vec2 v, Vec2 normal) {
  return v - normal * std::min(0.0, v.dot(normal));
}

// A body's up direction, by which it classifies a surface as ground, wall or ceiling.
struct Orientation {
  Orientation(const Body& body, Vec2 gravity)
      : up(gravity == Vec2{}
               ? Vec2{0, -1}
               : limited(body.gravity_scale < 0 ? gravity : -gravity, 1).normalized()),
        falls(gravity != Vec2{} && body.gravity_scale != 0),
        steepest(body.steepest()) {}

  Surface surface(Vec2 normal) const {
    const double level = steepest.x - 1e-9;
    if (normal.dot(up) >= level) return Surface::ground;
    return -normal.dot(up) >= level ? Surface::ceiling : Surface::wall;
  }
  // Whether gravity holds the body on such a surface.
  bool rests_on(Vec2 normal) const { return falls && surface(normal) == Surface::ground; }
  Vec2 sideways(Vec2 v) const { return v - up * v.dot(up); }

  Vec2 up;
  bool falls;
  Vec2 steepest;  // the direction of the steepest ground
};

// A solid body that ignores gravity is a moving platform: its riders do not block it.
inline bool is_lift(const Body& body, Vec2 gravity) {
  return body.gravity_scale == 0 && gravity != Vec2{} && body.area().solid();
}

}  // namespace gmr::physics
