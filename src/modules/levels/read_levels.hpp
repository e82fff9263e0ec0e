#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// All the levels of a file, or those at one depth or in one world.
struct LevelFilter {
  std::optional<int> depth;
  std::optional<std::string> world;
};

// Which levels of a file are wanted: by a filter, by a place from 0, or by names or ids.
using Selection = std::variant<LevelFilter, std::int64_t, std::vector<std::string>>;

// Reads a Tiled map, which is one level, a Tiled world or an LDtk project. `path` is normalized.
std::vector<LevelData> read_levels(Reading& reading, const std::string& path,
                                   const Selection& selection);
std::vector<std::string> level_names(Reading& reading, const std::string& path);

}  // namespace gmr::maps
