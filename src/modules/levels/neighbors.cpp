#include "modules/levels/neighbors.hpp"

#include <algorithm>
#include <array>

namespace gmr::maps {
namespace {

// For two levels of one world, at most one depth apart. Empty if they are not neighbours.
std::string_view side_of(const LevelPlace& other, const LevelPlace& level) {
  const Rect& a = level.bounds;
  const Rect& b = other.bounds;
  if (b.x > a.right() || b.right() < a.x || b.y > a.bottom() || b.bottom() < a.y) return {};
  if (other.depth != level.depth) {
    if (!a.overlaps(b)) return {};
    return other.depth > level.depth ? "above" : "below";
  }
  constexpr std::array<std::string_view, 9> sides{"north_west", "north",   "north_east",
                                                  "west",       "overlap", "east",
                                                  "south_west", "south",   "south_east"};
  const std::size_t column = b.right() == a.x ? 0 : (b.x == a.right() ? 2 : 1);
  const std::size_t row = b.bottom() == a.y ? 0 : (b.y == a.bottom() ? 2 : 1);
  return sides[row * 3 + column];
}

}  // namespace

NeighborIndex::NeighborIndex(std::span<const LevelPlace> places) : places_(places) {
  for (std::size_t i = 0; i < places.size(); ++i) {
    trees_[{places[i].world, places[i].depth}].push_back({i, {}, {}});
    first_named_.emplace(places[i].name, i);
  }
  for (auto& [key, tree] : trees_) build(tree);
}

void NeighborIndex::build(std::span<Node> tree) const {
  if (tree.empty()) return;
  Vec2 low{HUGE_VAL, HUGE_VAL};
  Vec2 high{-HUGE_VAL, -HUGE_VAL};
  for (const Node& node : tree) {
    const Rect& box = places_[node.place].bounds;
    low = {std::min(low.x, box.x), std::min(low.y, box.y)};
    high = {std::max(high.x, box.right()), std::max(high.y, box.bottom())};
  }
  const auto along = [&, wide = high.x - low.x > high.y - low.y](const Node& node) {
    const Vec2 center = places_[node.place].bounds.center();
    return wide ? center.x : center.y;
  };
  const std::size_t middle = tree.size() / 2;
  std::nth_element(tree.begin(), tree.begin() + std::ssize(tree) / 2, tree.end(),
                   [&](const Node& a, const Node& b) { return along(a) < along(b); });
  tree[middle].low = low;
  tree[middle].high = high;
  build(tree.first(middle));
  build(tree.subspan(middle + 1));
}

// Adds every level that touches `bounds`, and some that do not.
void NeighborIndex::gather(std::span<const Node> tree, const Rect& bounds,
                           std::vector<std::size_t>& found) {
  if (tree.empty()) return;
  const std::size_t middle = tree.size() / 2;
  const auto& [place, low, high] = tree[middle];
  if (low.x > bounds.right() || high.x < bounds.x || low.y > bounds.bottom() || high.y < bounds.y)
    return;
  found.push_back(place);
  gather(tree.first(middle), bounds, found);
  gather(tree.subspan(middle + 1), bounds, found);
}

std::vector<Neighbor> NeighborIndex::of(std::size_t index) const {
  const LevelPlace& level = places_[index];
  std::vector<std::size_t> found;
  for (const std::int64_t step : {-1, 0, 1}) {
    const auto tree = trees_.find({level.world, level.depth + step});
    if (tree != trees_.end()) gather(tree->second, level.bounds, found);
  }
  std::sort(found.begin(), found.end());
  std::vector<Neighbor> neighbors;
  for (const std::size_t i : found) {
    const LevelPlace& other = places_[i];
    const std::string_view side = i == index ? "" : side_of(other, level);
    if (side.empty()) continue;
    neighbors.push_back({first_named_.at(other.name) == i ? other.name : other.id, side});
  }
  return neighbors;
}

}  // namespace gmr::maps
