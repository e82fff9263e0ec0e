#pragma once

#include <optional>

#include "lifetime/running.hpp"
#include "modules/graphics/screen.hpp"

namespace gmr {

// Maps the world to the screen. It is a running thing only so that a list can step it without
// keeping it alive.
class Camera final : public Running {
 public:
  explicit Camera(const Screen& screen) : screen_(screen) {}

  // The point of the world that appears at the offset.
  Vec2 target() const {
    idle_frames = 0;
    return within_bounds(target_);
  }
  void set_target(Vec2 target) { target_ = target; }
  // These two follow the window until they are set.
  Vec2 offset() const { return offset_.value_or(viewport_size() / 2); }
  void set_offset(std::optional<Vec2> offset) { offset_ = offset; }
  Vec2 viewport_size() const { return viewport_.value_or(screen_.size().vec()); }
  void set_viewport_size(std::optional<Vec2> size);

  double zoom() const { return zoom_; }
  void set_zoom(double zoom);
  double rotation() const { return rotation_; }
  void set_rotation(double degrees) { rotation_ = degrees; }
  // World units in the viewport's height, at a zoom of 1.
  double view_height() const { return view_height_; }
  void set_view_height(double height);
  Vec2 view_size() const { return viewport_size() / pixels_per_unit(); }
  // The width follows from the viewport's shape.
  void set_view_size(Vec2 size) { set_view_height(size.y); }
  double pixels_per_unit() const { return viewport_size().y / view_height_; }
  void set_pixels_per_unit(double pixels);
  double effective_scale() const { return pixels_per_unit() * zoom_; }

  double visible_width() const { return viewport_size().x / effective_scale(); }
  double visible_height() const { return viewport_size().y / effective_scale(); }
  Rect visible_bounds() const { return visible_around(target()); }
  // The view stays inside these, or is centred on them where it is the larger.
  std::optional<Rect> bounds() const { return bounds_; }
  void set_bounds(const std::optional<Rect>& bounds);

  // Maps a point, taken from the target, to screen units. It has the shake in it.
  Affine to_screen() const;
  // Both are in the units of drawing outside a camera, which are the mouse's.
  Vec2 world_to_screen(Vec2 point) const;
  Vec2 screen_to_world(Vec2 point) const;

  // `smoothing` is the share of the distance that is left after 1/60 s.
  void follow(const ScriptValue& subject, double smoothing, Vec2 deadzone);
  const ScriptValue& subject() const { return subject_; }
  void step_towards(Vec2 subject, double dt);

  // `strength` is in world units, and fades to nothing.
  void shake(double strength, double duration, double frequency);
  void step_shake(double dt) { shake_.age += dt; }

  void trace(Tracer& tracer) const override;

  bool pixel_snap = false;
  // Since its target was last read, which every use of it does. Whoever steps it counts them.
  mutable int idle_frames = 0;
  // Game time that it has not yet followed its subject for.
  double unfollowed_seconds = 0;

 private:
  struct Shake {
    double strength = 0;
    double duration = 0;
    double frequency = 0;
    double age = 0;

    Vec2 offset() const;
  };

  Affine unshaken() const;
  Rect visible_around(Vec2 target) const;
  Vec2 within_bounds(Vec2 target) const;

  const Screen& screen_;
  Vec2 target_;
  std::optional<Vec2> offset_;
  std::optional<Vec2> viewport_;
  double zoom_ = 1;
  double rotation_ = 0;
  double view_height_ = 7.5;
  std::optional<Rect> bounds_;
  ScriptValue subject_;
  double smoothing_ = 0;
  Vec2 deadzone_;
  Shake shake_;
};

}  // namespace gmr
