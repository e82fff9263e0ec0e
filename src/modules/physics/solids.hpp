#pragma once

#include "modules/physics/body.hpp"
#include "modules/physics/world.hpp"

namespace gmr::physics {

// The solids of the world as one body meets them. The body's transform stays as it is meanwhile:
// each place is given as a shift from there.
class Solids {
 public:
  struct Hit {
    Area* area = nullptr;
    Vec2 normal;
    // Of the travel, up to the surface.
    double share = 0;
    // Which of two hits is first.
    double rank = 0;
    bool from_inside = false;
    bool one_way = false;
  };
  struct Overlap {
    Area* area = nullptr;
    Vec2 normal;
    double depth = 0;
  };
  using Filter = FunctionRef<bool(const Area&)>;

  // With `dropping`, one-way platforms hold nothing.
  Solids(World& world, Area& own, bool dropping);

  // Bodies that gravity holds on top of it are no longer in its way.
  void lift_along(Vec2 up) { lift_ = up; }

  // Gravity holds it on what is under it. `ground` may be null.
  void stand_on(const Area* ground, Vec2 up) {
    up_ = up;
    on_rigid_ = ground != nullptr && ground->rigid() != nullptr;
  }
  // A solid body is an obstacle to a rigid one, which may lift it but does not push it.
  bool stops_rigid(const Area& other) const { return own_.solid() && other.rigid() != nullptr; }

  // Call it when the body's transform has moved. Shifts then count from the new place.
  void refresh() { own_.world_shape(); }
  const WorldShape& shape() const { return shape_; }
  double slop() const { return slop_; }

  // The first solid in the way.
  std::optional<Hit> cast(Vec2 from, Vec2 travel) const;
  std::optional<Hit> cast(Vec2 from, Vec2 travel, Filter counts) const;
  std::optional<Hit> cast_at_one_ways(Vec2 from, Vec2 travel) const;
  // Replaces `first` if this area is hit before it.
  void cast_at(Area& other, Vec2 from, Vec2 travel, std::optional<Hit>& first,
               bool only_one_ways = false) const;

  // Appends the solids that can push the body and whose bounds it touches.
  void find_near(Vec2 at, std::vector<Area*>& found) const;
  // The shortest move that leaves it in no solid. One-way platforms do not count.
  Vec2 depenetrate(Vec2 at) const;
  // The piece of a solid that it is deepest in.
  std::optional<Overlap> deepest_overlap(Vec2 at) const;
  // How far along `normal` it must go to leave the pieces of a solid that it is in, or 0.
  double depth_along(Area& other, Vec2 at, Vec2 normal) const;
  // Whether its centre is inside a solid that is not a body.
  bool is_buried(Vec2 at) const;
  // Whether a move takes its centre into a solid that the centre is not in already.
  bool leads_through_solid(Vec2 at, Vec2 move) const;

 private:
  bool blocks(const Area& other) const;
  bool pushes(const Area& other) const;
  double highest_lip(const Area& other) const;
  bool yields_to(const Area& other, const Convex& own, Vec2 at, const Convex& piece) const;
  using OverlapVisit = FunctionRef<void(const Convex& own, const Convex& piece)>;
  void each_overlap(Area& other, Vec2 at, OverlapVisit visit) const;
  bool lifts(const Area& other, Vec2 normal) const;
  Sweep sweep(Vec2 from, Vec2 travel) const;

  World& world_;
  Area& own_;
  const WorldShape& shape_;
  double slop_;
  bool dropping_;
  Vec2 lift_;
  Vec2 up_;
  bool on_rigid_ = false;
};

}  // namespace gmr::physics
