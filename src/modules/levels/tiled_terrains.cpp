#include "modules/levels/tiled_terrains.hpp"

#include <algorithm>

namespace gmr::maps {
namespace {

std::vector<int> read_wang_id(const Node& id, std::size_t terrains) {
  std::vector<double> numbers;
  if (id.is_array()) {
    for (const Node& it : id.children()) numbers.push_back(it.real());
  } else {
    for (std::string_view rest = id.text(); !rest.empty() && numbers.size() <= 8;) {
      const std::string_view word = rest.substr(0, rest.find(','));
      numbers.push_back(parse_number(word).value_or(-1));
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    }
  }
  const auto known = [&](double it) { return it >= 0 && it <= static_cast<double>(terrains); };
  if (numbers.size() != 8 || !std::all_of(numbers.begin(), numbers.end(), known)) {
    id.refuse("\"wangid\" should be eight of its set's terrains, as since Tiled 1.5");
  }
  return {numbers.begin(), numbers.end()};
}

// The flips, as Cell numbers them, in which the tileset lets its tiles be painted.
std::vector<int> allowed_flips(const Node& allowed) {
  const bool across = allowed["hflip"].flag(false);
  const bool down = allowed["vflip"].flag(false);
  if (allowed["rotate"].flag(false)) {
    return across || down ? std::vector{0, 1, 2, 3, 4, 5, 6, 7} : std::vector{0, 3, 5, 6};
  }
  if (across && down) return {0, 2, 4, 6};
  return across || down ? std::vector{0, across ? 4 : 2} : std::vector{0};
}

TerrainSet read_set(const Node& node, int first, const std::map<int, double>& chances) {
  TerrainSet set;
  set.name = node["name"].text("");
  for (const Node& color : node.list("wangcolor", "colors")) {
    set.terrains.emplace_back(color["name"].text(""));
  }
  for (const Node& tile : node.list("wangtile", "wangtiles")) {
    const int id = tile["tileid"].integer();
    if (id < 0 || id > Cell::max_index - first)
      tile.refuse("a terrain's tile is not in its tileset");
    const auto chance = chances.find(id);
    set.tiles.push_back({first + id, read_wang_id(tile["wangid"], set.terrains.size()),
                         chance != chances.end() ? chance->second : 1});
  }
  return set;
}

}  // namespace

std::vector<TerrainSet> read_terrain_sets(Reading& reading, const Node& tileset, int first) {
  std::vector<TerrainSet> sets;
  try {
    const std::vector<Node> nodes = tileset["wangsets"].children();
    if (nodes.empty()) return sets;
    std::map<int, double> chances;
    for (const Node& tile : tileset.list("tile", "tiles")) {
      if (tile["probability"])
        chances[tile["id"].integer()] = std::max(0.0, tile["probability"].number());
    }
    const std::vector<int> flips = allowed_flips(tileset["transformations"]);
    for (const Node& node : nodes) {
      sets.push_back(read_set(node, first, chances));
      sets.back().flips = flips;
    }
  } catch (const Error& error) {
    reading.warn(tileset, text("terrain sets are left out, because of ", error.what()));
  }
  return sets;
}

}  // namespace gmr::maps
