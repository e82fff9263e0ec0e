#include "modules/levels/neighbors.hpp"

#include <array>
#include <map>

namespace gmr::maps {
namespace {

// Empty if the two are not neighbours.
std::string_view side_of(const LevelPlace& other, const LevelPlace& level) {
  const Rect& a = level.bounds;
  const Rect& b = other.bounds;
  if (b.x > a.right() || b.right() < a.x || b.y > a.bottom() || b.bottom() < a.y) return {};
  if (other.world != level.world) return {};
  if (other.depth != level.depth) {
    if (!a.overlaps(b)) return {};
    if (other.depth == level.depth + 1) return "above";
    return other.depth == level.depth - 1 ? "below" : "";
  }
  constexpr std::array<std::string_view, 9> sides{"north_west", "north",   "north_east",
                                                  "west",       "overlap", "east",
                                                  "south_west", "south",   "south_east"};
  const std::size_t column = b.right() == a.x ? 0 : (b.x == a.right() ? 2 : 1);
  const std::size_t row = b.bottom() == a.y ? 0 : (b.y == a.bottom() ? 2 : 1);
  return sides[row * 3 + column];
}

}  // namespace

std::vector<Neighbor> neighbors_of(std::span<const LevelPlace> places, std::size_t index) {
  std::vector<Neighbor> neighbors;
  // A name is unique within a world, so only those of other worlds can take it.
  std::map<std::string_view, std::size_t> by_name;
  std::vector<const LevelPlace*> found;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::string_view side = i == index ? "" : side_of(places[i], places[index]);
    if (side.empty()) continue;
    by_name[places[i].name] = found.size();
    found.push_back(&places[i]);
    neighbors.push_back({places[i].name, side});
  }
  for (const LevelPlace& earlier : places) {
    if (earlier.world == places[index].world) break;
    const auto taken = by_name.find(earlier.name);
    if (taken != by_name.end()) neighbors[taken->second].name = found[taken->second]->id;
  }
  return neighbors;
}

}  // namespace gmr::maps
