#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/math/rect.hpp"

namespace gmr::maps {

struct Property;
struct Value;

// Named values, in the order of the file.
using Properties = std::vector<Property>;

// Names another object: by a number in Tiled, and by a text in LDtk.
struct ObjectId {
  std::variant<std::int64_t, std::string> id;
};

struct Value {
  std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, Vec2, Rect, ObjectId,
               std::vector<Value>, Properties>
      content;
};

struct Property {
  std::string name;
  Value value;
  std::string class_name{};  // if the value is the members of one of Tiled's classes
};

// Gives `base` the values of `overrides`. The members of a class are overridden one by one.
void merge(Properties& base, Properties overrides);
// About how many bytes a copy takes.
std::size_t weight_of(const Properties& properties);

// How a tile, an object or a layer collides, by the conventions in docs/guides/levels.md.
enum class Solidity : std::uint8_t {
  unsaid,
  passable,  // a ladder, water or a hazard: only a shape of its own makes it collide
  none,
  solid,
  one_way,
};

// Reads a solidity from properties and from a name, such as a class. It also spells them out as the
// flags that Tilemap asks for, so that a tile of the class "Ladder" gets `ladder: true`.
Solidity apply_conventions(Properties& properties, std::string_view name);
// The same for an object, whose class "Platform" does not count: a game makes those itself.
Solidity object_solidity(Properties properties, std::string_view type);
// Whether a layer of this name or class is solid throughout.
bool names_a_solid_layer(std::string_view name);

}  // namespace gmr::maps
