#include "modules/ui/caption.hpp"

#include <algorithm>
#include <utility>

#include "modules/text/text.hpp"

namespace gmr::ui {
namespace {

// A rect that was measured for a text has been through floats since.
constexpr double slack = 0.01;

Align align_for(double place) {
  return place == 0 ? Align::left : place == 1 ? Align::right : Align::center;
}

}  // namespace

Text* Caption::text() const { return static_cast<Text*>(text_.get()); }

const std::string& Caption::string() const {
  static const std::string nothing;
  return layout_ != nullptr ? layout_->string() : nothing;
}

bool Caption::assign(TextPainter& painter, const Words& words, const Style& style) {
  const bool is_known = words.text == nullptr && text_ == nullptr && layout_ != nullptr &&
                        words.string == string() && font_size_ == *style.size &&
                        layout_->faces() == painter.faces_of(style.font);
  font_ = style.font;
  if (is_known) return false;
  auto layout = words.text != nullptr ? words.text->layout(painter)
                                      : painter.lay_out(words.string, *style.size, {.font = font_});
  painter_ = &painter;
  text_ = words.text;
  font_size_ = *style.size;
  return std::exchange(layout_, layout) != layout;
}

void Caption::clear() {
  if (layout_ != nullptr) *this = {};
}

std::shared_ptr<const TextLayout> Caption::within(double width, double place) const {
  const bool fits = layout_->size().x <= width + slack;
  if (text() != nullptr) return fits ? layout_ : text()->layout_within(*painter_, width + slack);
  if (fits && layout_->lines().size() == 1) return layout_;
  const auto wrap = fits ? std::nullopt : std::optional(width + slack);
  return painter_->lay_out(string(), font_size_, {font_, align_for(place), wrap});
}

Vec2 Caption::size(double width) const {
  if (layout_ == nullptr) return {};
  return layout_->size().x <= width + slack ? layout_->size() : within(width, 0)->size();
}

void Caption::draw(Graphics& graphics, const Brush& brush, const TextLayout& layout,
                   const Rect& rect, double scale, const Look& look) const {
  double left = HUGE_VAL;
  for (const TextLayout::Line& line : layout.lines()) left = std::min(left, line.box.x);
  const Vec2 spare = rect.size() - layout.size() * scale;
  // It is measured from the rect's own pixel, so that equal widgets have their texts in one place.
  const double x =
      std::round((spare.x * look.place - left * scale) / brush.pixel()) * brush.pixel();
  const Placement at =
      brush.at(rect.position()) * Affine::placing({x, spare.y / 2}, {1, 0}, {scale, scale});

  TextPaint paint = text() != nullptr ? text()->paint() : TextPaint{};
  if (text() == nullptr || !text()->has_color()) paint.color = look.color;
  paint.color = brush.faded(paint.color);
  paint.reveal = look.reveal;
  if (look.shadow && !paint.shadow) {
    paint.shadow = Vec2{0, std::max(brush.pixel(), font_size_ / 14)};
    paint.shadow_color = *look.shadow;
  }
  painter_->draw(graphics, at, layout, paint);
}

void Caption::draw_wrapped(Graphics& graphics, const Brush& brush, const Rect& rect,
                           const Look& look) const {
  if (!empty()) draw(graphics, brush, *within(rect.w, look.place), rect, 1, look);
}

void Caption::draw_shrunk(Graphics& graphics, const Brush& brush, const Rect& rect,
                          const Look& look) const {
  const Vec2 whole = size();
  if (whole.x <= 0 || whole.y <= 0) return;
  const double scale = std::min({1.0, (rect.w + slack) / whole.x, (rect.h + slack) / whole.y});
  draw(graphics, brush, *within(HUGE_VAL, look.place), rect, scale, look);
}

double Caption::caret_x(std::size_t offset) const {
  return layout_ != nullptr ? layout_->caret(layout_->index_of(offset)).x : 0;
}

std::size_t Caption::offset_at(double x) const {
  return layout_ != nullptr ? layout_->offset_of(layout_->index_at({x, 0})) : 0;
}

std::vector<Rect> Caption::selection(std::size_t from, std::size_t to) const {
  if (layout_ == nullptr) return {};
  return layout_->selection(layout_->index_of(from), layout_->index_of(to));
}

void Caption::trace(Tracer& tracer) const {
  tracer.mark(text_);
  tracer.mark(font_);
}

std::vector<std::size_t> cluster_offsets(TextPainter& painter, std::string_view text) {
  const auto layout = painter.lay_out(text, 1, {.reports_missing = false});
  std::vector<std::size_t> offsets;
  for (std::size_t i = 0; i <= layout->length(); ++i) offsets.push_back(layout->offset_of(i));
  return offsets;
}

}  // namespace gmr::ui
