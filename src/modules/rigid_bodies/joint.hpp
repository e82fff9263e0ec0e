#pragma once

#include "modules/rigid_bodies/rigid_body.hpp"

namespace gmr::rigid {

class JointProxy;

enum class JointKind : std::uint8_t { hinge, distance, spring, rope, slider, weld, wheel, drag };

struct Limits {
  double low = 0;
  double high = 0;

  friend bool operator==(Limits, Limits) = default;
};

// Points and the axis are in the world. Each kind reads only some of these.
struct JointDef {
  std::optional<Vec2> at;
  std::optional<Vec2> from;
  std::optional<Vec2> to;
  std::optional<Vec2> axis;
  std::optional<double> length;
  std::optional<Limits> limits;
  std::optional<double> motor;
  std::optional<double> max_torque;
  std::optional<double> max_force;
  std::optional<double> frequency;
  std::optional<double> damping;
  std::optional<double> break_force;
  bool collide = false;
};

// Holds a rigid body to another, or to the world. Angles, travel and motors are those of `a` as
// seen from `b`. Like a RigidBody, it has all of its state, and a JointProxy is Box2D's copy.
class Joint final : public Running {
 public:
  Joint(JointKind kind, RigidBody& a, RigidBody* b, const JointDef& def);
  ~Joint() override;
  // Call it once RunningThings has started the joint.
  void begin();

  JointKind kind() const { return kind_; }
  RigidBody& a() const { return *a_; }
  RigidBody* b() const { return b_; }
  // Where its ends are shown.
  Vec2 anchor_a() const;
  Vec2 anchor_b() const;
  // How far `a` has turned, and has gone along the axis, since the joint was made.
  double angle() const;
  double travel() const;
  // What it held with in the last step.
  double force() const { return force_; }
  bool broken() const { return broken_; }

  // Each setter throws if the kind has no such setting, and each getter is then empty.
  std::optional<Limits> limits() const { return limits_; }
  void set_limits(std::optional<Limits> limits);
  std::optional<double> motor() const { return motor_; }
  void set_motor(std::optional<double> speed);
  std::optional<double> max_torque() const { return max_torque_; }
  void set_max_torque(std::optional<double> torque);
  std::optional<double> max_force() const { return max_force_; }
  void set_max_force(std::optional<double> force);
  std::optional<double> length() const { return length_; }
  void set_length(double length);
  std::optional<double> frequency() const { return frequency_; }
  void set_frequency(double hertz);
  std::optional<double> damping() const { return damping_; }
  void set_damping(double ratio);
  std::optional<Vec2> target() const;
  void set_target(Vec2 point);
  std::optional<double> break_force() const { return break_force_; }
  void set_break_force(std::optional<double> force);

  // Ends it, and says so, if the last step's force was over its `break_force`.
  bool break_if_overloaded();

  void trace(Tracer& tracer) const override;

  std::vector<Callback> on_break;
  JointProxy* proxy = nullptr;

 private:
  friend class JointProxy;

  void on_end() override;
  // Its bodies mark it only while it is paused, and may have been traced already.
  void on_runs_changed() override { referenced(); }
  void place(const JointDef& def);
  void require(std::initializer_list<JointKind> kinds, std::string_view setting) const;
  double relative_rotation() const;

  JointKind kind_;
  Ref<RigidBody> a_;
  Ref<RigidBody> b_;
  // In the spaces of the bodies' transforms, or in the world.
  Vec2 local_a_;
  Vec2 local_b_;
  Vec2 local_axis_{1, 0};  // b's
  double first_rotation_ = 0;

  std::optional<Limits> limits_;
  std::optional<double> motor_;
  std::optional<double> max_torque_;
  std::optional<double> max_force_;
  std::optional<double> length_;
  std::optional<double> frequency_;
  std::optional<double> damping_;
  std::optional<double> break_force_;
  bool collide_;
  bool needs_rebuild_ = false;
  bool broken_ = false;
  double force_ = 0;
};

}  // namespace gmr::rigid
