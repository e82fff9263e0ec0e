#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// Reads an orthogonal map of the Tiled editor. The map, its tilesets and its templates may each be
// XML or JSON.
LevelData read_tiled(Reading& reading, const Node& map);

}  // namespace gmr::maps
