#include "core/physics/bodies.hpp"

namespace gmr::physics {

void Bodies::add(Body& body) {
  if (Body* earlier = body.area().body()) earlier->end();
  body.area().set_body(&body);
  list_.add(body);
}

void Bodies::step(double dt, FunctionRef<void(const Knock&, const ScriptValue&)> deliver) {
  desk_.knocks.clear();
  const auto step_those = [&](bool solid) {
    list_.each_that_runs([&](Body& body) {
      const Area& area = body.area();
      if (area.runs() && (area.solid() && area.active()) == solid) {
        Mover::step(world_, desk_, body, gravity_, dt);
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
