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

// The cells whose costs are within one straight step of each other. None can improve another, so
// they are taken in any order.
struct Bucket {
  std::vector<Reached> cells;
  std::size_t count = 0;

  void make_room(std::size_t more) {
    if (cells.size() < count + more) cells.resize(2 * (count + more));
  }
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

// The same where every cell costs 1, with Dial's buckets for a heap. Walls and ties are too
// irregular for a processor to predict, so a step is tried without a branch.
void FlowField::spread_evenly(std::span<const std::uint16_t> exits, unsigned allowed) {
  const auto all_strides = strides();
  const bool has_corners = layout_.corner_steps() != 0;
  float* const costs = costs_.data();
  std::uint8_t* const steps = steps_.data();
  costs[place(goal_)] = 0;
  Bucket now{{{0, static_cast<std::uint32_t>(place(goal_))}}, 1};
  std::array<Bucket, 2> later;
  for (double limit = 2 * straight_cost; now.count + later[0].count > 0; limit += straight_cost) {
    for (Bucket& bucket : later) bucket.make_room(8 * now.count + 1);
    for (const Reached from : std::span(now.cells).first(now.count)) {
      if (from.cost > costs[from.place]) continue;
      const unsigned open = exits[from.place] & allowed;
      const auto& stride = all_strides[exits[from.place] >> shifted_bit];
      const auto try_steps = [&](unsigned first, float cost) {
        Bucket& bucket = later[cost >= limit ? 1 : 0];
        Reached* end = bucket.cells.data() + bucket.count;
#pragma GCC unroll 4
        for (unsigned step = first; step < first + 4; ++step) {
          // A step that is not open leads back to its own cell, which it cannot improve.
          const std::uint32_t to = from.place + (stride[step] & (0U - (open >> step & 1U)));
          const float known = costs[to];
          const unsigned better = cost < known ? 1 : 0;
          costs[to] = std::bit_cast<float>(
              std::min(std::bit_cast<std::uint32_t>(cost), std::bit_cast<std::uint32_t>(known)));
          steps[to] = static_cast<std::uint8_t>(steps[to] ^ ((steps[to] ^ step) & (0U - better)));
          *end = {cost, to};
          end += better;
        }
        bucket.count = static_cast<std::size_t>(end - bucket.cells.data());
      };
      try_steps(0, from.cost + straight_cost);
      if (allowed > 0x0F)
        try_steps(4, from.cost + (has_corners ? float{diagonal_cost} : float{straight_cost}));
    }
    now.count = 0;
    std::swap(now, later[0]);
    std::swap(later[0], later[1]);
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
