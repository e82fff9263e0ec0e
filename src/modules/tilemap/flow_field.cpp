#include "modules/tilemap/flow_field.hpp"

#include <bit>
#include <limits>
#include <queue>

namespace gmr {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();
// In a cell's exits, above the bit of each step that may be taken from it.
constexpr unsigned shifted_bit = 8;

struct Reached {
  float cost = 0;
  std::uint32_t place = 0;

  // The best is the greatest. No two are equal, so every platform's heap gives the same field.
  bool operator<(const Reached& other) const {
    return cost != other.cost ? cost > other.cost : place > other.place;
  }
};

// With only two costs of a step, a queue for each stays sorted by itself, and no heap is needed.
class EvenFrontier {
 public:
  static float toll(std::size_t /*place*/) { return 1; }
  bool empty() const { return queues_[0].empty() && queues_[1].empty(); }
  void push(Reached cell, bool diagonal) { queues_[diagonal ? 1 : 0].push(cell); }
  Reached pop() {
    auto& [straight, diagonal] = queues_;
    auto& best =
        diagonal.empty() || (!straight.empty() && straight.front().cost <= diagonal.front().cost)
            ? straight
            : diagonal;
    const Reached cell = best.front();
    best.pop();
    return cell;
  }

 private:
  std::array<std::queue<Reached>, 2> queues_;
};

struct WeightedFrontier {
  float toll(std::size_t place) const { return tolls[place]; }
  bool empty() const { return heap.empty(); }
  void push(Reached cell, bool /*diagonal*/) { heap.push(cell); }
  Reached pop() {
    const Reached cell = heap.top();
    heap.pop();
    return cell;
  }

  std::vector<float> tolls;
  std::priority_queue<Reached> heap;
};

// `open` is asked once for each cell, row by row.
template <class Open>
std::vector<std::uint16_t> find_exits(const CellLayout& layout, int columns, int rows, Open open) {
  std::vector<std::uint16_t> exits(static_cast<std::size_t>(columns * rows));
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (!open(CellPosition{x, y})) continue;
      for (unsigned step = 0; step < 8; ++step) {
        const CellPosition from = layout.neighbor({x, y}, step);
        if (from.x < 0 || from.y < 0 || from.x >= columns || from.y >= rows) continue;
        exits[static_cast<std::size_t>(from.y * columns + from.x)] |=
            static_cast<std::uint16_t>(1U << CellLayout::opposite(step));
      }
    }
  }
  const unsigned sides = layout.side_steps();
  const unsigned corners = layout.corner_steps();
  auto cell = exits.begin();
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x, ++cell) {
      const unsigned all = *cell;
      const unsigned between_open_sides = (all & ((all & 15U) >> 1U | all << 3U) & 15U) << 4U;
      *cell = static_cast<std::uint16_t>((all & (sides | (corners & between_open_sides))) |
                                         (layout.shifted({x, y}) ? 1U << shifted_bit : 0));
    }
  }
  return exits;
}

}  // namespace

FlowField::FlowField(const Tilemap& map, CellPosition goal, bool diagonal,
                     const CellCost& cell_cost)
    : layout_(map.layout()),
      columns_(map.columns()),
      rows_(map.rows()),
      goal_(goal),
      costs_(map.grid().cells.size(), unreached),
      steps_(costs_.size()) {
  if (!contains(goal)) return;
  const unsigned allowed = layout_.side_steps() | (diagonal ? layout_.corner_steps() : 0);
  if (!cell_cost) {
    if (map.exits.empty()) {
      map.exits = find_exits(layout_, columns_, rows_,
                             [&](CellPosition cell) { return !map.solid(cell.x, cell.y); });
    }
    spread(EvenFrontier{}, map.exits, allowed);
    return;
  }
  WeightedFrontier frontier{std::vector<float>(costs_.size(), 1), {}};
  const auto exits = find_exits(layout_, columns_, rows_, [&](CellPosition cell) {
    const std::optional<float> toll = map.solid(cell.x, cell.y) ? std::nullopt : cell_cost(cell);
    if (toll) frontier.tolls[place(cell)] = *toll;
    return toll.has_value();
  });
  spread(std::move(frontier), exits, allowed);
}

// Dijkstra's search, outwards from the goal.
template <class Frontier>
void FlowField::spread(Frontier frontier, std::span<const std::uint16_t> exits, unsigned allowed) {
  std::array<std::array<std::uint32_t, 8>, 2> strides{};  // those that lead back wrap around
  for (const CellPosition cell : {CellPosition{0, 0}, CellPosition{1, 1}}) {
    for (unsigned step = 0; step < 8; ++step) {
      const CellPosition to = layout_.neighbor(cell, step);
      strides[layout_.shifted(cell) ? 1 : 0][step] =
          static_cast<std::uint32_t>((to.y - cell.y) * columns_ + to.x - cell.x);
    }
  }
  float* const costs = costs_.data();
  std::uint8_t* const steps = steps_.data();
  const unsigned sides = layout_.side_steps();
  costs[place(goal_)] = 0;
  frontier.push({0, static_cast<std::uint32_t>(place(goal_))}, false);
  while (!frontier.empty()) {
    const Reached from = frontier.pop();
    if (from.cost > costs[from.place]) continue;
    const unsigned open = exits[from.place];
    const auto& stride = strides[open >> shifted_bit];
    for (const bool diagonal : {false, true}) {
      const float cost = from.cost + frontier.toll(from.place) *
                                         (diagonal ? float{diagonal_cost} : float{straight_cost});
      for (unsigned left = open & allowed & (diagonal ? ~sides : sides); left != 0;
           left &= left - 1) {
        const auto step = static_cast<std::uint8_t>(std::countr_zero(left));
        const std::uint32_t to = from.place + stride[step];
        if (cost >= costs[to]) continue;
        costs[to] = cost;
        steps[to] = step;
        frontier.push({cost, to}, diagonal);
      }
    }
  }
}

std::optional<CellPosition> FlowField::next(CellPosition cell) const {
  if (!contains(cell) || cell == goal_) return std::nullopt;
  if (costs_[place(cell)] != unreached) {
    return layout_.neighbor(cell, CellLayout::opposite(steps_[place(cell)]));
  }
  std::optional<CellPosition> best;
  float least = unreached;
  for (unsigned step = 0; step < 8; ++step) {
    const CellPosition to = layout_.neighbor(cell, step);
    if ((layout_.side_steps() >> step & 1U) == 0 || !contains(to)) continue;
    if (costs_[place(to)] >= least) continue;
    least = costs_[place(to)];
    best = to;
  }
  return best;
}

std::optional<double> FlowField::distance(CellPosition cell) const {
  if (!contains(cell) || costs_[place(cell)] == unreached) return std::nullopt;
  return double{costs_[place(cell)]} / straight_cost;
}

}  // namespace gmr
