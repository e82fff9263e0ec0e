#include "core/physics/bodies.hpp"

#include "core/physics/prefetch.hpp"

namespace gmr::physics {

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

void Bodies::step(double dt, FunctionRef<void(const Knock&, const ScriptValue&)> deliver) {
  desk_.knocks.clear();
  const auto step_those = [&](bool solid) {
    list_.sweep([&](Body& body) {
      const Area& area = body.area();
      if (area.active() ? area.solid() == solid : area.runs() && !solid) {
        Mover::step(world_, desk_, body, gravity_, dt);
        // The events will need this, and the body is in the cache now.
        world_.index().settle();
      }
    });
  };
  // Solid ones go first, so that those they carry or push keep up with them.
  if (world_.index().has_solids()) step_those(true);
  step_those(false);
  world_.index().end_step();

  for (const Knock& knock : desk_.knocks) {
    const Body& body = *knock.body;
    const std::vector<ScriptValue>& blocks = knock.landing ? body.on_land : body.on_hit;
    for (std::size_t i = 0, count = blocks.size(); i < count && body.runs(); ++i) {
      const ScriptValue block = blocks[i];
      deliver(knock, block);
    }
  }
  desk_.knocks.clear();
}

void Bodies::trace(Tracer& tracer) const {
  for (const Knock& knock : desk_.knocks) {
    tracer.mark(knock.body);
    tracer.mark(knock.other);
  }
}

}  // namespace gmr::physics
