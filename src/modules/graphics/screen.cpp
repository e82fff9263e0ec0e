#include "modules/graphics/screen.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {

Size Screen::checked(Size size) {
  positive(size.width, "the width");
  positive(size.height, "the height");
  if (std::max(size.width, size.height) > max_side) {
    fail(Fault::range, size.width, "x", size.height, " is over the limit of ", max_side, " a side");
  }
  return size;
}

void Screen::set_window(Size window, Size pixels) {
  // A minimized window may report no size.
  if (std::min({window.width, window.height, pixels.width, pixels.height}) < 1) return;
  window_ = window;
  pixels_ = pixels;
}

void Screen::set_virtual(Size size, bool integer_scale) {
  virtual_ = checked(size);
  integer_scale_ = integer_scale;
}

Rect Screen::viewport() const {
  const Vec2 room = pixels_.vec();
  const Vec2 shown = target().vec();
  double scale = std::min(room.x / shown.x, room.y / shown.y);
  if (integer_scale_ && scale >= 1) scale = std::floor(scale);
  const double w = std::max(1.0, std::round(shown.x * scale));
  const double h = std::max(1.0, std::round(shown.y * scale));
  return {std::floor((room.x - w) / 2), std::floor((room.y - h) / 2), w, h};
}

Affine Screen::window_to_screen() const {
  if (!virtual_) return {};
  const Rect view = viewport();
  return Affine::scaling({virtual_->width / view.w, virtual_->height / view.h}) *
         Affine::translation(-view.position()) *
         Affine::scaling({pixels_.vec().x / window_.width, pixels_.vec().y / window_.height});
}

void Screen::set_ui_height(std::optional<double> height) {
  if (height) positive(*height, "ui_height");
  ui_height_ = height;
}

}  // namespace gmr
