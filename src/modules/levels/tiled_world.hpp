#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// One map of a .world file.
struct WorldMap {
  std::string path;
  Rect bounds;  // in the world's pixels
};

bool is_tiled_world(const Node& root);
// The maps that it lists, and then those of its folder that match its patterns.
std::vector<WorldMap> world_maps(Reading& reading, const Node& world);

}  // namespace gmr::maps
