#include "modules/ui/style.hpp"

#include <algorithm>

namespace gmr::ui {

Rect inset(const Rect& rect, const Insets& by, bool mirrored) {
  return {rect.x + (mirrored ? by.right : by.left), rect.y + by.top,
          std::max(0.0, rect.w - by.total().x), std::max(0.0, rect.h - by.total().y)};
}

Rect intersection(const Rect& a, const Rect& b) {
  const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
  const Vec2 high{std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())};
  if (!(low.x < high.x && low.y < high.y)) return {low.x, low.y, 0, 0};
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

double Style::whole(double length) const {
  constexpr double smallest_in_pixels = 6;
  return *size >= smallest_in_pixels ? std::ceil(length - 1e-6) : length;
}

void Style::trace(Tracer& tracer) const {
  tracer.mark(font);
  for (const Fill* fill : {&panel, &button, &field, &track, &knob, &tooltip}) {
    tracer.mark(fill->texture);
  }
  for (const auto* fill :
       {&background, &button_hover, &button_pressed, &button_disabled, &focus, &bar}) {
    if (*fill) tracer.mark((*fill)->texture);
  }
  tracer.mark(focus_sound);
  tracer.mark(press_sound);
  tracer.mark(change_sound);
}

// A 28th of the shorter side. Small screens get more than that, so that their text can be read.
double default_text_size(Vec2 screen) {
  constexpr double small_side = 180;
  constexpr double small_size = 11;
  const double side = std::min(screen.x, screen.y);
  if (side < small_side) return side * small_size / small_side;
  return std::round(std::max(side / 28, small_size + (side - small_side) / 40));
}

}  // namespace gmr::ui
