#pragma once

#include <string>
#include <string_view>

#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// A map of 8-pixel cells, in which "#" is tile 0, a solid box.
inline std::unique_ptr<Tilemap> map_of(const std::vector<std::string_view>& rows) {
  TileGrid grid;
  grid.columns = static_cast<int>(rows.front().size());
  grid.rows = static_cast<int>(rows.size());
  grid.tile_width = grid.tile_height = 8;
  for (const std::string_view row : rows) {
    for (const char letter : row) grid.cells.emplace_back(letter == '#' ? 0 : -1);
  }
  auto map = std::make_unique<Tilemap>(std::move(grid), nullptr);
  map->define(0, std::make_shared<TileCollider>(false));
  return map;
}

inline void put(Tilemap& map, int x, int y, Cell cell) { map.fill({x, y, x + 1, y + 1}, cell); }

// A square map in which about one cell in `one_in` is solid.
template <class Random>
std::unique_ptr<Tilemap> random_map(Random& random, int side, unsigned one_in) {
  const std::string row(static_cast<std::size_t>(side), '.');
  auto map = map_of(std::vector<std::string_view>(row.size(), row));
  for (int i = 0; i < side * side; ++i) {
    if (random() % one_in == 0) put(*map, i % side, i / side, Cell(0));
  }
  return map;
}

}  // namespace gmr
