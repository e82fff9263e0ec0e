#pragma once

#include "modules/physics/area.hpp"

namespace gmr::physics {

// The slop: how far a body may sink into a solid before it collides. A body rests at a depth of
// zero, so it never catches on the joints of a floor, and it fits a gap of exactly its own size.
inline double slop_for(const Box& body) { return std::max(1e-7, 1e-11 * body.magnitude()); }
// A body that is this near a solid touches it.
inline constexpr double touch_in_slops = 8;

// The contacts of a body with solids. It is allocated at the body's first contact.
struct BodyContacts {
  struct Touch {
    Ref<Area> area;
    Vec2 normal;
  };
  // In the last step.
  std::vector<Touch> touches;

  // What it stands on, if `ground.area` is set, and how things stood as the step ended.
  Touch ground;
  Ref<Transform> ground_transform;
  Ref<Transform> parent;
  Affine ground_in_parent;

  void clear() {
    touches.clear();
    ground = {};
    ground_transform = parent = nullptr;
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
  // One-way platforms do not hold it in the next step.
  void drop_through() { dropping_ = true; }

  // Where it turned in the last step, from its start to its end, as offsets from that end. It is
  // kept only while the area `has_trail`, which is when it moves fast enough to jump over things.
  std::span<const Vec2> trail() const { return trail_; }
  // False if the game has moved the transform since the last step.
  bool is_where_it_stopped() const { return area_->transform().position() == stopped_at_; }
  Vec2 last_move() const { return runs() && is_where_it_stopped() ? last_move_ : Vec2{}; }
  const BodyContacts* contacts() const { return contacts_.get(); }

  // For RunningList's prefetching. It follows no pointer, so it is safe on a doomed body.
  static constexpr std::size_t hot_bytes = 256;
  void prefetch_parts() const;
  void trace(Tracer& tracer) const override;

  Vec2 velocity;
  double gravity_scale = 1;

 private:
  friend class Mover;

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

 public:
  std::vector<Callback> on_hit;
  std::vector<Callback> on_land;
};

}  // namespace gmr::physics
