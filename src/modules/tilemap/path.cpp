#include "modules/tilemap/path.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <queue>

namespace gmr {
namespace {

using Cost = double;

// The cheapest known way to each cell, in pages that are made when the search first reaches them.
class Visits {
 public:
  struct Visit {
    Cost cost = std::numeric_limits<Cost>::max();
    float toll = 0;  // for entering it, or negative if it is barred
    bool asked = false;
    std::uint8_t step = 0;  // by which it was reached
  };

  explicit Visits(const Tilemap& map)
      : across_(pages_for(map.columns())), pages_(across_ * pages_for(map.rows())) {}

  Visit& at(CellPosition cell) {
    const auto x = static_cast<std::size_t>(cell.x);
    const auto y = static_cast<std::size_t>(cell.y);
    std::unique_ptr<Page>& page = pages_[y / side * across_ + x / side];
    if (page == nullptr) page = std::make_unique<Page>();
    return (*page)[y % side * side + x % side];
  }

 private:
  static constexpr std::size_t side = 32;
  using Page = std::array<Visit, side * side>;
  static std::size_t pages_for(int cells) {
    return (static_cast<std::size_t>(cells) - 1) / side + 1;
  }

  std::size_t across_;
  std::vector<std::unique_ptr<Page>> pages_;
};

struct Candidate {
  Cost estimate = 0;
  Cost cost = 0;
  CellPosition cell;

  // The best is the greatest. No two are equal, so every platform's heap finds the same way.
  bool operator<(const Candidate& other) const {
    if (estimate != other.estimate) return estimate > other.estimate;
    if (cost != other.cost) return cost < other.cost;
    return cell.y != other.cell.y ? cell.y > other.cell.y : cell.x > other.cell.x;
  }
};

class Search {
 public:
  Search(const Tilemap& map, PathOptions options, const CellCost& cell_cost)
      : map_(map),
        layout_(map.layout()),
        range_(map.range()),
        options_(options),
        cell_cost_(cell_cost),
        visits_(map) {}

  std::vector<CellPosition> run(CellPosition from, CellPosition to) {
    if (!map_.contains(from.x, from.y) || map_.solid(from.x, from.y)) return {};
    visits_.at(from) = {0, 1, true};
    const bool goal_open = open(to);
    if (!goal_open && !options_.closest) return {};

    CellPosition nearest = from;
    frontier_.push({0, 0, from});
    while (!frontier_.empty()) {
      const auto [estimate, cost, cell] = frontier_.top();
      frontier_.pop();
      if (cell == to) return trace_back(from, to);
      if (cost > visits_.at(cell).cost) continue;
      if (options_.closest) {
        if (gap(cell, to) < gap(nearest, to)) nearest = cell;
        if (!goal_open && gap(cell, to) == 1) break;
      }
      expand(cell, cost, to);
    }
    return options_.closest ? trace_back(from, nearest) : std::vector<CellPosition>{};
  }

 private:
  bool open(CellPosition cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= range_.right || cell.y >= range_.bottom) return false;
    Visits::Visit& visit = visits_.at(cell);
    if (!visit.asked) {
      visit.asked = true;
      visit.toll = map_.solid(cell.x, cell.y) ? -1.0F : 1.0F;
      if (cell_cost_ && visit.toll > 0) visit.toll = cell_cost_(cell).value_or(-1);
    }
    return visit.toll >= 0;
  }

  void expand(CellPosition cell, Cost cost, CellPosition to) {
    const unsigned sides = layout_.side_steps();
    const unsigned allowed = sides | (options_.diagonal ? layout_.corner_steps() : 0);
    for (std::uint8_t step = 0; step < 8; ++step) {
      const CellPosition next = layout_.neighbor(cell, step);
      if ((allowed >> step & 1U) == 0 || !open(next)) continue;
      const bool straight = (sides >> step & 1U) != 0;
      if (!straight && !(open(layout_.neighbor(cell, step % 4U)) &&
                         open(layout_.neighbor(cell, (step + 1U) % 4)))) {
        continue;
      }
      Visits::Visit& visit = visits_.at(next);
      const Cost next_cost = cost + Cost{visit.toll} * (straight ? straight_cost : diagonal_cost);
      if (next_cost >= visit.cost) continue;
      visit.cost = next_cost;
      visit.step = step;
      frontier_.push({next_cost + least_cost(next, to), next_cost, next});
    }
  }

  double gap(CellPosition a, CellPosition b) const {
    return layout_.steps_between(a, b).length_squared();
  }

  // A game's own costs may be as low as 0, so nothing can be assumed of the way ahead.
  Cost least_cost(CellPosition a, CellPosition b) const {
    if (cell_cost_) return 0;
    const Vec2 steps = layout_.steps_between(a, b);
    const double corners = options_.diagonal ? std::min(steps.x, steps.y) : 0;
    return (steps.x + steps.y - 2 * corners) * straight_cost + corners * diagonal_cost;
  }

  std::vector<CellPosition> trace_back(CellPosition from, CellPosition to) {
    std::vector<CellPosition> path{to};
    while (to != from) {
      to = layout_.neighbor(to, CellLayout::opposite(visits_.at(to).step));
      path.push_back(to);
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  const Tilemap& map_;
  CellLayout layout_;
  CellRange range_;
  PathOptions options_;
  const CellCost& cell_cost_;
  Visits visits_;
  std::priority_queue<Candidate> frontier_;
};

}  // namespace

std::vector<CellPosition> find_path(const Tilemap& map, CellPosition from, CellPosition to,
                                    PathOptions options, const CellCost& cell_cost) {
  return Search(map, options, cell_cost).run(from, to);
}

}  // namespace gmr
