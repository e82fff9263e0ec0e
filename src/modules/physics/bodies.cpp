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

const std::vector<Callback>& callbacks_for(const Body& body, HitEvent::Kind kind) {
  if (kind == HitEvent::Kind::crush) return body.on_crush;
  return kind == HitEvent::Kind::landing ? body.on_land : body.on_hit;
}

}  // namespace

void Bodies::add(Body& body) {
  if (Body* earlier = body.area().body()) earlier->end();
  if (Rigid* earlier = body.area().rigid()) earlier->end();
  body.area().set_body(&body);
  list_.add(body);
}

void Bodies::step(double dt, Deliver deliver) {
  step_.hit_events.clear();
  step_.jams.clear();
  step_.dt = dt;
  ++step_.number;
  const auto each_with = [&](Turn turn, auto move) {
    list_.each_that_runs([&](Body& body) {
      const Area& area = body.area();
      if (turn_of(body, step_.gravity) != turn || !(area.active() || area.runs())) return;
      move(body);
      // Update the broad phase now, while the body is still in the cache.
      world_.index().settle();
    });
  };
  if (world_.index().has_solids()) {
    const auto take_turn = [&](Body& body) { Mover::take_turn(step_, body); };
    step_.yielded = false;
    if (step_.gravity != Vec2{}) each_with(Turn::lift, take_turn);
    bool any_solid = false;
    each_with(Turn::solid, [&](Body& body) {
      any_solid = true;
      ++step_.push_number;
      if (!Mover::is_clear_of_solids(world_, body, {})) Pushes::yield_once(step_, body);
      Placement::contacts_in(step_, body).progress.yielded = true;
    });
    if (any_solid) each_with(Turn::other, [&](Body& body) { yield_early(body); });
    step_.yielded = true;
    if (any_solid) each_with(Turn::solid, take_turn);
  }
  each_with(Turn::other, [&](Body& body) { Mover::move(step_, body); });
  world_.index().end_step();

  for (HitEvent& event : step_.hit_events) {
    event.deferred =
        event.kind != HitEvent::Kind::landing && may_have_passed_something(event.body->area());
  }
  dispatch(false, deliver);
}

// A body that is not solid can be a link in a row. It then hands the push on before the solid
// bodies make their moves, so that their riders keep up, and yields again in its own turn.
void Bodies::yield_early(Body& body) {
  if (body.contacts() == nullptr || !body.contacts()->progress.has_shoved ||
      !body.area().active()) {
    return;
  }
  Pushes::yield_once(step_, body);
  Placement::contacts_in(step_, body).progress.yielded = false;
}

void Bodies::dispatch_deferred_hits(Deliver deliver) {
  dispatch(true, deliver);
  step_.hit_events.clear();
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
  for (HitEvent& event : step_.hit_events) {
    if (event.deferred != waiting) continue;
    const Body& body = *event.body;
    const Vec2 velocity = body.velocity;
    // In a corner, a bounce off the second wall must build on the bounce off the first.
    if (&body == turned && event.kind == HitEvent::Kind::hit && velocity.dot(event.normal) < 0) {
      event.velocity = velocity;
    }
    const std::vector<Callback>& callbacks = callbacks_for(body, event.kind);
    for (std::size_t i = 0, count = callbacks.size(); i < count && body.runs(); ++i) {
      const ScriptValue block = callbacks[i].block;
      deliver(event, block);
    }
    if (body.velocity != velocity) turned = &body;
  }
}

void Bodies::trace(Tracer& tracer) const {
  for (const HitEvent& event : step_.hit_events) {
    tracer.mark(event.body);
    tracer.mark(event.other);
  }
}

}  // namespace gmr::physics
