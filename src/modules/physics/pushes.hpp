#pragma once

#include "modules/physics/placement.hpp"

namespace gmr::physics {

// The moves that a body does not choose: its ground carries it, and solids push it. Each is a
// sweep, so a body with nowhere to go stays where it is, and is crushed.
class Pushes {
 public:
  explicit Pushes(Placement& at) : at_(at) {}

  // Has a solid body yield, unless it has in this step.
  static void yield_once(Step& step, Body& body);

  // Follows the ground, and gets out of every solid that it can.
  void yield();
  // Makes the move that its ground has made since it last did so.
  void follow_ground();
  // Notes how its ground stands, for `follow_ground`.
  void remember_ground();
  // Pushes the body that was hit out of the way of `travel`. False if it cannot be pushed.
  // `source` is the solid that moves this body, if one does.
  bool shove(Body& other, const Solids::Hit& hit, Vec2 travel, Area* source = nullptr);
  // Whether gravity holds a body, whose surface has that normal, on top of this one.
  bool is_under(const Body& other, Vec2 normal) const;

 private:
  void ride();
  void carry(Vec2 move);
  void stay_above_one_way_platforms();
  void yield_to_squeezes();
  void yield_to_moved_solids(std::size_t first_near);
  void leave_overlaps();
  void part_from(Body& other, const Solids::Overlap& overlap);
  bool can_take(Vec2 way_out) const;
  void yield_to(Area& solid, Vec2 normal, double depth, Area* passed);
  double press(Vec2 normal, double depth, Area* passed);
  void crush(Body& body, Area& solid);
  std::optional<Affine> motion_of(const Area& other) const;
  double tolerance() const { return touch_in_slops * at_.solids.slop(); }

  Placement& at_;
};

}  // namespace gmr::physics
