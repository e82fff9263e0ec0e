#pragma once

#include <random>

#include "modules/physics/bodies.hpp"
#include "modules/tilemap/tilemap.hpp"

namespace gmr::physics {

// Both stand on their position, and are one unit across.
inline const Shape box = Rect{-0.5, -1, 1, 1};
inline const Shape ball = Circle{{0, -0.5}, 0.5};

// The same numbers from a seed on every platform.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  unsigned below(std::size_t limit) { return static_cast<unsigned>(engine_() % limit); }
  bool one_in(unsigned chances) { return below(chances) == 0; }
  double between(double low, double high) {
    return low + (high - low) * (engine_() / 4294967296.0);
  }
  Vec2 point(double reach) { return {between(-reach, reach), between(-reach, reach)}; }

  // Every direction from the origin meets it once, and it is usually concave.
  Polygon star(unsigned corners, double reach) {
    std::vector<Vec2> points;
    for (unsigned i = 0; i < corners; ++i) {
      const double degrees = 360 * (i + between(0, 0.4)) / corners;
      points.push_back(Vec2::from_angle(degrees) * between(0.3 * reach, reach));
    }
    if (one_in(2)) std::reverse(points.begin(), points.end());
    return Polygon(points);
  }

  Shape shape() {
    switch (below(4)) {
      case 0: return Rect{between(-1, 0), between(-1, 0), between(0.2, 2), between(0.2, 2)};
      case 1: return Circle{point(0.5), between(0.2, 1.2)};
      case 2: return Segment{point(1.5), point(1.5)};
      default: return star(3 + below(6), 1.5);
    }
  }

  // Often even, sometimes mirrored, and now and then zero.
  Vec2 scale() {
    if (one_in(2)) return {1, 1};
    const auto one = [&] { return one_in(12) ? 0 : between(0.6, 1.5) * (one_in(4) ? -1 : 1); };
    return {one(), one()};
  }

 private:
  std::mt19937 engine_;
};

// A game's physics, with no script. It owns what it makes.
class Stage {
 public:
  struct Heard {
    EventKind kind;
    const Area* area;
    const Area* other;
    Tag tag;

    friend bool operator==(const Heard&, const Heard&) = default;
  };

  Transform& transform(const TransformDef& def = {}) {
    return keep(std::make_unique<Transform>(transforms, def));
  }
  Area& area(Transform& transform, const Outline& outline, std::vector<Tag> tags = {}) {
    Area& area = keep(std::make_unique<Area>(world, transform, outline));
    area.set_tags(std::move(tags));
    things.start(area, {});
    area.begin();
    return area;
  }
  Area& solid(const Outline& outline, const TransformDef& def = {}) {
    Area& made = area(transform(def), outline);
    made.set_solid(true);
    return made;
  }
  Body& body(const Shape& shape, Vec2 at, Vec2 velocity = {}) {
    Body& body = keep(std::make_unique<Body>(area(transform({at.x, at.y}), shape)));
    body.velocity = velocity;
    things.start(body, {});
    bodies.add(body);
    return body;
  }
  template <class T>
  T& keep(std::unique_ptr<T> made) {
    T& kept = *made;
    objects.push_back(std::move(made));
    return kept;
  }

  void step(int frames = 1, double dt = 1.0 / 60) {
    const auto note = [&](const HitEvent& event, const ScriptValue&) {
      hit_events.push_back(event);
    };
    for (int i = 0; i < frames; ++i) {
      bodies.step(dt, note);
      world.run_events([&](Area& area, const Listener& listener, Area& other, const auto&) {
        heard.push_back({listener.kind, &area, &other, listener.tag});
      });
      bodies.dispatch_deferred_hits(note);
    }
  }

  TransformWorld transforms;
  World world;
  RunningThings things;
  Bodies bodies{world, things};
  std::vector<Heard> heard;
  std::vector<HitEvent> hit_events;
  std::vector<std::unique_ptr<Managed>> objects;
};

inline Vec2 position_of(const Body& body) { return body.area().transform().world_position(); }

}  // namespace gmr::physics
