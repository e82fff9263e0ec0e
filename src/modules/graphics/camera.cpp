#include "modules/graphics/camera.hpp"

#include <algorithm>
#include <numbers>

#include "base/error.hpp"

namespace gmr {
namespace {

// Within these limits the product of a camera's scales always has an inverse.
double checked_scale(double value, std::string_view what) {
  if (positive(value, what) < 1e-12 || value > 1e12) {
    fail(Fault::range, what, " is outside the limits, 1e-12 to 1e12");
  }
  return value;
}

// How far to move a span so that it lies within another, or shares its centre if it cannot.
double shift_into(double start, double size, double room_start, double room_size) {
  if (size >= room_size) return room_start + (room_size - size) / 2 - start;
  return std::clamp(start, room_start, std::max(room_start, room_start + room_size - size)) - start;
}

}  // namespace

void Camera::set_viewport_size(std::optional<Vec2> size) {
  if (size) {
    checked_scale(size->x, "the viewport's width");
    checked_scale(size->y, "the viewport's height");
  }
  viewport_ = size;
}

void Camera::set_zoom(double zoom) { zoom_ = checked_scale(zoom, "zoom"); }

void Camera::set_view_height(double height) { view_height_ = checked_scale(height, "view_height"); }

void Camera::set_pixels_per_unit(double pixels) {
  set_view_height(viewport_size().y / checked_scale(pixels, "pixels_per_unit"));
}

void Camera::set_bounds(const std::optional<Rect>& bounds) {
  if (bounds) {
    not_negative(bounds->w, "the width");
    not_negative(bounds->h, "the height");
  }
  bounds_ = bounds;
}

Affine Camera::unshaken() const {
  const double scale = effective_scale();
  return Affine::placing(offset(), Vec2::from_angle(rotation_), {scale, scale});
}

Affine Camera::to_screen() const { return unshaken() * Affine::translation(shake_.offset()); }

Vec2 Camera::world_to_screen(Vec2 point) const {
  return screen_.to_ui(to_screen().point(point - target()));
}

Vec2 Camera::screen_to_world(Vec2 point) const {
  const Vec2 from_target = point * screen_.ui_scale() - to_screen().origin;
  return from_target.rotated(-rotation_) / effective_scale() + target();
}

Rect Camera::visible_around(Vec2 target) const {
  const Vec2 corner = -offset() / effective_scale();
  const Rect unturned{corner.x, corner.y, visible_width(), visible_height()};
  return Affine::placing(target, Vec2::from_angle(-rotation_)).bounds(unturned);
}

Vec2 Camera::within_bounds(Vec2 target) const {
  if (!bounds_) return target;
  const Rect view = visible_around(target);
  return target + Vec2{shift_into(view.x, view.w, bounds_->x, bounds_->w),
                       shift_into(view.y, view.h, bounds_->y, bounds_->h)};
}

void Camera::follow(const ScriptValue& subject, double smoothing, Vec2 deadzone) {
  if (smoothing < 0 || smoothing > 1) {
    fail(Fault::argument, "smoothing goes from 0 to 1, got ", smoothing);
  }
  not_negative(std::min(deadzone.x, deadzone.y), "the deadzone's size");
  subject_ = subject;
  smoothing_ = smoothing;
  deadzone_ = deadzone;
}

void Camera::step_towards(Vec2 subject, double dt) {
  const Vec2 from = within_bounds(target_);
  const Vec2 slack = deadzone_ / 2;
  const Vec2 goal{std::clamp(from.x, subject.x - slack.x, subject.x + slack.x),
                  std::clamp(from.y, subject.y - slack.y, subject.y + slack.y)};
  const double left = smoothing_ > 0 ? std::pow(smoothing_, dt * 60) : 0;
  target_ = within_bounds(from.lerp(goal, 1 - left));
}

void Camera::shake(double strength, double duration, double frequency) {
  shake_ = {not_negative(strength, "strength"), not_negative(duration, "duration"),
            std::min(positive(frequency, "frequency"), 1e6)};
}

// It takes nothing from the game's random numbers, so adding a shake changes no replay. The golden
// angle gives each jolt a new direction, even when frames and jolts fall in step.
Vec2 Camera::Shake::offset() const {
  if (age >= duration) return {};
  constexpr double golden_angle = 360 / (std::numbers::phi * std::numbers::phi);
  const double jolts = age * frequency;
  const double last = std::floor(jolts);
  const Vec2 from = Vec2::from_angle(last * golden_angle + 30);
  const Vec2 to = from.rotated(golden_angle);
  return from.lerp(to, jolts - last) * (strength * (1 - age / duration));
}

void Camera::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(subject_);
}

}  // namespace gmr
