#include "modules/levels/properties.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

namespace gmr::maps {
namespace {

struct Convention {
  std::string_view word;
  std::string_view flag;
};

constexpr std::array<Convention, 9> conventions{{{"solid", "solid"},
                                                 {"wall", "solid"},
                                                 {"collision", "solid"},
                                                 {"platform", "platform"},
                                                 {"oneway", "platform"},
                                                 {"ladder", "ladder"},
                                                 {"water", "water"},
                                                 {"hazard", "hazard"},
                                                 {"slippery", "slippery"}}};

// In lower case, and with no separators.
std::string folded(std::string_view name) {
  std::string word;
  for (const char letter : name) {
    if (letter == '_' || letter == '-' || letter == ' ') continue;
    word += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return word;
}

// A plural does not count.
std::string_view flag_named_by(std::string_view name) {
  std::string word = folded(name);
  if (word.ends_with('s')) word.pop_back();
  for (const Convention& convention : conventions) {
    if (convention.word == word) return convention.flag;
  }
  return {};
}

Value* find(Properties& properties, std::string_view name) {
  const auto found = std::find_if(properties.begin(), properties.end(),
                                  [&](const Property& it) { return it.name == name; });
  return found != properties.end() ? &found->value : nullptr;
}

// Old maps have only strings for values, so "true" and "false" become what they say.
std::optional<bool> flag(Properties& properties, std::string_view name) {
  Value* value = find(properties, name);
  if (value == nullptr) return std::nullopt;
  const auto* word = std::get_if<std::string>(&value->content);
  if (word != nullptr && (*word == "true" || *word == "false")) value->content = *word == "true";
  if (const auto* number = std::get_if<std::int64_t>(&value->content)) return *number != 0;
  if (const auto* truth = std::get_if<bool>(&value->content)) return *truth;
  return std::nullopt;
}

// Gives "Solid" and "oneWay" the spellings that are asked for too.
void respell_flags(Properties& properties) {
  for (const char* name :
       {"solid", "platform", "one_way", "ladder", "water", "hazard", "slippery"}) {
    if (find(properties, name) != nullptr) continue;
    const auto other = std::find_if(properties.begin(), properties.end(), [&](const Property& it) {
      return std::holds_alternative<bool>(it.value.content) && folded(it.name) == folded(name);
    });
    if (other != properties.end()) properties.push_back({name, other->value});
  }
}

std::size_t weight_of(const Value& value) {
  std::size_t bytes = sizeof(Property);
  if (const auto* words = std::get_if<std::string>(&value.content)) bytes += words->size();
  if (const auto* members = std::get_if<Properties>(&value.content)) {
    bytes += maps::weight_of(*members);
  }
  if (const auto* items = std::get_if<std::vector<Value>>(&value.content)) {
    for (const Value& item : *items) bytes += weight_of(item);
  }
  return bytes;
}

}  // namespace

void merge(Properties& base, Properties overrides) {
  if (overrides.empty()) return;
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < base.size(); ++i) places[base[i].name] = i;
  for (Property& property : overrides) {
    const auto [place, is_new] = places.emplace(property.name, base.size());
    if (is_new) base.push_back({property.name, {}});
    if (!property.class_name.empty()) base[place->second].class_name = property.class_name;
    Value& value = base[place->second].value;
    auto* members = std::get_if<Properties>(&value.content);
    auto* new_members = std::get_if<Properties>(&property.value.content);
    if (members != nullptr && new_members != nullptr) {
      merge(*members, std::move(*new_members));
    } else {
      value = std::move(property.value);
    }
  }
}

std::size_t weight_of(const Properties& properties) {
  std::size_t bytes = 0;
  for (const Property& it : properties) bytes += it.name.size() + weight_of(it.value);
  return bytes;
}

Solidity apply_conventions(Properties& properties, std::string_view name) {
  const auto imply = [&](std::string_view implied) {
    if (implied.empty() || find(properties, implied) != nullptr) return;
    properties.push_back({std::string(implied), {true}});
  };
  respell_flags(properties);
  imply(flag_named_by(name));
  const bool one_way = flag(properties, "one_way") == true;
  if (one_way) imply("platform");

  bool passable = false;
  for (const char* kind : {"ladder", "water", "hazard"}) passable |= flag(properties, kind) == true;
  const std::optional<bool> solid = flag(properties, "solid");
  if (one_way || (flag(properties, "platform") == true && solid != true)) return Solidity::one_way;
  if (solid) return *solid ? Solidity::solid : Solidity::none;
  return passable ? Solidity::passable : Solidity::unsaid;
}

Solidity object_solidity(Properties properties, std::string_view type) {
  return apply_conventions(properties, flag_named_by(type) == "platform" ? "" : type);
}

bool names_a_solid_layer(std::string_view name) { return flag_named_by(name) == "solid"; }

}  // namespace gmr::maps
