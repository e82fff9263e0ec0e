#pragma once

#include <span>

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// A level as its project lists it. Its layers may be in a file of their own.
struct LdtkLevel {
  Node node;
  Vec2 world_position;
};

// Those of all the project's worlds.
std::vector<LdtkLevel> ldtk_levels(const Node& project);
std::vector<LevelData> read_ldtk(Reading& reading, const Node& project,
                                 std::span<const LdtkLevel> levels);

}  // namespace gmr::maps
