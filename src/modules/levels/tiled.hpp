#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// Reads a map of the Tiled editor. The map, its tilesets and its templates may each be
// XML or JSON.
LevelData read_tiled(Reading& reading, const Node& map);
// The pixels that its width and height cover, without reading its layers.
Vec2 tiled_map_size(const Node& map);

}  // namespace gmr::maps
