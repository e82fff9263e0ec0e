#pragma once

namespace gmr {

// How this run of the game was started, and where it stands.
struct RunState {
  bool headless = false;
  // Run by the developer's tool, and not as an exported game.
  bool development = false;
  bool compiled_scripts = false;
  bool quit_requested = false;
  // Paused by the timeline, or replayed by it out of sight.
  bool backstage = false;
};

}  // namespace gmr
