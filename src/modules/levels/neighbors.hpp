#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/math/rect.hpp"

namespace gmr::maps {

// Where a level lies among those of its file.
struct LevelPlace {
  std::string name;
  std::string id;
  std::string world;  // empty if the file has only one
  int depth = 0;
  Rect bounds;  // in the world's pixels
};

struct Neighbor {
  std::string name;
  // A compass point such as "north" or "south_west", or "above", "below" or "overlap".
  std::string_view side;
};

// The levels of its world that touch `places[index]` at its depth, or overlap it one depth away.
// Each goes by its name, or by its id where an earlier level has taken that name.
std::vector<Neighbor> neighbors_of(std::span<const LevelPlace> places, std::size_t index);

}  // namespace gmr::maps
