#include "modules/physics/bodies.hpp"

namespace gmr::physics {
namespace {

// Moving platforms and solid bodies step first, so that the bodies that they carry or push see
// their new positions.
enum class Turn : std::uint8_t { lift, solid, other };

Turn turn_of(const Body& body, Vec2 gravity) {
  if (!body.area().active() || !body.area().solid()) return Turn::other;
  return is_lift(body, gravity) ? Turn::lift : Turn::solid;
}

}  // namespace

void Bodies::add(Body& body) {
  if (Body* earlier = body.area().body()) earlier->end();
  body.area().set_body(&body);
  list_.add(body);
}

void Bodies::step(double dt, Deliver deliver) {
  scratch_.hit_events.clear();
  const auto step_those = [&](Turn turn) {
    list_.each_that_runs([&](Body& body) {
      const Area& area = body.area();
      if (turn_of(body, gravity_) != turn || !(area.active() || area.runs())) return;
      Mover::step(world_, scratch_, body, gravity_, dt);
      // Update the broad phase now, while the body is still in the cache.
      world_.index().settle();
    });
  };
  if (world_.index().has_solids()) {
    if (gravity_ != Vec2{}) step_those(Turn::lift);
    step_those(Turn::solid);
  }
  step_those(Turn::other);
  world_.index().end_step();

  for (HitEvent& event : scratch_.hit_events) {
    event.deferred = !event.landing && may_have_passed_something(event.body->area());
  }
  dispatch(false, deliver);
}

void Bodies::dispatch_deferred_hits(Deliver deliver) {
  dispatch(true, deliver);
  scratch_.hit_events.clear();
}

bool Bodies::may_have_passed_something(Area& area) {
  if (!area.has_trail) return false;
  const Box& box = area.world_shape().bounds();
  const Box trail = Box::around(area.body()->trail());
  bool found = false;
  world_.each_near({{box.low + trail.low, box.high + trail.high}, {}}, Masks::anything,
                   [&](const Area& other) {
                     found = &other != &area && !other.solid() && other.masks.meets(area.masks);
                     return found ? Sweep::stop : Sweep::whole;
                   });
  return found;
}

void Bodies::dispatch(bool waiting, const Deliver& deliver) {
  const Body* turned = nullptr;  // by its last block
  for (HitEvent& event : scratch_.hit_events) {
    if (event.deferred != waiting) continue;
    const Body& body = *event.body;
    const Vec2 velocity = body.velocity;
    // In a corner, a bounce off the second wall must build on the bounce off the first.
    if (&body == turned && !event.landing && velocity.dot(event.normal) < 0) {
      event.velocity = velocity;
    }
    const std::vector<Callback>& callbacks = event.landing ? body.on_land : body.on_hit;
    for (std::size_t i = 0, count = callbacks.size(); i < count && body.runs(); ++i) {
      const ScriptValue block = callbacks[i].block;
      deliver(event, block);
    }
    if (body.velocity != velocity) turned = &body;
  }
}

void Bodies::trace(Tracer& tracer) const {
  for (const HitEvent& event : scratch_.hit_events) {
    tracer.mark(event.body);
    tracer.mark(event.other);
  }
}

}  // namespace gmr::physics
