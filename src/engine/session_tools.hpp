#pragma once

#include <vector>

#include "backends/gl/renderer.hpp"
#include "modules/input/frame_record.hpp"

namespace gmr {

// What the timeline hears from a session. An exported game has none.
class SessionTools {
 public:
  virtual ~SessionTools() = default;

  // The game is about to start, for the first time or again.
  virtual void game_will_start() = 0;
  // Says whether it has kept the reading, which it may change for an equal one.
  virtual bool keep(Reading& reading) = 0;
  // Is given each step's events, and may change them. If the game is paused, it draws the step with
  // the host's renderer and returns true.
  virtual bool hold(std::vector<InputEvent>& events, double seconds) = 0;
  // May add to the edits that come before a frame of the game.
  virtual void frame_will_run(FrameRecord& record) = 0;
  // The frame is drawn, and not yet presented. It may pause the game, as `hold` does.
  virtual bool frame_ran(FrameRecord record) = 0;
  // The step is presented. `period` is the seconds that one should take, or 0 if there is no limit.
  virtual void use_spare_time(double period) = 0;
};

}  // namespace gmr
