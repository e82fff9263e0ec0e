#include "modules/levels/read_levels.hpp"

#include <algorithm>

#include "modules/levels/ldtk.hpp"
#include "modules/levels/tiled.hpp"
#include "modules/levels/tiled_world.hpp"

namespace gmr::maps {
namespace {

using Entry = LevelPlace;

std::string stem_of(const std::string& path) {
  const std::string file = path.substr(path.rfind('/') + 1);
  return file.substr(0, file.rfind('.'));
}

bool is_ldtk(const Node& root) {
  if (root.is_xml()) return false;
  if (root["pxWid"]) root.refuse("this is one level of an LDtk project; load the .ldtk file");
  return root["levels"] || root["worlds"];
}

// A map that a world places twice gets a name and an id of its own each time.
std::vector<Entry> entries_of(const std::vector<WorldMap>& maps) {
  std::vector<Entry> entries;
  std::map<std::string, int> uses;
  for (const WorldMap& map : maps) {
    const int use = ++uses[stem_of(map.path)];
    const std::string suffix = use > 1 ? text("#", use) : "";
    entries.push_back({stem_of(map.path) + suffix, map.path + suffix, {}, 0, map.bounds});
  }
  return entries;
}

std::vector<Entry> entries_of(const Node& root) {
  if (!is_ldtk(root)) return {{stem_of(root.path()), root.path(), {}, 0, {}}};
  std::vector<Entry> entries;
  for (LdtkLevel& level : ldtk_levels(root)) entries.push_back(std::move(level.place));
  return entries;
}

std::vector<std::size_t> places_named(const std::vector<Entry>& entries,
                                      const std::vector<std::string>& wanted) {
  std::vector<std::string_view> names;
  std::map<std::string_view, std::size_t> known;
  for (const Entry& entry : entries) {
    known.try_emplace(entry.name, names.size());
    known.try_emplace(entry.id, names.size());
    names.push_back(entry.name);
  }
  std::vector<std::size_t> places;
  for (const std::string& name : wanted) {
    if (!known.contains(name)) fail_unknown("level", name, names);
    places.push_back(known.at(name));
  }
  return places;
}

std::vector<std::size_t> all_chosen(const Node& root, const std::vector<Entry>& entries,
                                    const Selection& selection) {
  if (const auto* place = std::get_if<std::int64_t>(&selection)) {
    if (*place >= 0 && *place < std::ssize(entries)) return {static_cast<std::size_t>(*place)};
    fail(Fault::argument, root.path(), " has no level ", *place, "; it has ", entries.size(),
         ", counted from 0");
  }
  const auto* filter = std::get_if<LevelFilter>(&selection);
  if (filter == nullptr)
    return places_named(entries, std::get<std::vector<std::string>>(selection));
  std::vector<std::size_t> places;
  std::vector<std::string_view> worlds;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    if (!entry.world.empty() && (worlds.empty() || worlds.back() != entry.world))
      worlds.push_back(entry.world);
    if (filter->world && *filter->world != entry.world) continue;
    if (filter->depth.value_or(entry.depth) == entry.depth) places.push_back(i);
  }
  if (filter->world && std::count(worlds.begin(), worlds.end(), *filter->world) == 0) {
    if (worlds.empty()) fail(Fault::argument, root.path(), " has no named worlds");
    fail_unknown("world", *filter->world, worlds);
  }
  return places;
}

}  // namespace

std::vector<LevelData> read_levels(Reading& reading, const std::string& path,
                                   const Selection& selection) {
  const Node root = reading.open(path);
  const bool is_world = is_tiled_world(root);
  const std::vector<WorldMap> maps = is_world ? world_maps(reading, root) : std::vector<WorldMap>{};
  const std::vector<Entry> entries = is_world ? entries_of(maps) : entries_of(root);
  const std::vector<std::size_t> wanted = all_chosen(root, entries, selection);

  std::vector<LevelData> levels;
  if (is_world) {
    for (const std::size_t place : wanted) {
      const Node map =
          Reading::blaming(root, [&] { return reading.open(Files::normalize(maps[place].path)); });
      reading.charge_for(root, map);
      levels.push_back(read_tiled(reading, map));
      levels.back().world_position = maps[place].bounds.position();
    }
  } else if (is_ldtk(root)) {
    levels = read_ldtk(reading, root, wanted);
  } else if (!wanted.empty()) {
    levels.push_back(read_tiled(reading, root));
  }
  const NeighborIndex neighbors(entries);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Entry& entry = entries[wanted[i]];
    LevelData& level = levels[i];
    level.name = entry.name;
    level.id = entry.id;
    level.world = entry.world;
    level.depth = entry.depth;
    level.neighbors = neighbors.of(wanted[i]);
    // Each also becomes a pair of Ruby strings.
    for (const Neighbor& it : level.neighbors) reading.charge(root, 256 + it.name.size());
  }
  return levels;
}

std::vector<std::string> level_names(Reading& reading, const std::string& path) {
  std::vector<std::string> names;
  const Node root = reading.open(path);
  for (Entry& entry :
       is_tiled_world(root) ? entries_of(world_maps(reading, root)) : entries_of(root))
    names.push_back(std::move(entry.name));
  return names;
}

}  // namespace gmr::maps
