#pragma once

#include <cstdint>

namespace gmr {

// Numbers the boots of a game from 1. A boot is one run of the top level and `init`: the first at
// the start, and one more for each reload. What play sets up, outside any boot, has generation 0.
using Generation = std::uint32_t;

// The one rule for what a reload keeps: it replaces what an earlier boot set up, and leaves alone
// what play did. Whatever a reload must not double is stamped with `generation()` when it is set
// up.
class Reload {
 public:
  void begin_boot() { generation_ = ++latest_; }
  void end_boot(bool succeeded) {
    if (succeeded) completed_ = latest_;
    generation_ = 0;
  }

  // The stamp for what is being set up now.
  Generation generation() const { return generation_; }
  // Whether a boot other than the first is running.
  bool under_way() const { return generation_ > 1; }

  // Whether a later boot has begun since this stamp was given.
  bool is_outdated(Generation stamp) const { return stamp != 0 && stamp != latest_; }
  // Whether what is stamped `newer` takes the place of its like that is stamped `older`.
  static bool replaces(Generation newer, Generation older) { return older != 0 && newer > older; }
  // Whether the running boot repeats something that the last good boot, or a failed one since, did.
  bool repeats(Generation stamp) const {
    return replaces(generation_, stamp) && stamp >= completed_;
  }

  // Once play has a scene, the stacks of scenes, overlays and input contexts are its own, and a
  // reload's changes to them are dropped.
  void set_play_owns_stacks(bool owns) { play_owns_stacks_ = owns; }
  bool keeps_stacks() const { return under_way() && play_owns_stacks_; }

 private:
  Generation generation_ = 0;
  Generation latest_ = 0;
  Generation completed_ = 0;
  bool play_owns_stacks_ = false;
};

}  // namespace gmr
