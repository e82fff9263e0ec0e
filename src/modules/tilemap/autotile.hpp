#pragma once

#include <functional>

#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// Which neighbours choose a tile: the four sides (16 tiles), or the corners between them too (47).
enum class AutotileRule : std::uint8_t { edges, blob };

struct Autotile {
  AutotileRule rule = AutotileRule::edges;
  std::int64_t first = 0;
  bool outside_filled = false;
  CellRange cells;
};

// Gives each filled cell the tile that joins it to its filled neighbours. Another cell is emptied
// if it holds one of the rule's tiles. `filled` is asked about every cell before any is changed.
void autotile(Tilemap& map, const Autotile& job, const std::function<bool(CellPosition)>& filled);

}  // namespace gmr
