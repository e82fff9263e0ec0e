#include "modules/rigid_bodies/dynamics.hpp"

#include <utility>

namespace gmr::rigid {
namespace {

// Roughly where two areas touch: the middle of what their bounds share.
Vec2 meeting_point(Area& a, Area& b) {
  const geometry::Box& one = a.world_shape().bounds();
  const geometry::Box& other = b.world_shape().bounds();
  const Vec2 low{std::max(one.low.x, other.low.x), std::max(one.low.y, other.low.y)};
  const Vec2 high{std::min(one.high.x, other.high.x), std::min(one.high.y, other.high.y)};
  return low.lerp(high, 0.5);
}

RigidBody* running_body_of(const Area* area) {
  const bool runs = area != nullptr && area->rigid() != nullptr && area->rigid()->runs();
  return runs ? static_cast<RigidBody*>(area->rigid()) : nullptr;
}

// A Body weighs on the rigid body that it stands on, and shoves those that it runs into.
void press(physics::Body& walker, Vec2 gravity, double dt) {
  if (walker.contacts() == nullptr || !walker.area().active()) return;
  const Area* ground = walker.ground() != nullptr ? walker.ground()->area.get() : nullptr;
  for (const auto& [area, normal, speed] : walker.contacts()->touches) {
    RigidBody* body = running_body_of(area);
    if (body != nullptr && area != ground && speed > 0) {
      body->shove(meeting_point(walker.area(), *area), -normal, speed, walker.mass());
    }
  }
  if (RigidBody* body = running_body_of(ground)) {
    body->defer_impulse(gravity * (walker.gravity_scale * walker.mass() * dt),
                        meeting_point(walker.area(), *walker.ground()->area), 0);
  }
}

int depth_of(const Transform& transform) {
  int depth = 0;
  for (const Transform* node = transform.parent(); node != nullptr; node = node->parent()) ++depth;
  return depth;
}

// The rigid body that moves a transform, by one of the areas on it.
physics::Rigid* mover_of(const Transform& transform, const RigidBody& other_than) {
  const physics::Anchor* anchor = physics::Anchor::of(transform);
  const physics::Member* member = anchor != nullptr ? anchor->first_member() : nullptr;
  for (; member != nullptr; member = member->next_on_anchor) {
    auto* body = static_cast<RigidBody*>(static_cast<const Area*>(member)->rigid());
    if (body != nullptr && body != &other_than && &body->transform() == &transform) return body;
  }
  return nullptr;
}

}  // namespace

Dynamics::Dynamics(physics::World& areas, physics::Bodies& walkers, RunningThings& things,
                   const Clock& clock)
    : areas_(areas), walkers_(walkers), clock_(clock), bodies_(things), joints_(things) {}

void Dynamics::add(RigidBody& body) {
  body.begin();
  if (physics::Rigid* earlier = mover_of(body.transform(), body)) earlier->end();
  bodies_.add(body);
}

void Dynamics::add(Joint& joint) {
  joint.begin();
  joints_.add(joint);
}

double Dynamics::force_duration() const {
  return in_step_ || clock_.frame() == 0 ? clock_.fixed_step() : clock_.delta();
}

std::size_t Dynamics::running_count() {
  std::size_t count = 0;
  bodies_.each_that_runs([&](const RigidBody& /*body*/) { ++count; });
  return count;
}

std::size_t Dynamics::ground_piece_count() {
  return simulation_ != nullptr && running_count() > 0 ? simulation_->ground().piece_count() : 0;
}

void Dynamics::gather() {
  running_.clear();
  bodies_.each_that_runs([&](RigidBody& body) {
    body.notice_changes();
    if (body.live()) running_.push_back(&body);
  });
}

void Dynamics::show(double share) {
  std::vector<std::pair<int, RigidBody*>> children;
  for (RigidBody* body : running_) {
    if (body->transform().parent() == nullptr) {
      body->show(share);
    } else {
      children.emplace_back(depth_of(body->transform()), body);
    }
  }
  std::stable_sort(children.begin(), children.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [depth, body] : children) body->show(share);
}

void Dynamics::before_step() {
  in_step_ = true;
  if (bodies_.size() == 0) return;
  if (lags_) {
    gather();
    show(1);
  }
  if (simulation_ != nullptr) simulation_->ground().sample();
}

// While no body runs the simulation is left as it is, so a pause changes nothing.
void Dynamics::step(double dt, const Deliver& deliver) {
  lags_ = out_of_step_;
  hits_.clear();
  broken_.clear();
  if (bodies_.size() == 0) return;
  gather();
  if (running_.empty()) return;
  walkers_.each_that_runs([&](physics::Body& walker) { press(walker, walkers_.gravity(), dt); });
  simulate(dt);
  show(1);
  for (Joint* joint : running_joints_) {
    if (joint->break_if_overloaded()) broken_.emplace_back(joint);
  }
  dispatch(deliver);
}

void Dynamics::simulate(double dt) {
  running_joints_.clear();
  joints_.each_that_runs([&](Joint& joint) { running_joints_.push_back(&joint); });
  bool goes_on = false;
  for (RigidBody* body : running_) {
    goes_on |= body->proxy != nullptr;
    body->begin_step();
  }
  // A new set of bodies starts afresh, and so plays the same whatever was played before it.
  const Units units = Simulation::units_for(running_, goes_on ? simulation_->units() : Units{});
  if (!goes_on || units != simulation_->units()) {
    simulation_.reset();
    simulation_ = std::make_unique<Simulation>(areas_, units);
  }
  const StepTiming timing{dt, walkers_.gravity(), std::exchange(updated_for_, 0), step_start_,
                          lags_ ? dt : 0};
  step_start_ += dt;
  // One that throws or blows up is dropped, and the next step builds another.
  std::unique_ptr<Simulation> stepping = std::move(simulation_);
  if (stepping->step(running_, running_joints_, timing, hits_)) simulation_ = std::move(stepping);
}

// A body hears of a hit even if the other's block has destroyed that other, as areas do.
void Dynamics::dispatch(const Deliver& deliver) {
  for (const Hit& hit : hits_) {
    const std::vector<Callback>& blocks = hit.body->on_hit;
    for (std::size_t i = 0, count = blocks.size(); i < std::min(count, blocks.size()); ++i) {
      if (hit.body->runs()) deliver.hit(hit, ScriptValue(blocks[i].block));
    }
  }
  for (const Ref<Joint>& joint : broken_) {
    for (const Callback& callback : joint->on_break) deliver.breaking(*joint, callback.block);
    joint->on_break.clear();
  }
  hits_.clear();
  broken_.clear();
}

void Dynamics::interpolate() {
  in_step_ = false;
  const double progress = clock_.fixed_progress();
  out_of_step_ |= progress > 1e-5;
  step_start_ = -progress * clock_.fixed_step();
  if (bodies_.size() == 0 || running_count() == 0) return;
  updated_for_ += clock_.delta();
  if (!lags_) return;
  gather();
  show(progress);
}

void Dynamics::trace(Tracer& tracer) const {
  for (const Hit& hit : hits_) {
    tracer.mark(hit.body);
    tracer.mark(hit.other);
  }
  for (const Ref<Joint>& joint : broken_) tracer.mark(joint);
}

}  // namespace gmr::rigid
