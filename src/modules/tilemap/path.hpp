#pragma once

#include <vector>

#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// A shortest way over cells that are not solid, with both its ends, or no cells if there is none.
// A diagonal step never cuts the corner of a solid cell. Time and memory follow the cells that are
// searched, and not the size of the map.
std::vector<CellPosition> find_path(const Tilemap& map, CellPosition from, CellPosition to,
                                    bool diagonal);

}  // namespace gmr
