#pragma once

#include <cstdint>
#include <optional>

#include "base/math/affine.hpp"

namespace gmr {

struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
  constexpr Vec2 vec() const { return {static_cast<double>(width), static_cast<double>(height)}; }
};

enum class Filter : std::uint8_t { point, bilinear };

// The sizes between the window and what a game draws on:
//
//   window   the system's units, in which it reports the mouse
//   pixels   the window's real pixels, of which a HiDPI display has more
//   screen   Window.width by Window.height: the virtual resolution, or else the window
//   target   the pixels that are drawn: the virtual resolution, or else the window's
//   ui       the units outside a camera: the screen's, scaled by Window.ui_height
class Screen {
 public:
  static constexpr int max_side = 8192;
  // Throws unless each side is from 1 to the limit.
  static Size checked(Size size);

  Size window() const { return window_; }
  Size pixels() const { return pixels_; }
  Size size() const { return virtual_.value_or(window_); }
  Size target() const { return virtual_.value_or(pixels_); }
  void set_window(Size window, Size pixels);

  bool is_virtual() const { return virtual_.has_value(); }
  void set_virtual(Size size, bool integer_scale);
  void clear_virtual() { virtual_.reset(); }
  // Where the target is shown, in the window's pixels.
  Rect viewport() const;
  Affine window_to_screen() const;
  double pixels_per_screen_unit() const { return target().vec().y / size().vec().y; }

  // Screen units in one unit of the UI.
  double ui_scale() const { return ui_height_ ? size().height / *ui_height_ : 1; }
  Vec2 to_ui(Vec2 on_screen) const { return on_screen / ui_scale(); }
  void set_ui_height(std::optional<double> height);

  // How a virtual resolution is scaled to the window. With none, how images are scaled.
  Filter filter() const { return filter_; }
  void set_filter(Filter filter) { filter_ = filter; }
  Filter image_filter() const { return virtual_ ? Filter::point : filter_; }

 private:
  Size window_{800, 600};
  Size pixels_{800, 600};
  std::optional<Size> virtual_;
  bool integer_scale_ = false;
  std::optional<double> ui_height_;
  Filter filter_ = Filter::point;
};

}  // namespace gmr
