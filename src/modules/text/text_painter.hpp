#pragma once

#include "modules/graphics/graphics.hpp"
#include "modules/text/font.hpp"
#include "modules/text/glyph_atlas.hpp"
#include "modules/text/text_layout.hpp"

namespace gmr {

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
  Font* font = nullptr;  // null for the built-in one
  // Which point of each line is at x. With `wrap`, the lines are aligned in a box that starts at x.
  Align align = Align::left;
  std::optional<double> wrap;
};

// Draws text from glyphs that are rendered at the size that they have on the screen.
class TextPainter : public Traceable {
 public:
  explicit TextPainter(TextureStore& store) : atlas_(store) {}

  // `size` is the height of a line, and the placement's origin is at the top of the first.
  void draw(Graphics& graphics, const Placement& at, std::string_view text, double size,
            Color color, const TextStyle& style = {});
  Vec2 measure(std::string_view text, double size, const TextStyle& style = {});

  void trace(Tracer& tracer) const override;

  // Asked for what a font and its own fallbacks lack, before the built-in font is.
  std::vector<Ref<Font>> fallbacks;

 private:
  // Returns the face that sets the lines' spacing.
  const Typeface& lay_out(std::string_view text, double size, const TextStyle& style);

  GlyphAtlas atlas_;
  std::shared_ptr<Typeface> built_in_;
  std::vector<const std::shared_ptr<Typeface>*> faces_;
  TextLayout layout_;
};

}  // namespace gmr
