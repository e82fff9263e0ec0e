#pragma once

#include "backends/sdl/window.hpp"

namespace gmr {

// Holds frames to a rate: by vsync where that works, and by sleeping where it does not.
class FramePacer {
 public:
  // `target_fps` is Clock's.
  void wait(Window& window, int target_fps);

 private:
  double deadline_ = 0;
};

}  // namespace gmr
