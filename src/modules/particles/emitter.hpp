#pragma once

#include <algorithm>
#include <vector>

#include "lifetime/running.hpp"
#include "modules/graphics/graphics.hpp"

namespace gmr {

// A number that each particle picks for itself.
struct RandomRange {
  double low = 0;
  double high = 0;

  // `share` is from 0 to 1.
  double at(double share) const { return low + (high - low) * share; }
};

// Values that a particle passes through, evenly spaced over its life.
template <class T>
struct OverLife {
  static constexpr std::size_t max_stops = 8;

  std::array<T, max_stops> stops{};
  std::size_t count = 1;

  // Mixes what `read` makes of the two stops around `age`, which is from 0 to 1.
  template <class Read>
  double at(double age, Read read) const {
    if (count == 1) return read(stops[0]);
    const double place = age * static_cast<double>(count - 1);
    const int stop = std::min(static_cast<int>(place), static_cast<int>(count) - 2);
    return RandomRange{read(stops[stop]), read(stops[stop + 1])}.at(place - stop);
  }
};

// Lengths are in the units of the transform, times are seconds and angles are degrees.
struct EmitterDef {
  // Particles a second.
  double rate = 0;
  // How long the rate lasts after each start. With none, until it is stopped.
  std::optional<double> duration;
  int limit = 100'000;

  RandomRange life{1, 1};
  RandomRange speed;
  RandomRange angle{0, 360};
  // A particle starts at a point of `area`, and then a `radius` away from it.
  Rect area;
  RandomRange radius;
  Vec2 gravity;
  // Speed falls to 1/e in 1/drag seconds.
  double drag = 0;
  // Particles stay in the transform's space, and so move with it.
  bool local = false;

  Texture* texture = nullptr;
  std::optional<Rect> source;
  // The width. With none, the image's own.
  std::optional<OverLife<RandomRange>> size;
  OverLife<Color> color;
  OverLife<RandomRange> alpha{{RandomRange{1, 1}}};
  RandomRange rotation;
  RandomRange spin;
  // A particle's x axis points where it is going.
  bool align = false;
  // With none, that of the block that it is drawn in.
  std::optional<Blend> blend;
  int layer = default_layer;
};

// Makes, moves and draws particles. It has random numbers of its own, so the same seed gives the
// same particles, and adding an effect changes nothing else in a game.
class Emitter final : public Running {
 public:
  static constexpr int max_limit = 1'000'000;

  Emitter(Transform& transform, const EmitterDef& def, std::uint64_t seed);

  Transform& transform() const { return *transform_; }
  void set_transform(Transform& transform);
  const EmitterDef& def() const { return def_; }
  // Nothing changes if this throws.
  void set_def(const EmitterDef& def);

  // These two switch the rate, and leave the particles alone.
  void start();
  void stop() { started_ = false; }
  bool emitting() const { return started_ && def_.rate > 0; }
  // `at` is a point of the world to use in place of the transform's, and `turn` adds to the angle.
  void burst(int count, std::optional<Vec2> at = {}, double turn = 0);
  void clear() { particles_.clear(); }
  std::size_t count() const { return particles_.size(); }

  void step(double dt);
  // Draws the oldest first, as one thing in the order of its pass. It ignores the blend.
  void draw(Graphics& graphics) const;

  void trace(Tracer& tracer) const override;
  std::size_t weight() const override { return weight_; }

 private:
  struct Particle {
    Vec2 position;
    Vec2 velocity;
    double age = 0;     // from 0 to 1
    double ageing = 0;  // in a second
    float rotation = 0;
    float turn = 0;     // over its whole life
    float variety = 0;  // its share of the spans of size and alpha
  };
  class Motion;

  void on_end() override;
  double random();
  std::size_t room() const;
  // From the transform's space to the particles'.
  Affine birthplace() const;
  Particle make_particle(const Affine& place, double turn);
  void emit(double dt);
  void report_weight();

  Ref<Transform> transform_;
  Ref<Texture> texture_;  // holds the definition's
  EmitterDef def_;
  std::uint64_t random_state_;
  std::vector<Particle> particles_;
  std::size_t weight_ = 0;
  bool started_ = true;
  double time_emitting_ = 0;
  double owed_ = 0;  // the part of a particle that the rate has built up
  std::optional<Vec2> last_origin_;
};

}  // namespace gmr
