#include "modules/text/overlay.hpp"

#include "modules/graphics/shapes.hpp"

namespace gmr {

void Overlay::begin_frame(const Screen& game) {
  screen_.set_window(game.window(), game.pixels());
  graphics_.reset();
}

void Overlay::fill(const Rect& rect, Color color) {
  shapes::rect(graphics_, graphics_.place(Vec2{}), rect, color);
}

Vec2 Overlay::write(std::string_view words, Vec2 at, double size, Color color,
                    const TextStyle& style) {
  painter_.draw(graphics_, graphics_.place(at), words, size, color, style);
  return measure(words, size, style);
}

Vec2 Overlay::measure(std::string_view words, double size, const TextStyle& style) {
  return painter_.measure(words, size, style);
}

}  // namespace gmr
