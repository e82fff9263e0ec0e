#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/color.hpp"
#include "base/function_ref.hpp"

namespace gmr {

// What tags have made of a stretch of text.
struct TextLook {
  std::optional<Color> color;
  std::optional<double> size;
  bool bold = false;
  bool italic = false;
  bool wave = false;
  bool shake = false;
  // An index into the text's icons. The stretch is then one object replacement character.
  std::optional<std::uint32_t> icon;

  friend bool operator==(const TextLook&, const TextLook&) = default;
};

struct TextSpan {
  std::size_t end = 0;  // a byte of the text; it starts where the one before ends
  TextLook look;
};

struct Markup {
  std::string string;
  std::vector<TextSpan> spans;
  std::vector<std::string> icons;  // each name once
};

// Splits a source into its text and the looks of that. `value_of` gives the text for a `%{name}`,
// which is not read for tags. A tag that is left open lasts to the end. Throws for a bad tag.
Markup read_markup(std::string_view source, FunctionRef<std::string(std::string_view)> value_of);

}  // namespace gmr
