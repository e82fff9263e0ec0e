#pragma once

#include <algorithm>
#include <ctime>

#include "base/real_time.hpp"

namespace gmr {

// Work is judged by this, so that a wait, for a debugger or a busy machine, is not taken for its
// cost. On Windows it is the real time.
inline double processor_time() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// Says how much other work fits between the frames of a running game without delaying them.
class SpareTime {
 public:
  void step_began() {
    const double now = real_time();
    interval_ = now - began_;
    began_ = now;
    worked_ = processor_time();
  }
  // Returns how many seconds longer than usual the frame took.
  double frame_ran() {
    busy_ = real_time() - began_;
    const double work = std::min(busy_, processor_time() - worked_);
    const double excess = std::max(work - 2 * usual_, 0.0);
    usual_ += (std::min(work, 2 * usual_ + 0.002) - usual_) * 0.1;
    return excess;
  }

  // Starts a stretch of other work. A game that is behind, or that has no frame limit, has none.
  void open(double period) {
    const double spare = interval_ > period * 1.25 ? 0 : period * 0.7 - std::max(busy_, usual_);
    is_light_ = spare > period * 0.2;
    deadline_ = real_time() + spare;
    if (is_light_ && credit_ < most_credit) credit_ += period * share_for_hitches;
    has_hitched_ = false;
  }
  // Work that fits no frame, such as loading a level, may make a light game miss one now and then.
  // It is paid for afterwards, at its real cost: what made a frame slow often does not recur.
  bool can_afford(double seconds, bool is_being_played) const {
    const double now = real_time();
    if (now + seconds < deadline_) return true;
    return is_light_ && !has_hitched_ && now < deadline_ && seconds > shortest_hitch &&
           ((credit_ > 0 && seconds < longest_hitch) || !is_being_played);
  }
  void work_done() {
    const double over = real_time() - deadline_;
    has_hitched_ = over > 0;
    if (has_hitched_) credit_ = std::max(credit_ - over, -longest_hitch);
  }
  // For a moment at which a few late frames go unnoticed.
  void allow_hitches() { credit_ = 0.6; }

 private:
  static constexpr double share_for_hitches = 0.02;
  static constexpr double most_credit = 0.5;
  static constexpr double shortest_hitch = 0.003;
  static constexpr double longest_hitch = 0.6;

  double began_ = real_time();
  double worked_ = 0;
  double interval_ = 0;
  double busy_ = 0;
  double usual_ = 0.004;
  double deadline_ = 0;
  double credit_ = 0;
  bool is_light_ = false;
  bool has_hitched_ = false;
};

}  // namespace gmr
