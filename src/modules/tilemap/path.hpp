#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// Whole numbers make equal ways tie exactly. 99 / 70 is the root of two to one part in 20,000.
inline constexpr int straight_cost = 70;
inline constexpr int diagonal_cost = 99;

// What it costs to enter a cell that is not solid, from 0 up, or nothing if it is barred. It is
// asked at most once for each cell.
using CellCost = std::function<std::optional<float>(CellPosition)>;

struct PathOptions {
  bool diagonal = false;
  // With no way to the goal, go as near to it as can be.
  bool closest = false;
};

// A cheapest way over cells that are not solid, with both its ends, or no cells if there is none.
// A diagonal step never cuts the corner of a solid or barred cell. Time and memory follow the cells
// that are searched, and not the size of the map.
std::vector<CellPosition> find_path(const Tilemap& map, CellPosition from, CellPosition to,
                                    PathOptions options, const CellCost& cell_cost = {});

}  // namespace gmr
