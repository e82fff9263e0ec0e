#include "modules/levels/tiled_world.hpp"

#include <oniguruma.h>

#include "modules/levels/tiled.hpp"

namespace gmr::maps {
namespace {

constexpr std::size_t max_maps = 10'000;
constexpr std::size_t max_patterns = 64;

// A regular expression whose two groups capture a map's column and row from its file's name.
class NamePattern {
 public:
  explicit NamePattern(const Node& source) : source_(source) {
    OnigEncoding encoding = ONIG_ENCODING_UTF8;
    onig_initialize(&encoding, 1);
    const std::string_view pattern = source.text();
    OnigRegex made = nullptr;
    OnigErrorInfo details{};
    const int status = onig_new(&made, bytes(pattern), bytes(pattern) + pattern.size(),
                                ONIG_OPTION_CAPTURE_GROUP, encoding, ONIG_SYNTAX_RUBY, &details);
    regex_.reset(made);
    if (status != ONIG_NORMAL || onig_number_of_captures(made) != 2) {
      source.refuse("\"", pattern.substr(0, 60),
                    "\" should be a regular expression with two groups");
    }
  }

  std::optional<Vec2> match(std::string_view name) const {
    constexpr unsigned long max_retries = 100'000;
    const std::unique_ptr<OnigRegion, void (*)(OnigRegion*)> groups(
        onig_region_new(), [](OnigRegion* it) { onig_region_free(it, 1); });
    const std::unique_ptr<OnigMatchParam, void (*)(OnigMatchParam*)> limits(onig_new_match_param(),
                                                                            &onig_free_match_param);
    if (groups == nullptr || limits == nullptr) throw std::bad_alloc();
    onig_set_retry_limit_in_search_of_match_param(limits.get(), max_retries);
    const OnigUChar* start = bytes(name);
    const OnigUChar* end = start + name.size();
    const int found = onig_search_with_param(regex_.get(), start, end, start, end, groups.get(),
                                             ONIG_OPTION_NONE, limits.get());
    if (found == ONIG_MISMATCH) return std::nullopt;
    if (found < 0) source_.refuse("the pattern is past the limit of ", max_retries, " tries");
    const auto number = [&](int group) {
      if (groups->beg[group] < 0) return 0.0;
      const double value = parse_number(name.substr(static_cast<std::size_t>(groups->beg[group]),
                                                    static_cast<std::size_t>(groups->end[group] -
                                                                             groups->beg[group])))
                               .value_or(0);
      return std::abs(value) <= largest_length ? value : 0;
    };
    return Vec2{number(1), number(2)};
  }

 private:
  static const OnigUChar* bytes(std::string_view text) {
    return reinterpret_cast<const OnigUChar*>(text.data());
  }

  Node source_;
  std::unique_ptr<OnigRegexType, void (*)(OnigRegex)> regex_{nullptr, &onig_free};
};

WorldMap listed_map(Reading& reading, const Node& node) {
  WorldMap map{node["fileName"].file_value(),
               {node["x"].number(0), node["y"].number(0), node["width"].number(0),
                node["height"].number(0)}};
  if (map.bounds.w > 0 && map.bounds.h > 0) return map;
  try {
    const Vec2 size = tiled_map_size(reading.open(map.path));
    map.bounds = {map.bounds.x, map.bounds.y, size.x, size.y};
  } catch (const Error&) {
    // It is reported if that map is loaded, and must not stop the others.
  }
  return map;
}

}  // namespace

bool is_tiled_world(const Node& root) {
  return !root.is_xml() && !root["layers"] &&
         (root["maps"].is_array() || root["patterns"].is_array() ||
          root.path().ends_with(".world"));
}

std::vector<WorldMap> world_maps(Reading& reading, const Node& world) {
  std::vector<WorldMap> maps;
  const auto add = [&](WorldMap map) {
    if (maps.size() == max_maps) world.refuse("it has more maps than the limit of ", max_maps);
    maps.push_back(std::move(map));
  };
  for (const Node& node : world["maps"].children()) add(listed_map(reading, node));

  const std::vector<Node> patterns = world["patterns"].children();
  if (patterns.empty()) return maps;
  if (patterns.size() > max_patterns)
    world.refuse("it has more patterns than the limit of ", max_patterns);
  const std::string folder = Files::beside(world.path(), ".");
  const std::vector<std::string> names = reading.list(folder);
  for (const Node& node : patterns) {
    const NamePattern pattern(node["regexp"]);
    const Vec2 step{node["multiplierX"].number(1), node["multiplierY"].number(1)};
    const Vec2 offset{node["offsetX"].number(0), node["offsetY"].number(0)};
    for (const std::string& name : names) {
      const std::optional<Vec2> place = pattern.match(name);
      if (!place) continue;
      const Vec2 corner = *place * step + offset;
      add({folder.empty() ? name : text(folder, "/", name),
           {corner.x, corner.y, node["mapWidth"].number(std::abs(step.x)),
            node["mapHeight"].number(std::abs(step.y))}});
    }
  }
  return maps;
}

}  // namespace gmr::maps
