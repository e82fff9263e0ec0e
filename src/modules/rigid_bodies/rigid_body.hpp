#pragma once

#include "modules/physics/area.hpp"

namespace gmr::rigid {

using physics::Area;
using physics::Callback;

class BodyProxy;
class Joint;

struct Pose {
  Vec2 position;
  double rotation = 0;

  static Pose of(const Transform& transform) {
    return {transform.world_position(), transform.world_rotation()};
  }
  Affine matrix() const { return Affine::placing(position, Vec2::from_angle(rotation)); }
};

// A rigid body as the game sees it. All of its state is here, in the world's units, and Box2D's
// copy (a BodyProxy) is brought up to date as a step begins. So a script never touches Box2D.
class RigidBody final : public physics::Rigid {
 public:
  struct Part {
    Ref<Area> area;
    bool was_solid = false;
    // As they were when the shape was last measured.
    bool active = false;
    std::uint32_t shape_version = 0;
    std::uint32_t settings_version = 0;
    Affine frame;  // from its transform's space to that of the body's pose

    // In the space of the body's pose.
    geometry::WorldShape shape() const;
  };

  // Throws unless all have an inside, and the transform of one is at or above those of the others.
  explicit RigidBody(const std::vector<Area*>& areas);
  ~RigidBody() override;
  // Takes its areas from any other bodies. Call it once RunningThings has started this one.
  void begin();

  Transform& transform() const { return *transform_; }
  std::vector<Area*> areas() const;
  std::vector<Joint*> joints() const;
  bool sleeping() const override { return sleeping_; }
  void wake();

  // Of its centre of mass.
  Vec2 velocity() const { return velocity_; }
  void set_velocity(Vec2 velocity);
  // Degrees a second.
  double spin() const { return spin_; }
  void set_spin(double spin);
  // Setting either of these makes the other follow the shape.
  double mass();
  void set_mass(double mass);
  double density();
  void set_density(double density);
  double inertia() { return mass() * unit_inertia_; }
  // Where its centre of mass is shown.
  Vec2 center();

  double gravity_scale() const { return gravity_scale_; }
  void set_gravity_scale(double scale) { tune(gravity_scale_, scale); }
  double damping() const { return damping_; }
  void set_damping(double damping);
  double spin_damping() const { return spin_damping_; }
  void set_spin_damping(double damping);
  bool bullet() const { return bullet_; }
  void set_bullet(bool bullet) { tune(bullet_, bullet); }
  bool fixed_rotation() const { return fixed_rotation_; }
  void set_fixed_rotation(bool fixed);

  // With no point, these act at the centre of mass.
  void apply_impulse(Vec2 impulse, std::optional<Vec2> at);
  void apply_spin_impulse(double impulse);
  // The same, but put off until the next step, as the effect of a force is.
  void defer_impulse(Vec2 impulse, std::optional<Vec2> at, double spin_impulse);
  // Speeds up the point along a unit vector as a plastic hit would, by a mass with that speed.
  void shove(Vec2 point, Vec2 way, double speed, double by_mass);

  // Takes in what the game has done to its transforms and areas. It may end the body.
  void notice_changes();
  void begin_step() { earlier_pose_ = pose_; }
  // Puts the transform a share of the way through the last step. Ancestors must go first.
  void show(double share);
  // The last step's.
  const Pose& pose() const { return pose_; }
  // The side of a square with its area.
  double size() const { return std::sqrt(area_); }
  // From its transform's space to that of its pose.
  Affine frame() const { return frame_of(*transform_); }

  void listeners_changed() { needs_rebuild_ = true; }
  void area_ended(Area& area) override;
  void trace(Tracer& tracer) const override;
  std::size_t weight() const override { return sizeof(RigidBody); }

  std::vector<Callback> on_hit;
  BodyProxy* proxy = nullptr;

 private:
  friend class BodyProxy;
  friend class Joint;

  template <class T>
  void tune(T& setting, T value) {
    if (setting == value) return;
    setting = value;
    wake();
  }
  void on_end() override;
  void notice_teleport();
  void notice_shapes();
  bool has_parent_jumped() const;
  void remember_transform();
  Affine frame_of(const Transform& transform) const;
  void measure();
  double current_mass() const;

  Ref<Transform> transform_;
  std::vector<Part> parts_;
  Pose pose_;
  Pose earlier_pose_;
  Vec2 velocity_;
  double spin_ = 0;
  Vec2 deferred_velocity_;
  double deferred_spin_ = 0;

  // The transform as this last wrote it. Anything else is the game's doing.
  Vec2 shown_position_;
  double shown_rotation_ = 0;
  Ref<Transform> parent_;
  Affine parent_matrix_;

  // What the proxy has yet to take in.
  bool needs_rebuild_ = true;
  bool needs_update_ = false;
  bool teleported_ = false;

  bool sleeping_ = false;
  bool bullet_ = false;
  bool fixed_rotation_ = false;
  // Of its shape, in the space of its pose.
  double area_ = 1;
  Vec2 local_center_;
  double unit_inertia_ = 1;
  double radius_ = 0;  // about the centre

  double density_ = 1;
  std::optional<double> mass_;
  double gravity_scale_ = 1;
  double damping_ = 0;
  double spin_damping_ = 0;
  // The simulation's metre, or 0 before its first step.
  double meter_ = 0;
  std::vector<Ref<Joint>> joints_;
};

}  // namespace gmr::rigid
