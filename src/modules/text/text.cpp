#include "modules/text/text.hpp"

#include "modules/graphics/sprite.hpp"

namespace gmr {

Text::Text(TextDef def)
    : def_(std::move(def)), font_(def_.style.font), icon_widths_(def_.icons.size()) {
  def_.paint.icons = def_.icons;
}

const std::shared_ptr<const TextLayout>& Text::layout(TextPainter& painter) {
  refresh(layout_, painter, def_.style.wrap);
  return layout_;
}

const std::shared_ptr<const TextLayout>& Text::layout_within(TextPainter& painter, double width) {
  if (width != narrowed_width_) narrowed_.reset();
  narrowed_width_ = width;
  refresh(narrowed_, painter, width);
  return narrowed_;
}

void Text::refresh(std::shared_ptr<const TextLayout>& layout, TextPainter& painter,
                   std::optional<double> wrap) {
  measure_icons();
  if (layout != nullptr && layout->faces() == painter.faces_of(font_)) return;
  TextSource source{string(), def_.size, def_.style, def_.markup.spans, icon_widths_};
  source.style.wrap = wrap;
  layout = painter.typeset(source);
}

void Text::measure_icons() {
  for (std::size_t i = 0; i < icon_widths_.size(); ++i) {
    const TextIcon& icon = def_.icons[i];
    const Vec2 size = icon.sprite != nullptr ? icon.sprite->size() : icon.texture->size().vec();
    const double width = size.y > 0 ? size.x / size.y : 0;
    if (width == icon_widths_[i]) continue;
    icon_widths_[i] = width;
    layout_.reset();
    narrowed_.reset();
  }
}

void Text::trace(Tracer& tracer) const {
  tracer.mark(font_);
  for (const TextIcon& icon : def_.icons) {
    tracer.mark(icon.texture);
    tracer.mark(icon.sprite);
  }
}

std::size_t Text::weight() const {
  constexpr std::size_t layout_bytes_per_byte = 50;
  return sizeof(Text) + sizeof(TextLayout) + string().size() * layout_bytes_per_byte;
}

}  // namespace gmr
