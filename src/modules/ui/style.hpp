#pragma once

#include <optional>

#include "modules/graphics/effects/patterns.hpp"
#include "modules/text/font.hpp"

namespace gmr::ui {

// Room at the four sides of a rect. In a mirrored layout `left` is on the right.
struct Insets {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  friend constexpr bool operator==(const Insets&, const Insets&) = default;
  constexpr Vec2 total() const { return {left + right, top + bottom}; }
};

// The result has no negative side.
Rect inset(const Rect& rect, const Insets& by, bool mirrored = false);
inline Rect inset(const Rect& rect, double by) { return inset(rect, {by, by, by, by}); }
// It has no size if they do not meet.
Rect intersection(const Rect& a, const Rect& b);

// What a box is painted with: a colour, or a nine-slice that the colour tints.
struct Fill {
  Color color;
  Ref<Texture> texture;
  std::optional<Rect> source;
  Border border;
  double scale = 1;
};

// The theme, or the theme as one widget and its children see it. What is left empty is derived.
struct Style {
  Ref<Font> font;
  // The height of a line of text. Every default length is a multiple of it.
  std::optional<double> size;
  std::optional<double> radius;
  std::optional<double> given_control_height;
  Insets safe_area;

  Color color{238, 241, 248};
  Color muted{150, 160, 188};
  Color accent{96, 176, 255};
  Color border{66, 74, 104};
  Color shadow{0, 0, 0, 110};
  std::optional<Color> text_shadow;

  // It is not handed on to children.
  std::optional<Fill> background;
  Fill panel{{27, 31, 46, 248}};
  Fill button{{47, 54, 79}};
  std::optional<Fill> button_hover;
  std::optional<Fill> button_pressed;
  std::optional<Fill> button_disabled;
  std::optional<Fill> focus;
  Fill field{{15, 18, 28}};
  Fill track{{15, 18, 28}};
  std::optional<Fill> bar;
  Fill knob{{238, 241, 248}};
  Fill tooltip{{10, 12, 20}};

  // Each is a script's object that answers `play`.
  Ref<Managed> focus_sound;
  Ref<Managed> press_sound;
  Ref<Managed> change_sound;

  // A length in lines of text, in whole units unless the units are coarse. Needs a `size`.
  double lines(double count) const { return whole(*size * count); }
  double whole(double length) const;
  double control_height() const { return given_control_height.value_or(lines(1.6)); }
  double corner_radius() const { return radius ? *radius : lines(0.28); }

  void trace(Tracer& tracer) const;
};

// The size of text that suits a screen, in its own units.
double default_text_size(Vec2 screen);

}  // namespace gmr::ui
