#include "modules/tilemap/path.hpp"

#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "maps.hpp"

namespace gmr {
namespace {

constexpr int side = 12;
constexpr double unreachable = 1e9;

double step_cost(const Tilemap& map, CellPosition a, CellPosition b, bool diagonal) {
  const int dx = std::abs(a.x - b.x);
  const int dy = std::abs(a.y - b.y);
  if (std::max(dx, dy) != 1 || (dx + dy == 2 && !diagonal)) return unreachable;
  const bool blocked =
      !map.contains(b.x, b.y) || map.solid(b.x, b.y) || map.solid(a.x, b.y) || map.solid(b.x, a.y);
  return blocked ? unreachable : std::sqrt(dx + dy);
}

// From the first cell to the last, by relaxing every step until nothing improves.
double shortest(const Tilemap& map, bool diagonal) {
  std::vector<double> costs(side * side, unreachable);
  if (!map.solid(0, 0)) costs[0] = 0;
  for (bool improved = true; std::exchange(improved, false);) {
    for (int i = 0; i < side * side * 9; ++i) {
      const CellPosition a{i / 9 % side, i / 9 / side};
      const CellPosition b{a.x + i % 3 - 1, a.y + i % 9 / 3 - 1};
      const double cost = costs[i / 9] + step_cost(map, a, b, diagonal);
      if (cost >= unreachable || cost >= costs[b.y * side + b.x] - 1e-9) continue;
      costs[b.y * side + b.x] = cost;
      improved = true;
    }
  }
  return costs.back();
}

TEST(Path, IsAsShortAsAnExhaustiveSearchFinds) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    const bool diagonal = round % 2 == 1;
    const auto map = random_map(random, side, 4);
    const auto path = find_path(*map, {0, 0}, {side - 1, side - 1}, {diagonal});
    double cost = path.empty() ? unreachable : 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
      cost += step_cost(*map, path[i - 1], path[i], diagonal);
    }
    ASSERT_NEAR(cost, shortest(*map, diagonal), 1e-6) << round;
  }
}

}  // namespace
}  // namespace gmr
