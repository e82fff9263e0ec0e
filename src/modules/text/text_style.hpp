#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "base/color.hpp"
#include "base/math/vec2.hpp"
#include "lifetime/managed.hpp"

namespace gmr {

class Font;
class Sprite;
class Texture;

// `start` is left, but for right-to-left paragraphs, which end at the right edge of the text's box.
enum class Align : std::uint8_t { left, center, right, start };

// With `automatic`, the first letter of each paragraph decides.
enum class TextDirection : std::uint8_t { automatic, ltr, rtl };

// What decides where a text's glyphs go.
struct TextStyle {
  Font* font = nullptr;  // null for the built-in one
  // Which point of each line is at x. With `wrap`, the lines are aligned in a box that starts at x.
  Align align = Align::start;
  std::optional<double> wrap;
  double line_spacing = 1;  // times the font's own
  TextDirection direction = TextDirection::automatic;
  bool reports_missing = true;  // glyphs, in the log
};

// A picture among the letters: one or the other.
struct TextIcon {
  Ref<Texture> texture;
  Ref<Sprite> sprite;
};

// How a text is drawn. None of it moves a glyph. Lengths are in the units of the text's size.
struct TextPaint {
  // Of text that markup has not coloured. Its alpha fades everything.
  Color color;
  double outline = 0;
  Color outline_color = black;
  std::optional<Vec2> shadow;
  Color shadow_color{0, 0, 0, 160};
  // How many clusters are shown.
  std::size_t reveal = std::numeric_limits<std::size_t>::max();
  std::span<const TextIcon> icons;
};

}  // namespace gmr
