#pragma once

#include "geometry/depenetration.hpp"
#include "geometry/world_shape.hpp"

// The narrow phase, for whole shapes. Two overlap when it takes a move of some length to part them.

namespace gmr::geometry {

// Moving the first shape by `normal * depth` parts it from the second.
struct Contact {
  Vec2 normal;
  double depth = 0;

  friend constexpr bool operator==(const Contact&, const Contact&) = default;
  Contact reversed() const { return {-normal, depth}; }
};

// Visits the pairs of pieces that may come within `margin` as `a` travels on from `shift`, and
// returns the last reach.
using PairVisit = FunctionRef<double(const Piece& of_a, const Piece& of_b)>;
double each_piece_pair(const WorldShape& a, Vec2 shift, Vec2 travel, const WorldShape& b,
                       double margin, double reach, PairVisit visit);

// A piece with no inside would slip through the joints between others. This gives it a little.
inline Convex padded(Convex convex, double padding) {
  if (convex.flat()) convex.radius = padding;
  return convex;
}

bool overlap(const WorldShape& a, const WorldShape& b);
// For shapes that overlap.
Contact contact_between(const WorldShape& a, const WorldShape& b, Depenetration& depenetration);
// A contact of no depth, if the shapes are within `distance`.
std::optional<Contact> near_contact(const WorldShape& a, const WorldShape& b, double distance);
// As first_impact, over all pieces.
std::optional<Impact> first_impact(const WorldShape& a, Vec2 shift, Vec2 travel,
                                   const WorldShape& b, double distance);

// A polygon has its top and left edges but not the others, so that a point on a joint is in one
// tile. Other shapes have all of their outline.
bool contains(const WorldShape& shape, Vec2 point);
// Where a ray along the unit vector `way` first comes in from outside. It never hits a polygon
// that it starts inside. One that starts in a tile can hit the next wall of that map.
std::optional<RayEntry> ray_entry(const WorldShape& shape, Vec2 from, Vec2 way, double length);
// At a joint a ray meets two pieces at once, and the one whose normal is in no doubt wins.
bool comes_first(const RayEntry& entry, const RayEntry& other, Vec2 from);

}  // namespace gmr::geometry
