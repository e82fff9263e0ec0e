#pragma once

#include "modules/physics/area.hpp"

namespace gmr::physics {

// The slop: how far a body may sink into a solid before it collides. A body rests at a depth of
// zero, so it never catches on the joints of a floor, and it fits a gap of exactly its own size.
inline double slop_for(const Box& body) { return std::max(1e-7, 1e-11 * body.magnitude()); }
// A body that is this near a solid touches it.
inline constexpr double touch_in_slops = 8;

// The contacts of a body with solids. It is allocated when the body first comes near one.
struct BodyContacts {
  struct Touch {
    Ref<Area> area;
    Vec2 normal;
    double speed = 0;  // with which it ran into the surface
  };
  // How far the body has got with one step.
  struct Progress {
    std::uint64_t step = 0;
    // The last push that it could not give way to.
    std::uint64_t jammed_in = 0;
    Vec2 moved;
    // The part of that by which it was pushed and its ground was not.
    Vec2 pushed;
    // How far its ground may have dropped away under it, as either of them turned.
    double sag = 0;
    // It is new, or the game has moved it.
    bool was_put = false;
    bool was_crushed = false;
    bool yielded = false;
    bool had_turn = false;
    bool has_shoved = false;
    // It is being moved, or waits for another body to move.
    bool busy = false;
  };

  // In the last step, and while it moves, in the one before.
  std::vector<Touch> touches;
  std::vector<Touch> earlier_touches;

  // What it stands on, if `ground.area` is set, and how things stood when it last followed that.
  // Only ground that gravity holds it on has a `ground_transform`.
  Touch ground;
  Ref<Transform> ground_transform;
  Ref<Transform> parent;
  Affine ground_in_parent;
  Vec2 ground_velocity;
  // Its bounds in its last step, from its own position.
  std::optional<Box> outline;

  // The solids that have pushed into it, each with the side that the body belongs on.
  std::vector<Touch> squeezes;
  bool crushed = false;

  // The platform that it is dropping through, and where it stood in that platform's frame.
  Touch dropped_from;
  Vec2 dropped_at;

  Progress progress;

  const Touch* squeeze_by(const Area& solid) const {
    const auto found = std::find_if(squeezes.begin(), squeezes.end(),
                                    [&](const Touch& squeeze) { return squeeze.area == &solid; });
    return found != squeezes.end() ? &*found : nullptr;
  }
  // Whether a solid has a hold on it, even one that has moved away.
  bool is_engaged() const { return !touches.empty() || dropped_from.area != nullptr; }
  void clear() {
    touches.clear();
    squeezes.clear();
    ground = dropped_from = {};
    ground_transform = parent = nullptr;
    outline.reset();
    crushed = false;
  }
};

// Moves an area's transform. Bodies steps it, and Mover finds its way among solids.
class Body final : public Running {
 public:
  explicit Body(Area& area) : area_(&area), last_transform_(&area.transform()) {}

  Area& area() const { return *area_; }
  // The steepest slope that counts as ground, in degrees.
  double max_slope() const { return max_slope_; }
  void set_max_slope(double degrees);
  // The same as a unit vector.
  Vec2 steepest() const { return steepest_; }
  // What it weighs on rigid bodies, and pushes them with. Unless set, the area of its bounds.
  double mass() const;
  void set_mass(double mass);
  // One-way platforms do not hold it until it is under the surface that it stands on.
  void drop_through() { dropping_ = true; }

  // Where it turned in the last step, from its start to its end, as offsets from that end. It is
  // kept only while the area `has_trail`, which is when it moves fast enough to jump over things.
  std::span<const Vec2> trail() const { return trail_; }
  // False if the game has moved the transform since the last step.
  bool is_where_it_stopped() const { return area_->transform().position() == stopped_at_; }
  Vec2 last_move() const { return runs() && is_where_it_stopped() ? last_move_ : Vec2{}; }
  const BodyContacts* contacts() const { return contacts_.get(); }
  // What gravity held it on as its last step ended, or null.
  const BodyContacts::Touch* ground() const {
    const bool stands = contacts_ != nullptr && contacts_->ground.area != nullptr;
    return stands && contacts_->ground_transform != nullptr ? &contacts_->ground : nullptr;
  }
  Vec2 ground_velocity() const { return ground() != nullptr ? contacts_->ground_velocity : Vec2{}; }
  // In its last step a solid pushed into it, and it had nowhere to go.
  bool crushed() const { return contacts_ != nullptr && contacts_->crushed; }

  // For RunningList's prefetching. It follows no pointer, so it is safe on a doomed body.
  static constexpr std::size_t hot_bytes = 256;
  void prefetch_parts() const;
  void trace(Tracer& tracer) const override;

  Vec2 velocity;
  double gravity_scale = 1;

 private:
  friend class Mover;
  friend class Placement;

  void on_end() override;
  void on_runs_changed() override;

  Ref<Area> area_;
  const void* last_transform_;
  Vec2 last_move_;
  Vec2 stopped_at_;
  std::unique_ptr<BodyContacts> contacts_;
  bool dropping_ = false;
  // A box that held no solid, and the Index::solids_version at which that was found.
  std::uint64_t clear_version_ = 0;
  Box clear_bounds_;
  double max_slope_ = 50;
  Vec2 steepest_ = Vec2::from_angle(max_slope_);
  std::vector<Vec2> trail_;
  std::optional<double> mass_;

 public:
  bool slide_on_ceiling = true;
  std::vector<Callback> on_crush;
  std::vector<Callback> on_hit;
  std::vector<Callback> on_land;
};

}  // namespace gmr::physics
