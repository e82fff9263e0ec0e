#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "lifetime/running_list.hpp"
#include "modules/animation/ease.hpp"
#include "modules/animation/timeline.hpp"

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

// How many legs follow a tween's first.
struct Repeats {
  static constexpr std::int64_t endless = INT64_MAX - 1;
  std::int64_t count = 0;
};

struct TweenTiming {
  double duration = 0;
  double delay = 0;
  Ease ease;
  // With none, 1 for a yoyo and else 0.
  std::optional<Repeats> repeat;
  // Every second leg runs backwards.
  bool yoyo = false;
  bool unscaled = false;
};

// Works out a property's value over time. Whoever steps it reads and writes the property.
class Tween final : public Timed {
 public:
  // Throws for a negative duration or delay.
  Tween(const TweenTarget& target, const TweenTiming& timing);
  ~Tween() override;

  enum class Step : std::uint8_t { waits, leaves_delay, moves };
  Step advance(double dt);
  // The share of this leg's duration that has passed, before easing. It is 1 only at the very end.
  double progress() const { return progress_; }
  TweenValue value() const;
  // Whether the ease has taken the value beyond one of its ends.
  bool overshoots() const;
  bool takes_time() const { return duration_ > 0 || delayed_; }
  // Once it has arrived, the seconds since.
  double overshoot() const { return took_time_ ? elapsed_ - duration_ : 0; }
  // Whether its last leg ends at `from`.
  bool comes_back() const { return yoyo_ && legs_ % 2 == 0; }
  // Ends it as having arrived.
  void finish();

  const TweenTarget& target() const { return target_; }
  bool paused() const { return paused_ && live(); }
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  bool complete() const { return complete_; }
  void trace(Tracer& tracer) const override;

  // For RunningList's prefetching. Moving a transform writes to its first two cache lines.
  static constexpr std::size_t hot_bytes = 384;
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
  // The script's symbol for the file, and the line, that made it.
  std::uint32_t made_in_file = 0;
  int made_on_line = 0;
  // It ends on the value that the property had before it, as a flash does.
  bool restores = false;
  // Whether `from` is to be read anew after the delay.
  bool starts_from_current = true;

 private:
  friend class Tweens;

  void on_end() override;
  double eased() const { return ease_(yoyo_ && leg_ % 2 == 1 ? 1 - progress_ : progress_); }

  bool paused_ = false;
  bool complete_ = false;
  bool delayed_;
  bool took_time_;
  bool yoyo_;
  double elapsed_;  // negative during the delay
  double duration_;
  double progress_ = 0;
  std::int64_t leg_ = 0;
  std::int64_t legs_;
  Ease ease_;
  TweenTarget target_;
  Tweens* tweens_ = nullptr;
};

// The live tweens, at most one for each property of an object. It outlives them.
class Tweens {
 public:
  Tweens(RunningThings& things, const Timeline& timeline) : list_(things), timeline_(timeline) {}

  // The live tween of a property, or null.
  const Tween* find(const TweenTarget& target) const;
  // Whether the property had a tween that was cancelled or replaced in this frame, one frame old.
  bool restarts_every_frame(const Tween& tween) const {
    return cut_short_.contains(property_of(tween));
  }
  void end_frame() {
    if (!cut_short_.empty()) cut_short_.clear();
  }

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
  void note_end(const Tween& tween);

  RunningList<Tween> list_;
  const Timeline& timeline_;
  std::unordered_set<Property, Hash> cut_short_;
  std::unordered_map<Property, Tween*, Hash> by_property_;
};

}  // namespace gmr
