#include "modules/levels/read_levels.hpp"

#include "modules/levels/ldtk.hpp"
#include "modules/levels/tiled.hpp"

namespace gmr::maps {
namespace {

struct Entry {
  std::string name;
  std::string id;
};

std::string stem_of(const std::string& path) {
  const std::string file = path.substr(path.rfind('/') + 1);
  return file.substr(0, file.rfind('.'));
}

bool is_ldtk(const Node& root) {
  if (root.is_xml()) return false;
  if (root["pxWid"]) root.refuse("this is one level of an LDtk project; load the .ldtk file");
  return root["levels"] || root["worlds"];
}

std::vector<Entry> entries_of(const Node& root) {
  if (!is_ldtk(root)) return {{stem_of(root.path()), root.path()}};
  std::vector<Entry> entries;
  for (const LdtkLevel& level : ldtk_levels(root)) {
    entries.push_back({std::string(level.node["identifier"].text()),
                       std::string(level.node["iid"].text(level.node["identifier"].text()))});
  }
  return entries;
}

std::size_t chosen(const Node& root, const std::vector<Entry>& entries,
                   const Selection& selection) {
  if (const auto* place = std::get_if<std::int64_t>(&selection)) {
    if (*place >= 0 && *place < std::ssize(entries)) return static_cast<std::size_t>(*place);
    fail(Fault::argument, root.path(), " has no level ", *place, "; it has ", entries.size(),
         ", counted from 0");
  }
  const auto& name = std::get<std::string>(selection);
  std::vector<std::string_view> names;
  for (const Entry& entry : entries) {
    if (entry.name == name || entry.id == name) return names.size();
    names.push_back(entry.name);
  }
  fail_unknown("level", name, names);
}

}  // namespace

std::vector<LevelData> read_levels(Reading& reading, const std::string& path,
                                   const Selection& selection) {
  const Node root = reading.open(path);
  const std::vector<Entry> entries = entries_of(root);
  const bool all = std::holds_alternative<std::monostate>(selection);
  const std::size_t first = all ? 0 : chosen(root, entries, selection);
  const std::size_t count = all ? entries.size() : 1;

  std::vector<LevelData> levels;
  if (is_ldtk(root)) {
    const std::vector<LdtkLevel> listed = ldtk_levels(root);
    levels = read_ldtk(reading, root, std::span(listed).subspan(first, count));
  } else {
    levels.push_back(read_tiled(reading, root));
  }
  for (std::size_t i = 0; i < count; ++i) {
    levels[i].name = entries[first + i].name;
    levels[i].id = entries[first + i].id;
  }
  return levels;
}

std::vector<std::string> level_names(Reading& reading, const std::string& path) {
  std::vector<std::string> names;
  for (Entry& entry : entries_of(reading.open(path))) names.push_back(std::move(entry.name));
  return names;
}

}  // namespace gmr::maps
