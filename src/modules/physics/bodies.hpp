#pragma once

#include "lifetime/running_list.hpp"
#include "modules/physics/mover.hpp"

namespace gmr::physics {

// All the bodies of one game.
class Bodies : public Traceable {
 public:
  Bodies(World& world, RunningThings& things) : world_(world), list_(things), step_(world) {}

  Vec2 gravity() const { return step_.gravity; }
  void set_gravity(Vec2 gravity) { step_.gravity = gravity; }

  // Takes a body that RunningThings has started. It ends any other body of the same area.
  void add(Body& body);
  // It may do anything, and may throw.
  using Deliver = FunctionRef<void(const HitEvent&, const ScriptValue& block)>;
  // Moves every body first, and then dispatches their hit events.
  void step(double dt, Deliver deliver);
  // A hit callback often destroys its body, which would cancel the enter events of what the body
  // passed on its way. Such hits are deferred to this call, which comes after the area events.
  void dispatch_deferred_hits(Deliver deliver);
  void each_that_runs(FunctionRef<void(Body&)> visit) { list_.each_that_runs(visit); }
  bool touches(const Body& body, Surface surface) {
    return Mover::touches(world_, body, step_.gravity, surface);
  }

  void trace(Tracer& tracer) const override;

 private:
  void yield_early(Body& body);
  bool may_have_passed_something(Area& area);
  void dispatch(bool waiting, const Deliver& deliver);

  World& world_;
  RunningList<Body> list_;
  Step step_;
};

}  // namespace gmr::physics
