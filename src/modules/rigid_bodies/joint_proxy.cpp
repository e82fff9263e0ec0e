#include "modules/rigid_bodies/joint_proxy.hpp"

#include <box2d/box2d.h>

#include <utility>

namespace gmr::rigid {
namespace {

// With no limit of its own, a motor or a drag can accelerate its bodies by this many m/s².
constexpr double default_acceleration = 1000;
constexpr double most_effort = 1e15;
constexpr double most_radians = 1e4;

float radians(double degrees) { return bounded(mathf::deg_to_rad(degrees), most_radians); }

}  // namespace

bool JointProxy::can_hold(const Joint& joint) {
  return joint.a().proxy != nullptr && (joint.b() == nullptr || joint.b()->proxy != nullptr);
}

JointProxy::JointProxy(Joint& owner, b2Body& world_body, const Units& units)
    : owner_(&owner),
      units_(units),
      first_(owner.b() != nullptr ? owner.b()->proxy->body() : world_body),
      second_(owner.a().proxy->body()),
      joint_(create()) {
  owner.proxy = this;
  owner.needs_rebuild_ = false;
  // Box2D gives a joint no force to read until it has solved it once.
  first_.SetAwake(true);
  second_.SetAwake(true);
}

void JointProxy::release() {
  if (owner_ != nullptr) std::exchange(owner_, nullptr)->proxy = nullptr;
}

bool JointProxy::is_outdated() const {
  return owner_ == nullptr || owner_->doomed() || !owner_->runs() || owner_->needs_rebuild_ ||
         !can_hold(*owner_) || owner_->a().proxy->is_outdated() ||
         (owner_->b() != nullptr && owner_->b()->proxy->is_outdated());
}

template <class Def>
Def JointProxy::anchored() const {
  const Joint& joint = *owner_;
  Def def;
  def.bodyA = &first_;
  def.bodyB = &second_;
  def.collideConnected = joint.collide_;
  def.localAnchorA = joint.b() != nullptr ? joint.b()->proxy->local_point(joint.local_b_)
                                          : units_.point(joint.local_b_);
  def.localAnchorB = joint.a().proxy->local_point(joint.local_a_);
  return def;
}

template <class Def>
void JointProxy::set_spring(Def& def) const {
  b2LinearStiffness(def.stiffness, def.damping, bounded(owner_->frequency_.value_or(0), 1e-3, 1e3),
                    bounded(owner_->damping_.value_or(0), 1e3), &first_, &second_);
}

template <class Def>
void JointProxy::set_travel(Def& def) const {
  const Joint& joint = *owner_;
  const Affine frame = joint.b() != nullptr ? joint.b()->frame() : Affine{};
  const Vec2 axis = frame.vector(joint.local_axis_).normalized();
  if (axis.length_squared() > 0.5) def.localAxisA = bounded(axis, 1);
  if (!joint.limits_) return;
  def.enableLimit = true;
  def.lowerTranslation = units_.length(joint.limits_->low);
  def.upperTranslation = units_.length(joint.limits_->high);
}

float JointProxy::reference_angle() const {
  const Joint& joint = *owner_;
  const double offset_b = joint.b() != nullptr ? joint.b()->proxy->rotation_offset() : 0;
  return radians(joint.first_rotation_ - (joint.a().proxy->rotation_offset() - offset_b));
}

b2Joint* JointProxy::create() const {
  const Joint& joint = *owner_;
  b2World& world = *second_.GetWorld();
  switch (joint.kind_) {
    case JointKind::hinge: {
      auto def = anchored<b2RevoluteJointDef>();
      def.referenceAngle = reference_angle();
      if (joint.limits_) {
        def.enableLimit = true;
        def.lowerAngle = radians(joint.limits_->low);
        def.upperAngle = radians(joint.limits_->high);
      }
      return world.CreateJoint(&def);
    }
    case JointKind::slider: {
      auto def = anchored<b2PrismaticJointDef>();
      def.referenceAngle = reference_angle();
      set_travel(def);
      return world.CreateJoint(&def);
    }
    case JointKind::weld: {
      auto def = anchored<b2WeldJointDef>();
      def.referenceAngle = reference_angle();
      return world.CreateJoint(&def);
    }
    case JointKind::wheel: {
      auto def = anchored<b2WheelJointDef>();
      set_travel(def);
      set_spring(def);
      return world.CreateJoint(&def);
    }
    case JointKind::drag: return create_drag();
    default: return create_between_points();
  }
}

b2Joint* JointProxy::create_between_points() const {
  auto def = anchored<b2DistanceJointDef>();
  def.length = units_.length(owner_->length_.value_or(0));
  def.minLength = owner_->kind_ == JointKind::distance ? def.length : 0;
  def.maxLength = owner_->kind_ == JointKind::spring ? static_cast<float>(10 * range) : def.length;
  if (owner_->kind_ == JointKind::spring) set_spring(def);
  return second_.GetWorld()->CreateJoint(&def);
}

// Box2D takes hold of the body at the first target.
b2Joint* JointProxy::create_drag() const {
  b2MouseJointDef def;
  def.bodyA = &first_;
  def.bodyB = &second_;
  def.target = second_.GetWorldPoint(owner_->a().proxy->local_point(owner_->local_a_));
  set_spring(def);
  return second_.GetWorld()->CreateJoint(&def);
}

// A limit on a force or a torque in Box2D's units, of which one is `unit` of the world's.
float JointProxy::effort(std::optional<double> limit, double unit) const {
  if (limit) return bounded(*limit / unit, most_effort);
  const double load = static_cast<double>(first_.GetMass()) + first_.GetInertia() +
                      second_.GetMass() + second_.GetInertia();
  return bounded(load * default_acceleration, most_effort);
}

// Box2D wakes the bodies only for a setting that differs.
void JointProxy::update() {
  const Joint& joint = *owner_;
  const auto turn = [&](auto& motor) {
    motor.EnableMotor(joint.motor_.has_value());
    motor.SetMotorSpeed(Units::spin(joint.motor_.value_or(0)));
    motor.SetMaxMotorTorque(effort(joint.max_torque_, units_.force() * units_.meter));
  };
  if (joint.kind_ == JointKind::hinge) {
    turn(static_cast<b2RevoluteJoint&>(*joint_));
  } else if (joint.kind_ == JointKind::wheel) {
    turn(static_cast<b2WheelJoint&>(*joint_));
  } else if (joint.kind_ == JointKind::slider) {
    auto& slider = static_cast<b2PrismaticJoint&>(*joint_);
    slider.EnableMotor(joint.motor_.has_value());
    slider.SetMotorSpeed(units_.length(joint.motor_.value_or(0)));
    slider.SetMaxMotorForce(effort(joint.max_force_, units_.force()));
  } else if (joint.kind_ == JointKind::drag) {
    auto& drag = static_cast<b2MouseJoint&>(*joint_);
    const float force = effort(joint.max_force_, units_.force());
    if (force != drag.GetMaxForce()) second_.SetAwake(true);
    drag.SetMaxForce(force);
    drag.SetTarget(units_.point(joint.local_b_));
  }
}

void JointProxy::read_back(float dt) {
  const double force = widened(joint_->GetReactionForce(1 / dt)).length() * units_.force();
  owner_->force_ = std::isfinite(force) ? force : 0;
}

}  // namespace gmr::rigid
