#include "modules/text/overlay.hpp"

#include "modules/graphics/shapes.hpp"

namespace gmr {
namespace {

// The panels show the log and errors, so they must add to neither.
std::shared_ptr<const TextLayout> lay_out(TextPainter& painter, std::string_view words, double size,
                                          TextStyle style) {
  style.reports_missing = false;
  style.direction = TextDirection::ltr;
  return painter.lay_out(words.substr(0, TextLayout::most_bytes), size, style);
}

}  // namespace

void Overlay::begin_frame(const Screen& game) {
  screen_.set_window(game.window(), game.pixels());
  graphics_.reset();
}

void Overlay::fill(const Rect& rect, Color color) {
  shapes::rect(graphics_, graphics_.place(Vec2{}), rect, color);
}

Vec2 Overlay::write(std::string_view words, Vec2 at, double size, Color color,
                    const TextStyle& style) {
  const auto layout = lay_out(painter_, words, size, style);
  painter_.draw(graphics_, graphics_.place(at), *layout, {.color = color});
  return layout->size();
}

Vec2 Overlay::measure(std::string_view words, double size, const TextStyle& style) {
  return lay_out(painter_, words, size, style)->size();
}

}  // namespace gmr
