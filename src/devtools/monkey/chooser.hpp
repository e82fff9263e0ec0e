#pragma once

#include <random>
#include <set>

#include "devtools/monkey/polls.hpp"
#include "devtools/monkey/targets.hpp"

namespace gmr::monkey {

// Makes up moves from what the game listens for. Its choices depend on the seed and the game alone.
//
// Each start of the game has a style of its own: a tempo, a length of presses, and some controls
// that it favours or leaves alone. That is swarm testing, and it reaches states that an even mix
// would keep undoing, such as a long walk to the right.
class Chooser {
 public:
  Chooser(std::uint64_t seed, std::vector<Key> likely_keys)
      : random_(seed), likely_keys_(std::move(likely_keys)) {}

  void begin_start();
  // Call before each frame. `coming` has the earlier moves' releases.
  std::optional<Move> choose(ruby::Vm& vm, const Polls& polls, const Schedule& coming,
                             std::int64_t frame);
  // Makes the last move rarer, so that later starts get further.
  void note_quit() { ++quits_[last_option_]; }

  std::size_t controls_tried() const { return controls_tried_.size(); }
  std::size_t widgets_tried() const { return widgets_tried_.size(); }

 private:
  struct Option {
    std::string name;
    double weight = 1;
    std::function<Move()> make;
  };

  // The standard's distributions differ between libraries, so they are not used.
  std::int64_t from_1_to(std::int64_t most);
  bool one_in(int count) { return from_1_to(count) == 1; }
  double share();
  template <class Items>
  auto any_of(const Items& items) {
    return std::data(items)[random_() % std::size(items)];
  }
  Vec2 point_in(const Rect& rect);

  void offer(std::string name, double weight, std::function<Move()> make);
  void offer_controls(ruby::Vm& vm, const Polls& polls);
  void offer_widgets(ruby::Vm& vm);
  void offer_the_rest(ruby::Vm& vm, const Polls& polls);
  Move press(Control control, int pad = 0);
  Move work(const WidgetTarget& widget);

  std::mt19937_64 random_;
  std::vector<Key> likely_keys_;
  std::map<std::string, int> quits_;
  std::set<Control> controls_tried_;
  std::set<std::uint64_t> widgets_tried_;

  // Of this start.
  std::int64_t longest_gap_ = 1;
  std::int64_t longest_hold_ = 1;
  bool is_even_ = true;
  std::map<std::string, double> tastes_;
  std::int64_t next_frame_ = 1;
  std::string last_option_;

  // Of this frame.
  std::vector<Option> options_;
  std::vector<WidgetTarget> widgets_;
  Rect screen_;
};

}  // namespace gmr::monkey
