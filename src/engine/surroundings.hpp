#pragma once

#include <functional>
#include <map>
#include <memory>

#include "backends/gl/renderer.hpp"
#include "modules/input/desktop.hpp"
#include "modules/input/frame_record.hpp"

namespace gmr {

// Stands between a game and its real data root.
struct SaveSandbox {
  // While this is true, changes go to `copies`, and the disk is only read.
  bool on = false;
  // By path. Null is a file that is not there.
  std::map<std::string, std::shared_ptr<const std::string>, std::less<>> copies;
  // Is told the path of a real file that is about to be changed.
  std::function<void(const std::string&)> before_change;
};

// The world as one engine meets it. Engines that each have their own can run side by side.
struct Surroundings {
  // Gives the desktop and the readings their parts of a frame, before the game runs.
  void begin_frame(const FrameRecord& record, bool replays) {
    desktop.begin_frame();
    for (const InputEvent& event : record.events) desktop.take(event);
    readings.begin_frame(record.readings, replays);
  }

  Desktop desktop;
  Readings readings;
  SaveSandbox saves;
  // With none, the engine draws with the host's.
  std::unique_ptr<Renderer> own_renderer;
  // An engine that starts backstage prints nothing, makes no sound and leaves the window alone.
  bool starts_backstage = false;
  // Takes the console's `rewind`, if there is a timeline.
  std::function<void(std::int64_t frames)> on_rewind;
};

}  // namespace gmr
