#pragma once

#include <vector>

#include "geometry/world_shape.hpp"

// Convex pieces as plain polygons, and their masses. Polygons run clockwise, with y pointing down.

namespace gmr::rigid {

using Outline = std::vector<Vec2>;

void each_piece(const geometry::WorldShape& shape,
                FunctionRef<void(const geometry::Convex&)> visit);

// The corners of a piece under a matrix that does not mirror. A round one gets 24.
Outline outline_of(const geometry::Convex& piece, const Affine& matrix);
// The part that lies no further than `distance` along `normal`.
Outline clipped(const Outline& outline, Vec2 normal, double distance);
// Without the corners that stand out by less than `tolerance`. It may be left with one or two.
Outline simplified(const Outline& outline, double tolerance);
// With every side moved inwards. It is empty if nothing is left.
Outline inset(const Outline& outline, double distance);

// Of pieces with a density of 1.
class MassSum {
 public:
  void add(const geometry::Convex& piece);

  double area() const { return area_; }
  Vec2 center() const { return moment_ / area_; }
  // The moment of inertia about the centre, for a mass of 1.
  double inertia() const { return second_moment_ / area_ - center().length_squared(); }

 private:
  double area_ = 0;
  Vec2 moment_;
  double second_moment_ = 0;
};

}  // namespace gmr::rigid
