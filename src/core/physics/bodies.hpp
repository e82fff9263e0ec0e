#pragma once

#include "core/lifetime/running_list.hpp"
#include "core/physics/mover.hpp"

namespace gmr::physics {

// All the bodies of one game.
class Bodies : public Traceable {
 public:
  Bodies(World& world, RunningThings& things) : world_(world), list_(things) {}

  Vec2 gravity() const { return gravity_; }
  void set_gravity(Vec2 gravity) { gravity_ = gravity; }

  // Takes a body that RunningThings has started. It ends any other body of the same area.
  void add(Body& body);
  // It may do anything, and may throw.
  using Deliver = FunctionRef<void(const Knock&, const ScriptValue& block)>;
  // Moves them all, and only then tells of their knocks.
  void step(double dt, Deliver deliver);
  // A hit often destroys a body, which would rob what it passed on the way of their events. Such
  // hits wait for this call, which follows the events.
  void tell_waiting_hits(Deliver deliver);
  bool touches(const Body& body, Surface surface) {
    return Mover::touches(world_, body, gravity_, surface);
  }

  void trace(Tracer& tracer) const override;

 private:
  class List : public RunningList<Body> {
   public:
    using RunningList::RunningList;
    // Visits those that run. The visit calls no script, so no slot is ever empty meanwhile.
    template <class Visit>
    void sweep(Visit visit);
  };

  bool may_have_passed_something(Area& area);
  void tell(bool waiting, const Deliver& deliver);

  World& world_;
  List list_;
  Mover::Desk desk_;
  Vec2 gravity_;
};

}  // namespace gmr::physics
