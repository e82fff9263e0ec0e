#pragma once

#include <string>
#include <vector>

#include "modules/ui/brush.hpp"

namespace gmr {
class Text;
class TextLayout;
class TextPainter;
}  // namespace gmr

namespace gmr::ui {

// What a game gives for a text: a string, or a Text with a look of its own.
struct Words {
  std::string string;
  Text* text = nullptr;
};

// A widget's text, laid out. Offsets are bytes of the string.
class Caption {
 public:
  // Says whether its size may have changed.
  bool assign(TextPainter& painter, const Words& words, const Style& style);
  void clear();

  const std::string& string() const;
  bool empty() const { return string().empty(); }
  // Wrapped, if it is wider than `width`.
  Vec2 size(double width = HUGE_VAL) const;

  struct Look {
    Color color;
    std::optional<Color> shadow;
    // Where it goes in a wider rect: 0 is left, and 1 is right.
    double place = 0;
    // How many grapheme clusters are shown.
    std::size_t reveal = SIZE_MAX;
  };
  // Both centre it between the top and the bottom of the rect.
  void draw_wrapped(Graphics& graphics, const Brush& brush, const Rect& rect,
                    const Look& look) const;
  void draw_shrunk(Graphics& graphics, const Brush& brush, const Rect& rect,
                   const Look& look) const;

  // These are for one line of plain text, and measure from its left end.
  double caret_x(std::size_t offset) const;
  std::size_t offset_at(double x) const;
  std::vector<Rect> selection(std::size_t from, std::size_t to) const;

  void trace(Tracer& tracer) const;

 private:
  Text* text() const;
  std::shared_ptr<const TextLayout> within(double width, double place) const;
  void draw(Graphics& graphics, const Brush& brush, const TextLayout& layout, const Rect& rect,
            double scale, const Look& look) const;

  TextPainter* painter_ = nullptr;
  Ref<Managed> text_;
  Ref<Font> font_;
  double font_size_ = 0;
  std::shared_ptr<const TextLayout> layout_;
};

// The offset of each grapheme cluster of a text, and then its length.
std::vector<std::size_t> cluster_offsets(TextPainter& painter, std::string_view text);

}  // namespace gmr::ui
