#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// The terrain sets of a tileset whose tiles count from `first`. One that cannot be read is left out
// with a warning.
std::vector<TerrainSet> read_terrain_sets(Reading& reading, const Node& tileset, int first);

}  // namespace gmr::maps
