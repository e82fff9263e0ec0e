#pragma once

#include <array>
#include <unordered_map>

#include "lifetime/running_list.hpp"
#include "modules/animation/ease.hpp"

namespace gmr {

class Tweens;

// A number, a point or a colour, in as many of the channels as it needs.
using TweenValue = std::array<double, 4>;

// The property that a tween moves.
struct TweenTarget {
  enum class Kind : std::uint8_t { number, vec2, pair, color };

  // If the setter is the engine's own: a way to it that runs no script, and the native object.
  void (*set_directly)(Managed& object, const TweenValue& value) = nullptr;
  Managed* native = nullptr;
  Kind kind = Kind::number;
  // The script's symbols for the two methods.
  std::uint32_t getter = 0;
  std::uint32_t setter = 0;
  ScriptValue object;
};

struct TweenTiming {
  double duration = 0;
  double delay = 0;
  Ease ease;
};

// Works out a property's value over time. Whoever steps it reads and writes the property.
class Tween final : public Running {
 public:
  // Throws for a negative duration or delay.
  Tween(const TweenTarget& target, const TweenTiming& timing);
  ~Tween() override;

  enum class Step : std::uint8_t { waits, leaves_delay, moves };
  Step advance(double dt);
  // The share of the duration that has passed, before easing.
  double progress() const { return progress_; }
  TweenValue value() const;
  // Ends it as having arrived.
  void finish();

  const TweenTarget& target() const { return target_; }
  bool paused() const { return paused_ && live(); }
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  bool complete() const { return complete_; }
  void trace(Tracer& tracer) const override;

  // For RunningList's prefetching. Moving a transform writes to its first two cache lines.
  static constexpr std::size_t hot_bytes = 320;
  void prefetch_parts() const {
    if (target_.native != nullptr) prefetch(target_.native, 128);
  }

  TweenValue from{};
  TweenValue to{};
  ScriptValue on_update;
  ScriptValue on_complete;
  // A number to land on as the script gave it, so that an Integer stays one.
  ScriptValue landing;
  int update_arguments = 2;
  // Whether `from` is to be read anew after the delay.
  bool starts_from_current = true;

 private:
  friend class Tweens;

  void on_end() override;

  bool paused_ = false;
  bool complete_ = false;
  bool delayed_;
  double elapsed_;  // negative during the delay
  double duration_;
  double progress_ = 0;
  Ease ease_;
  TweenTarget target_;
  Tweens* tweens_ = nullptr;
};

// The live tweens, at most one for each property of an object. It outlives them.
class Tweens {
 public:
  explicit Tweens(RunningThings& things) : list_(things) {}

  // Takes in a tween that has been started, and ends the one that it replaces.
  void add(Tween& tween);
  void cancel_all();
  // Leaves out those that wait for a scene to be loaded, which may be garbage.
  int count();
  // As RunningList::each_that_runs.
  template <class Visit>
  void each_that_runs(Visit visit) {
    list_.each_that_runs(visit);
  }

 private:
  friend class Tween;

  struct Property {
    const void* object;
    std::uint32_t name;
    friend bool operator==(Property, Property) = default;
  };
  struct Hash {
    std::size_t operator()(Property property) const noexcept;
  };
  static Property property_of(const Tween& tween);
  void forget(Tween& tween);

  RunningList<Tween> list_;
  std::unordered_map<Property, Tween*, Hash> by_property_;
};

}  // namespace gmr
