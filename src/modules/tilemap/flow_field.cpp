#include "modules/tilemap/flow_field.hpp"

#include <algorithm>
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

// Stands for the step by which the goal was reached.
constexpr std::uint8_t no_step = 8;

// The steps whose bits are set in one byte, as a list that is padded to a fixed length.
struct StepList {
  std::array<std::uint8_t, 8> steps{};
  std::uint8_t count = 0;
};

constexpr auto step_lists = [] {
  std::array<StepList, 256> lists{};
  for (unsigned bits = 0; bits < lists.size(); ++bits) {
    for (std::uint8_t step = 0; step < 8; ++step) {
      if ((bits >> step & 1U) != 0) lists[bits].steps[lists[bits].count++] = step;
    }
  }
  return lists;
}();

// Those of a cell's exits that a cheapest way can take after it has come by `step`. The cell
// before has a cheaper way to where the others lead.
constexpr unsigned onward_exits(unsigned exits, unsigned step, bool has_corners) {
  if (step == no_step) return exits;
  if (!has_corners) return exits & ~(1U << (step ^ 2U));
  const auto side = [&](unsigned turns) { return 1U << (step + turns) % 4; };
  const auto corner = [&](unsigned turns) { return side(turns) << 4U; };
  if (step >= 4) return exits & (side(0) | side(1) | corner(0));
  // A way turns a right angle only round the corner of a wall.
  return exits & (side(0) | corner(0) | corner(3) | ((exits & corner(1)) == 0 ? side(1) : 0) |
                  ((exits & corner(2)) == 0 ? side(3) : 0));
}

template <bool HasCorners>
constexpr auto onward_table = [] {
  std::array<std::array<std::uint8_t, 256>, no_step + 1> table{};
  for (unsigned step = 0; step <= no_step; ++step) {
    for (unsigned exits = 0; exits < 256; ++exits) {
      table[step][exits] = static_cast<std::uint8_t>(onward_exits(exits, step, HasCorners));
    }
  }
  return table;
}();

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
    spread_evenly(map.exits, allowed);
    return;
  }
  std::vector<float> tolls(costs_.size(), 1);
  const auto exits = find_exits(layout_, columns_, rows_, [&](CellPosition cell) {
    const std::optional<float> toll = map.solid(cell.x, cell.y) ? std::nullopt : cell_cost(cell);
    if (toll) tolls[place(cell)] = *toll;
    return toll.has_value();
  });
  spread(exits, allowed, tolls);
}

std::array<std::array<std::uint32_t, 8>, 2> FlowField::strides() const {
  std::array<std::array<std::uint32_t, 8>, 2> all{};  // those that lead back wrap around
  for (const CellPosition cell : {CellPosition{0, 0}, CellPosition{1, 1}}) {
    for (unsigned step = 0; step < 8; ++step) {
      const CellPosition to = layout_.neighbor(cell, step);
      all[layout_.shifted(cell) ? 1 : 0][step] =
          static_cast<std::uint32_t>((to.y - cell.y) * columns_ + to.x - cell.x);
    }
  }
  return all;
}

// Dijkstra's search, outwards from the goal.
void FlowField::spread(std::span<const std::uint16_t> exits, unsigned allowed,
                       std::span<const float> tolls) {
  const auto stride = strides();
  std::priority_queue<Reached> frontier;
  costs_[place(goal_)] = 0;
  frontier.push({0, static_cast<std::uint32_t>(place(goal_))});
  while (!frontier.empty()) {
    const Reached from = frontier.top();
    frontier.pop();
    if (from.cost > costs_[from.place]) continue;
    const unsigned open = exits[from.place];
    for (std::uint8_t step = 0; step < 8; ++step) {
      if (((open & allowed) >> step & 1U) == 0) continue;
      const bool diagonal = (layout_.corner_steps() >> step & 1U) != 0;
      const float cost =
          from.cost + tolls[from.place] * (diagonal ? float{diagonal_cost} : float{straight_cost});
      const std::uint32_t to = from.place + stride[open >> shifted_bit][step];
      if (cost >= costs_[to]) continue;
      costs_[to] = cost;
      steps_[to] = step;
      frontier.push({cost, to});
    }
  }
}

// The same where every cell costs 1, in rounds and with no heap. The cheapest cells of the
// frontier, to within one straight step, cannot improve each other, so a round settles them all.
// Walls and ties are too irregular for a processor to predict, so neither inner loop branches.
void FlowField::spread_evenly(std::span<const std::uint16_t> exits, unsigned allowed) {
  const auto stride = strides();
  const bool has_corners = layout_.corner_steps() != 0;
  const auto& onward = has_corners ? onward_table<true> : onward_table<false>;
  const std::array<float, 2> step_costs{straight_cost,
                                        has_corners ? float{diagonal_cost} : float{straight_cost}};
  float* const costs = costs_.data();
  std::uint8_t* const steps = steps_.data();
  costs[place(goal_)] = 0;
  steps[place(goal_)] = no_step;
  std::vector<std::uint32_t> frontier{static_cast<std::uint32_t>(place(goal_))};
  // Each is a place, then a bit for whether its cell is shifted, and then three for a step from it.
  std::vector<std::uint32_t> moves;
  std::size_t count = 1;
  for (double limit = straight_cost; count > 0; limit += straight_cost) {
    if (moves.size() <= 8 * count) {
      moves.resize(16 * count);
      frontier.resize(18 * count);
    }
    std::uint32_t* waiting = frontier.data();
    std::uint32_t* moves_end = moves.data();
    for (const std::uint32_t from : std::span(frontier).first(count)) {
      const unsigned settled = costs[from] < limit ? 1 : 0;
      *waiting = from;
      waiting += 1 - settled;
      const StepList list = step_lists[onward[steps[from]][exits[from] & allowed & (0U - settled)]];
      const std::uint32_t start = from << 4U | unsigned{exits[from]} >> shifted_bit << 3U;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < list.steps.size(); ++i) moves_end[i] = start | list.steps[i];
      moves_end += list.count;
    }
    for (const std::uint32_t move : std::span(moves.data(), moves_end)) {
      const std::uint32_t from = move >> 4U;
      const unsigned step = move & 7U;
      const std::uint32_t to = from + stride[move >> 3U & 1U][step];
      // No cost is negative, so their bits are in the same order as they are.
      const auto cost = std::bit_cast<std::uint32_t>(costs[from] + step_costs[step / 4]);
      const auto known = std::bit_cast<std::uint32_t>(costs[to]);
      // All ones if it is less. From a comparison, GCC makes a branch that doubles the time.
      const std::uint32_t better = 0U - ((cost - known) >> 31U);
      const unsigned old_step = steps[to];
      costs[to] = std::bit_cast<float>(known ^ ((known ^ cost) & better));
      steps[to] = static_cast<std::uint8_t>(old_step ^ ((old_step ^ step) & better));
      *waiting = to;
      waiting += known == std::bit_cast<std::uint32_t>(unreached) ? 1 : 0;
    }
    count = static_cast<std::size_t>(waiting - frontier.data());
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
