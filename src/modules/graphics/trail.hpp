#pragma once

#include <deque>

#include "lifetime/running.hpp"
#include "modules/graphics/graphics.hpp"

namespace gmr {

struct TrailDef {
  double life = 0.5;
  // With none, it is as wide as 8 pixels of an image.
  std::optional<double> width;
  double end_width = 0;
  Color color = white;
  // With none, `color` fades away.
  std::optional<Color> end_color;
  Texture* texture = nullptr;
  int layer = default_layer;
};

// A ribbon through the places where a transform has lately been.
class Trail final : public Running {
 public:
  // Past this, the oldest are dropped.
  static constexpr std::size_t max_points = 10'000;

  Trail(Transform& transform, const TrailDef& def);

  Transform& transform() const { return *transform_; }
  const TrailDef& def() const { return def_; }
  // Throws, and changes nothing, if a value is out of range.
  void set_def(const TrailDef& def);

  // What was laid before `stop` goes on fading, and is not joined to what comes after `start`.
  void start();
  void stop() { emitting_ = false; }
  bool emitting() const { return emitting_ && live(); }
  void clear() { points_.clear(); }
  std::size_t count() const { return points_.size(); }

  void step(double dt);
  void draw(Graphics& graphics) const;

  void trace(Tracer& tracer) const override;

 private:
  struct Point {
    Vec2 position;  // in the world
    double time;
    bool joined;  // to the one before
  };

  void on_end() override { clear(); }
  void lay();

  Ref<Transform> transform_;
  TrailDef def_;
  Ref<Texture> texture_;
  std::deque<Point> points_;  // the oldest first
  double time_ = 0;
  double last_laid_at_ = 0;
  bool emitting_ = true;
  bool joins_next_ = false;
};

}  // namespace gmr
