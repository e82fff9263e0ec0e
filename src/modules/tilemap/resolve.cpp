#include "modules/tilemap/resolve.hpp"

#include <array>
#include <limits>
#include <optional>

#include "base/error.hpp"

namespace gmr {
namespace {

// In cells. A box this near to a tile touches it and does not overlap it.
constexpr double slack = 1e-7;
constexpr std::size_t horizontal = 0;
constexpr std::size_t vertical = 1;

using Pair = std::array<double, 2>;
using Place = std::array<int, 2>;

// A move along one axis that takes the box off a tile.
struct Push {
  int direction = 0;
  int edge = 0;  // the grid line at which the box ends up
  double depth = std::numeric_limits<double>::infinity();
};

// Works in cell units, the same on both axes.
class Resolver {
 public:
  Resolver(const Tilemap& map, Pair position, Pair size, Pair velocity)
      : map_(map), position_(position), size_(size), velocity_(velocity) {}

  void resolve() {
    push_out(vertical);
    push_out(horizontal);
    dig_out();
  }
  // The last push along an axis. Its direction is 0 if there was none.
  const Push& push(std::size_t axis) const { return pushes_[axis]; }

  bool rests_on_floor() const {
    const double foot = position_[vertical] + size_[vertical];
    const double row = std::round(foot);
    if (!(std::abs(foot - row) <= slack && row >= 0 && row < map_.rows())) return false;
    const CellRange cells = covered(position_);
    for (int x = cells.left; x < cells.right; ++x) {
      if (solid({x, static_cast<int>(row)})) return true;
    }
    return false;
  }

 private:
  bool solid(Place cell) const { return map_.solid(cell[0], cell[1]); }

  CellRange covered(Pair at) const {
    return map_.range().overlapping(
        {at[0] + slack, at[1] + slack, size_[0] - 2 * slack, size_[1] - 2 * slack});
  }

  template <class Visit>
  void each_overlap(Pair at, Visit visit) const {
    const CellRange cells = covered(at);
    for (int y = cells.top; y < cells.bottom; ++y) {
      for (int x = cells.left; x < cells.right; ++x) {
        if (solid({x, y})) visit(Place{x, y});
      }
    }
  }

  Push push_from(Place cell, std::size_t axis, int direction) const {
    const int edge = cell[axis] + (direction > 0 ? 1 : 0);
    return {direction, edge,
            (position_after({direction, edge}, axis) - position_[axis]) * direction};
  }
  double position_after(const Push& push, std::size_t axis) const {
    return push.direction > 0 ? push.edge : push.edge - size_[axis];
  }

  // A move back the way that the box came counts as shorter.
  double weight(std::size_t axis, int direction) const {
    return velocity_[axis] * direction < 0 ? 0.25 : 1;
  }
  double cost(const Push& push, std::size_t axis) const {
    return push.depth * weight(axis, push.direction);
  }

  // The cheaper way off a tile along an axis. Nothing if a neighbour covers that face of the tile,
  // which is why a box never catches on a joint.
  std::optional<Push> way_out(Place cell, std::size_t axis) const {
    const Push back = push_from(cell, axis, -1);
    const Push on = push_from(cell, axis, 1);
    const Push chosen = cost(back, axis) <= cost(on, axis) ? back : on;
    cell[axis] += chosen.direction;
    if (solid(cell)) return std::nullopt;
    return chosen;
  }

  // Whether the box met this tile with its side: less deeply than from above or below, and later.
  bool met_sideways(Place cell, const Push& upright) const {
    const std::optional<Push> side = way_out(cell, horizontal);
    if (!side || side->depth >= upright.depth - slack) return false;
    const double sideways = std::max(0.0, -velocity_[horizontal] * side->direction);
    const double downwards = std::max(0.0, -velocity_[vertical] * upright.direction);
    return side->depth * downwards <= upright.depth * sideways;
  }

  void push_out(std::size_t axis) {
    std::optional<Push> deepest;
    each_overlap(position_, [&](Place cell) {
      const std::optional<Push> push = way_out(cell, axis);
      if (!push || (axis == vertical && met_sideways(cell, *push))) return;
      if (!deepest || push->depth > deepest->depth) deepest = push;
    });
    if (deepest) apply(*deepest, axis);
  }

  // The move in one direction to the first place where the box is free.
  Push escape(std::size_t axis, int direction, double longest) const {
    Pair at = position_;
    Push last{0, 0, 0};
    for (bool blocked = true; blocked && last.depth <= longest;) {
      blocked = false;
      each_overlap(at, [&](Place cell) {
        const Push push = push_from(cell, axis, direction);
        if (push.depth <= last.depth) return;
        last = push;
        blocked = true;
      });
      at[axis] = position_after(last, axis);
    }
    return last;
  }

  // Frees a box that is still buried, by the cheapest move.
  void dig_out() {
    Push best;
    double best_cost = best.depth;
    std::size_t best_axis = vertical;
    for (const std::size_t axis : {vertical, horizontal}) {
      for (const int direction : {-1, 1}) {
        const Push push = escape(axis, direction, best_cost / weight(axis, direction));
        if (push.direction == 0) return;
        if (cost(push, axis) >= best_cost) continue;
        best = push;
        best_cost = cost(push, axis);
        best_axis = axis;
      }
    }
    apply(best, best_axis);
  }

  void apply(const Push& push, std::size_t axis) {
    position_[axis] = position_after(push, axis);
    pushes_[axis] = push;
  }

  const Tilemap& map_;
  Pair position_;
  Pair size_;
  Pair velocity_;
  std::array<Push, 2> pushes_;
};

}  // namespace

TileResolution resolve_box(const Tilemap& map, double pixels_per_unit, const Rect& box,
                           Vec2 velocity) {
  if (!map.layout().orthogonal()) {
    fail(Fault::argument, "the map is not orthogonal; use a Body and an Area of the map");
  }
  not_negative(box.w, "the box's width");
  not_negative(box.h, "the box's height");
  const Vec2 cell = map.cell_size() / pixels_per_unit;
  const Vec2 origin = map.offset() / pixels_per_unit;
  Resolver resolver(map, {(box.x - origin.x) / cell.x, (box.y - origin.y) / cell.y},
                    {box.w / cell.x, box.h / cell.y}, {velocity.x / cell.x, velocity.y / cell.y});
  resolver.resolve();

  TileResolution result{box.x, box.y, velocity.x, velocity.y};
  if (const Push& push = resolver.push(horizontal); push.direction != 0) {
    result.x = origin.x + push.edge * cell.x - (push.direction < 0 ? box.w : 0);
    (push.direction < 0 ? result.right : result.left) = true;
    if (velocity.x * push.direction < 0) result.vx = 0;
  }
  if (const Push& push = resolver.push(vertical); push.direction != 0) {
    result.y = origin.y + push.edge * cell.y - (push.direction < 0 ? box.h : 0);
    (push.direction < 0 ? result.bottom : result.top) = true;
    if (velocity.y * push.direction < 0) result.vy = 0;
  }
  if (velocity.y >= 0 && resolver.rests_on_floor()) {
    result.bottom = true;
    result.vy = 0;
  }
  return result;
}

}  // namespace gmr
