#pragma once

#include <span>

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// A level as its project lists it. Its layers may be in a file of their own.
struct LdtkLevel {
  Node node;
  LevelPlace place;
};

// Those of all the project's worlds.
std::vector<LdtkLevel> ldtk_levels(const Node& project);
// `wanted` are places in that list.
std::vector<LevelData> read_ldtk(Reading& reading, const Node& project,
                                 std::span<const std::size_t> wanted);

}  // namespace gmr::maps
