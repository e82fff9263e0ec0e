#pragma once

#include "modules/text/text_painter.hpp"

namespace gmr {

struct TextDef {
  Markup markup;  // with no spans for plain text
  std::vector<TextIcon> icons;
  double size = 20;
  TextStyle style;
  TextPaint paint;
  bool has_color = false;
};

// A game's `Text`: a string with its look, which is laid out again only when a font changes.
// Draw it with `painter.draw(graphics, at, *text.layout(painter), text.paint())`.
class Text final : public Managed {
 public:
  explicit Text(TextDef def);

  const TextDef& def() const { return def_; }
  // Without markup's tags.
  const std::string& string() const { return def_.markup.string; }
  const TextStyle& style() const { return def_.style; }
  const TextPaint& paint() const { return def_.paint; }
  // Whether the game chose paint().color. If not, a UI may use its theme's.
  bool has_color() const { return def_.has_color; }

  const std::shared_ptr<const TextLayout>& layout(TextPainter& painter);
  // The same text, wrapped at `width` instead of its own. The latest such layout is kept too.
  const std::shared_ptr<const TextLayout>& layout_within(TextPainter& painter, double width);

  void trace(Tracer& tracer) const override;
  std::size_t weight() const override;

 private:
  // Drops the layouts if an icon has changed its shape.
  void measure_icons();
  void refresh(std::shared_ptr<const TextLayout>& layout, TextPainter& painter,
               std::optional<double> wrap);

  TextDef def_;
  Ref<Font> font_;
  std::vector<double> icon_widths_;
  std::shared_ptr<const TextLayout> layout_;
  std::shared_ptr<const TextLayout> narrowed_;
  double narrowed_width_ = 0;
};

}  // namespace gmr
