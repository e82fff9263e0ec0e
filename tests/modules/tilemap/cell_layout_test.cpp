#include <gtest/gtest.h>

#include <random>

#include "geometry/tile_pieces.hpp"
#include "modules/tilemap/flow_field.hpp"

namespace gmr {
namespace {

constexpr int grid_side = 12;

std::vector<Lattice> all_lattices() {
  std::vector<Lattice> all{{}, {Orientation::isometric}};
  for (const Orientation orientation : {Orientation::staggered, Orientation::hexagonal}) {
    for (int way = 0; way < 4; ++way) all.push_back({orientation, way >= 2, way % 2 == 1, 6});
  }
  return all;
}

std::unique_ptr<Tilemap> random_lattice_map(const Lattice& lattice, std::mt19937& random) {
  TileGrid grid;
  grid.columns = grid.rows = grid_side;
  grid.tile_width = 20;
  grid.tile_height = 14;
  grid.offset = {3, -5};
  grid.lattice = lattice;
  for (int i = 0; i < grid_side * grid_side; ++i)
    grid.cells.emplace_back(random() % 5 == 0 ? 0 : -1);
  auto map = std::make_unique<Tilemap>(std::move(grid), nullptr);
  map->define(0, std::make_shared<TileCollider>(false));
  return map;
}

TEST(CellLayout, APointIsInsideTheCellThatIsPickedForIt) {
  std::mt19937 random(1);
  for (const Lattice& lattice : all_lattices()) {
    const CellLayout layout(lattice, 20, 14, {3, -5});
    const std::vector<Vec2> outline = layout.outline();
    for (int round = 0; round < 500; ++round) {
      const Vec2 point{static_cast<int>(random() % 2000) / 7.0 - 140,
                       static_cast<int>(random() % 2000) / 7.0 - 140};
      const Vec2 within = point - layout.corner(layout.cell_at(point));
      for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i] * layout.box_size();
        const Vec2 b = outline[(i + 1) % outline.size()] * layout.box_size();
        ASSERT_GE((b - a).cross(within - a), -1e-9);
      }
    }
  }
}

TEST(CellLayout, OnlySolidCellsCollideAndEachIsFoundFromAnyPointInIt) {
  std::mt19937 random(2);
  for (const Lattice& lattice : all_lattices()) {
    const auto map = random_lattice_map(lattice, random);
    const CellLayout& layout = map->layout();
    for (int round = 0; round < 300; ++round) {
      const Vec2 point{static_cast<int>(random() % 400) - 150.37,
                       static_cast<int>(random() % 200) - 20.41};
      bool inside = false;
      geometry::each_tile_piece(
          *map, map->cells_to_local(1), {{point, point}, {}}, 1, [&](const auto& piece) {
            const auto& points = piece.convex.points;
            bool all = true;
            for (std::size_t i = 0; i < points.size(); ++i) {
              all &= (points[(i + 1) % points.size()] - points[i]).cross(point - points[i]) > 0;
            }
            inside |= all;
            return 1.0;
          });
      const CellPosition cell = layout.cell_at(point);
      ASSERT_EQ(inside, map->solid(cell.x, cell.y));
    }
  }
}

TEST(CellLayout, AnEvenFlowFieldSkipsNoStepThatMattersWhereverItsGoalIs) {
  std::mt19937 random(4);
  const CellCost even = [](CellPosition /*cell*/) { return 1.0F; };
  for (const Lattice& lattice : all_lattices()) {
    for (int goal = 0; goal < grid_side * grid_side; ++goal) {
      const auto map = random_lattice_map(lattice, random);
      const FlowField field(*map, {goal % grid_side, goal / grid_side}, goal % 5 != 0, {});
      const FlowField weighted(*map, field.goal(), goal % 5 != 0, even);
      for (int i = 0; i < grid_side * grid_side; ++i) {
        ASSERT_EQ(field.distance({i % grid_side, i / grid_side}),
                  weighted.distance({i % grid_side, i / grid_side}));
      }
    }
  }
}

// The three searches share no code but the layout, so each checks the others.
TEST(CellLayout, PathsAndFlowFieldsAgreeOnEveryLattice) {
  std::mt19937 random(3);
  const CellCost even = [](CellPosition /*cell*/) { return 1.0F; };
  for (const Lattice& lattice : all_lattices()) {
    for (const bool diagonal : {false, true}) {
      const auto map = random_lattice_map(lattice, random);
      const CellPosition goal{5, 6};
      map->fill({5, 6, 6, 7}, {});
      const FlowField field(*map, goal, diagonal, {});
      const FlowField weighted(*map, goal, diagonal, even);
      const auto cost_of = [&](CellPosition a, CellPosition b) {
        return map->layout().steps_between(a, b) == Vec2{1, 1} ? diagonal_cost : straight_cost;
      };
      for (int i = 0; i < grid_side * grid_side; ++i) {
        const CellPosition start{i % grid_side, i / grid_side};
        const auto path = find_path(*map, start, goal, {diagonal});
        ASSERT_EQ(field.distance(start), weighted.distance(start));
        ASSERT_EQ(path.empty(), !field.distance(start));
        if (path.empty()) continue;
        int by_path = 0;
        for (std::size_t n = 1; n < path.size(); ++n) by_path += cost_of(path[n - 1], path[n]);
        int by_field = 0;
        for (CellPosition at = start; at != goal; at = *field.next(at))
          by_field += cost_of(at, *field.next(at));
        ASSERT_EQ(by_path, by_field);
        ASSERT_NEAR(*field.distance(start) * straight_cost, by_path, 1e-6);
      }
    }
  }
}

}  // namespace
}  // namespace gmr
