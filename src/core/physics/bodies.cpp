#include "core/physics/bodies.hpp"

#include "core/prefetch.hpp"

namespace gmr::physics {
namespace {

// What carries or pushes goes first, so that the others keep up with it.
enum class Turn : std::uint8_t { lift, solid, other };

Turn turn_of(const Body& body, Vec2 gravity) {
  if (!body.area().active() || !body.area().solid()) return Turn::other;
  return is_lift(body, gravity) ? Turn::lift : Turn::solid;
}

}  // namespace

template <class Visit>
void Bodies::List::sweep(Visit visit) {
  close_holes();
  const auto body_at = [&](std::size_t i) {
    return static_cast<Body*>(slots_[std::min(i, slots_.size() - 1)]);
  };
  const Scope* sound_scope = nullptr;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    prefetch(body_at(i + 8), 256);
    body_at(i + 4)->prefetch_parts();
    Body& body = *body_at(i);
    // A scope holds its bodies, so asking it spares asking each.
    if (body.scope() != sound_scope && (!body.runs() || body.scope()->doomed())) continue;
    sound_scope = body.scope();
    visit(body);
  }
}

void Bodies::add(Body& body) {
  if (Body* earlier = body.area().body()) earlier->end();
  body.area().set_body(&body);
  list_.add(body);
}

void Bodies::step(double dt, Deliver deliver) {
  desk_.knocks.clear();
  const auto step_those = [&](Turn turn) {
    list_.sweep([&](Body& body) {
      const Area& area = body.area();
      if (turn_of(body, gravity_) != turn || !(area.active() || area.runs())) return;
      Mover::step(world_, desk_, body, gravity_, dt);
      // The events will need this, and the body is in the cache now.
      world_.index().settle();
    });
  };
  if (world_.index().has_solids()) {
    if (gravity_ != Vec2{}) step_those(Turn::lift);
    step_those(Turn::solid);
  }
  step_those(Turn::other);
  world_.index().end_step();

  for (Knock& knock : desk_.knocks) {
    knock.waits = !knock.landing && may_have_passed_something(knock.body->area());
  }
  tell(false, deliver);
}

void Bodies::tell_waiting_hits(Deliver deliver) {
  tell(true, deliver);
  desk_.knocks.clear();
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

void Bodies::tell(bool waiting, const Deliver& deliver) {
  const Body* turned = nullptr;  // by its last block
  for (Knock& knock : desk_.knocks) {
    if (knock.waits != waiting) continue;
    const Body& body = *knock.body;
    const Vec2 velocity = body.velocity;
    // In a corner, a bounce off the second wall must build on the bounce off the first.
    if (&body == turned && !knock.landing && velocity.dot(knock.normal) < 0) {
      knock.velocity = velocity;
    }
    const std::vector<Callback>& callbacks = knock.landing ? body.on_land : body.on_hit;
    for (std::size_t i = 0, count = callbacks.size(); i < count && body.runs(); ++i) {
      const ScriptValue block = callbacks[i].block;
      deliver(knock, block);
    }
    if (body.velocity != velocity) turned = &body;
  }
}

void Bodies::trace(Tracer& tracer) const {
  for (const Knock& knock : desk_.knocks) {
    tracer.mark(knock.body);
    tracer.mark(knock.other);
  }
}

}  // namespace gmr::physics
