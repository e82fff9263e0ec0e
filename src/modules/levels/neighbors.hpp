#pragma once

#include <cstdint>
#include <map>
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

// Finds a level's neighbours without a look at every other level. `places` must outlive it.
class NeighborIndex {
 public:
  explicit NeighborIndex(std::span<const LevelPlace> places);

  // The levels of its world that touch `places[index]` at its depth, or overlap it one depth away.
  // Each goes by its name, or by its id where an earlier level has taken that name.
  std::vector<Neighbor> of(std::size_t index) const;

 private:
  // A run of nodes is a tree: the middle one is its root, and the runs on each side are subtrees.
  struct Node {
    std::size_t place = 0;
    // Around the levels of the whole subtree.
    Vec2 low;
    Vec2 high;
  };

  void build(std::span<Node> tree) const;
  static void gather(std::span<const Node> tree, const Rect& bounds,
                     std::vector<std::size_t>& found);

  std::span<const LevelPlace> places_;
  std::map<std::pair<std::string_view, std::int64_t>, std::vector<Node>>
      trees_;  // by world and depth
  std::map<std::string_view, std::size_t> first_named_;
};

}  // namespace gmr::maps
