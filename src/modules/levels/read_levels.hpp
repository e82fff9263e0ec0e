#pragma once

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// Which levels of a file are wanted: all, or one by its place from 0 or by its name or id.
using Selection = std::variant<std::monostate, std::int64_t, std::string>;

// Reads a Tiled map, which is one level, or an LDtk project. `path` is normalized.
std::vector<LevelData> read_levels(Reading& reading, const std::string& path,
                                   const Selection& selection);
std::vector<std::string> level_names(Reading& reading, const std::string& path);

}  // namespace gmr::maps
