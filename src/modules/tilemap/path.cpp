#include "modules/tilemap/path.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <queue>

namespace gmr {
namespace {

// Whole numbers make equal ways tie exactly. 99 / 70 is the root of two to one part in 20,000, and
// the longest way through the largest map still fits in 32 bits.
using Cost = std::uint32_t;
constexpr Cost straight_cost = 70;
constexpr Cost diagonal_cost = 99;

constexpr std::array<CellPosition, 8> steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

// The cheapest known way to each cell, in pages that are made when the search first reaches them.
class Visits {
 public:
  struct Visit {
    Cost cost = std::numeric_limits<Cost>::max();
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

Cost least_cost(CellPosition a, CellPosition b, bool diagonal) {
  const auto x = static_cast<Cost>(std::abs(a.x - b.x));
  const auto y = static_cast<Cost>(std::abs(a.y - b.y));
  const Cost corners = diagonal ? std::min(x, y) : 0;
  return (x + y - 2 * corners) * straight_cost + corners * diagonal_cost;
}

std::vector<CellPosition> trace_back(Visits& visits, CellPosition from, CellPosition to) {
  std::vector<CellPosition> path{to};
  while (to != from) {
    const CellPosition step = steps[visits.at(to).step];
    to = {to.x - step.x, to.y - step.y};
    path.push_back(to);
  }
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace

std::vector<CellPosition> find_path(const Tilemap& map, CellPosition from, CellPosition to,
                                    bool diagonal) {
  const auto open = [&](int x, int y) { return map.contains(x, y) && !map.solid(x, y); };
  if (!open(from.x, from.y) || !open(to.x, to.y)) return {};

  const std::uint8_t directions = diagonal ? 8 : 4;
  Visits visits(map);
  std::priority_queue<Candidate> frontier;
  visits.at(from).cost = 0;
  frontier.push({0, 0, from});
  while (!frontier.empty()) {
    const auto [estimate, cost, cell] = frontier.top();
    frontier.pop();
    if (cell == to) return trace_back(visits, from, to);
    if (cost > visits.at(cell).cost) continue;
    for (std::uint8_t step = 0; step < directions; ++step) {
      const CellPosition next{cell.x + steps[step].x, cell.y + steps[step].y};
      const bool straight = step < 4;
      if (!open(next.x, next.y)) continue;
      if (!straight && !(open(cell.x, next.y) && open(next.x, cell.y))) continue;
      const Cost next_cost = cost + (straight ? straight_cost : diagonal_cost);
      Visits::Visit& visit = visits.at(next);
      if (next_cost >= visit.cost) continue;
      visit = {next_cost, step};
      frontier.push({next_cost + least_cost(next, to, diagonal), next_cost, next});
    }
  }
  return {};
}

}  // namespace gmr
