#include "modules/rigid_bodies/joint.hpp"

#include <utility>

#include "base/error.hpp"
#include "modules/rigid_bodies/joint_proxy.hpp"

namespace gmr::rigid {
namespace {

using enum JointKind;

constexpr auto kind_names = std::to_array<std::string_view>(
    {"hinge", "distance", "spring", "rope", "slider", "weld", "wheel", "drag"});

Affine matrix_of(const RigidBody* body) {
  return body != nullptr ? body->transform().world_matrix() : Affine{};
}

Vec2 to_local(const RigidBody* body, Vec2 point) {
  return body != nullptr ? body->transform().to_local(point) : point;
}

std::optional<double> checked_effort(std::optional<double> effort, std::string_view what) {
  if (effort) not_negative(*effort, what);
  return effort;
}

}  // namespace

Joint::Joint(JointKind kind, RigidBody& a, RigidBody* b, const JointDef& def)
    : kind_(kind), a_(&a), b_(b), collide_(def.collide) {
  if (!a.live() || (b != nullptr && !b->live())) {
    fail(Fault::argument, "the rigid body has been destroyed");
  }
  if (&a == b) fail(Fault::argument, "a joint needs two different bodies, or nil for the world");
  if (kind == drag && b != nullptr) fail(Fault::argument, "a drag joint pulls one body to a point");
  place(def);
  if (kind == spring || kind == wheel || kind == drag) {
    set_frequency(def.frequency.value_or(kind == spring ? 2 : 5));
    set_damping(def.damping.value_or(kind == spring ? 0.3 : 0.7));
  }
  if (def.limits) set_limits(def.limits);
  if (def.motor) set_motor(def.motor);
  if (def.max_torque) set_max_torque(def.max_torque);
  if (def.max_force) set_max_force(def.max_force);
  set_break_force(def.break_force);
}

void Joint::place(const JointDef& def) {
  Vec2 from = def.at.value_or(a_->transform().world_position());
  Vec2 to = from;
  if (kind_ == distance || kind_ == spring || kind_ == rope) {
    if (b_ == nullptr && !def.to)
      fail(Fault::argument, "a joint to the world needs a point: give to:");
    from = def.from.value_or(from);
    to = def.to ? *def.to : b_->transform().world_position();
    length_ = not_negative(def.length.value_or(from.distance_to(to)), "the length");
  }
  local_a_ = to_local(a_, from);
  local_b_ = to_local(b_, to);
  const Vec2 axis = def.axis.value_or(kind_ == wheel ? Vec2{0, -1} : Vec2{1, 0}).normalized();
  if (axis == Vec2{}) fail(Fault::argument, "the axis has no direction");
  local_axis_ = matrix_of(b_).inverse().value_or(Affine{}).vector(axis);
  first_rotation_ = relative_rotation();
  if (!local_a_.finite() || !local_b_.finite() || !std::isfinite(length_.value_or(0))) {
    fail(Fault::range, "the joint's points are too far away");
  }
}

Joint::~Joint() {
  if (proxy != nullptr) proxy->release();
}

void Joint::begin() {
  a_->joints_.emplace_back(this);
  if (b_ != nullptr) b_->joints_.emplace_back(this);
}

void Joint::on_end() {
  if (proxy != nullptr) proxy->release();
  for (RigidBody* body : {a_.get(), b_.get()}) {
    if (body == nullptr) continue;
    std::erase_if(body->joints_, [&](const Ref<Joint>& joint) { return joint == this; });
    body->wake();
  }
  if (!broken_) on_break.clear();
}

bool Joint::break_if_overloaded() {
  if (!break_force_ || !(force_ > *break_force_)) return false;
  broken_ = true;
  end();
  return true;
}

Vec2 Joint::anchor_a() const { return matrix_of(a_).point(local_a_); }
Vec2 Joint::anchor_b() const { return matrix_of(b_).point(local_b_); }

double Joint::relative_rotation() const {
  return a_->transform().world_rotation() - (b_ != nullptr ? b_->transform().world_rotation() : 0);
}

double Joint::angle() const { return relative_rotation() - first_rotation_; }

double Joint::travel() const {
  return (anchor_a() - anchor_b()).dot(matrix_of(b_).vector(local_axis_).normalized());
}

void Joint::require(std::initializer_list<JointKind> kinds, std::string_view setting) const {
  if (std::find(kinds.begin(), kinds.end(), kind_) != kinds.end()) return;
  fail(Fault::state, "a ", kind_names[static_cast<std::size_t>(kind_)], " joint has no ", setting);
}

void Joint::set_limits(std::optional<Limits> limits) {
  require({hinge, slider, wheel}, "limits");
  if (limits && limits->low > limits->high) {
    fail(Fault::argument, "the limits must go from low to high, got ", limits->low, " and ",
         limits->high);
  }
  needs_rebuild_ |= std::exchange(limits_, limits) != limits;
}

void Joint::set_motor(std::optional<double> speed) {
  require({hinge, slider, wheel}, "motor");
  motor_ = speed;
}

void Joint::set_max_torque(std::optional<double> torque) {
  require({hinge, wheel}, "max_torque");
  max_torque_ = checked_effort(torque, "max_torque");
}

void Joint::set_max_force(std::optional<double> force) {
  require({slider, drag}, "max_force");
  max_force_ = checked_effort(force, "max_force");
}

void Joint::set_length(double length) {
  require({distance, spring, rope}, "length");
  needs_rebuild_ |= std::exchange(length_, not_negative(length, "the length")) != length;
}

void Joint::set_frequency(double hertz) {
  require({spring, wheel, drag}, "frequency");
  needs_rebuild_ |= std::exchange(frequency_, positive(hertz, "the frequency")) != hertz;
}

void Joint::set_damping(double ratio) {
  require({spring, wheel, drag}, "damping");
  needs_rebuild_ |= std::exchange(damping_, not_negative(ratio, "damping")) != ratio;
}

std::optional<Vec2> Joint::target() const {
  return kind_ == drag ? std::optional(local_b_) : std::nullopt;
}

void Joint::set_target(Vec2 point) {
  require({drag}, "target");
  local_b_ = point;
}

void Joint::set_break_force(std::optional<double> force) {
  break_force_ = checked_effort(force, "break_force");
}

void Joint::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(a_);
  tracer.mark(b_);
  for (const Callback& callback : on_break) tracer.mark(callback.block);
}

}  // namespace gmr::rigid
