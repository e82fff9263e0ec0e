#pragma once

#include <vector>

#include "base/function_ref.hpp"
#include "geometry/convex.hpp"

namespace gmr::geometry {

// Finds the shortest move that frees a shape from many convex obstacles at once, such as the tiles
// of a wall. Leaving the deepest one alone would often lead into its neighbour.
//
// To be clear of an obstacle is to be beyond one of its sides. The search tries those choices, the
// nearest outcome first, and meets only the obstacles that are in the way.
class Depenetration {
 public:
  // Calls `consider` for each pair of pieces that is near when the shape is moved by `move`.
  using OverlapQuery = FunctionRef<void(Vec2 move)>;

  // Overlaps of no more than `tolerance` do not count. Nothing, if no way out was found.
  std::optional<Vec2> find(double tolerance, OverlapQuery query_overlaps);
  // `a` is the shape's piece, where it is after the shift but before the move.
  void consider(const Convex& a, Vec2 shift, const Convex& b);

 private:
  // The moves that go at least `distance` along `normal`.
  struct Side {
    Vec2 normal;
    double distance;
  };
  // The shortest move that is beyond one side, and beyond those of the choices that led to it.
  struct Choice {
    Vec2 move;
    Side side;
    int earlier;
    bool tried;
  };

  bool blocked(Vec2 move, const OverlapQuery& query_overlaps);
  void choose(const Side& side, int earlier);
  std::optional<Vec2> march(const OverlapQuery& query_overlaps);

  double tolerance_ = 0;
  Vec2 move_;
  double deepest_ = 0;
  long pairs_considered_ = 0;
  std::vector<Side> sides_;  // of the deepest obstacle
  std::vector<Choice> choices_;
};

}  // namespace gmr::geometry
