#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modules/animation/sheet.hpp"

namespace gmr {

// Which frames a clip shows, and for how long.
struct FrameSequence {
  struct Step {
    int frame = 0;
    double ticks = 1;  // 1 on average, so that `fps` is both ticks and frames a second
  };
  static constexpr int most_frames = 65536;

  // Each throws if there are no frames, or one is negative or not in the sheet.
  static FrameSequence even(std::span<const int> frames);
  static FrameSequence timed(std::span<const int> frames, const Sheet& sheet);
  static FrameSequence of_tag(const SheetTag& tag, const Sheet& sheet);

  const Step& at(std::int64_t position) const {
    return cycle[static_cast<std::size_t>(position) % cycle.size()];
  }

  std::vector<Step> cycle;
  // How many steps there are when it does not loop. This may be more or less than one cycle.
  std::int64_t length = 0;
  double fps = 12;
  bool loops = true;
};

}  // namespace gmr
