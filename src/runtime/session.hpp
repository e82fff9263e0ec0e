#pragma once

#include "assets/disk.hpp"
#include "core/input/input_script.hpp"
#include "platform/frame_pacer.hpp"
#include "runtime/engine.hpp"
#include "runtime/scripts/file_watcher.hpp"

namespace gmr {

struct SessionDef {
  EngineDef engine;
  std::optional<std::int64_t> frames;
  std::optional<double> dt;
  // With none, that of the input script, or else 0 if headless and a fresh one if not.
  std::optional<std::uint64_t> seed;
  // Paths, each empty for none.
  std::string input;
  std::string record;
  std::string screenshot;
};

// Plays a game on a host: it gives the engine real or scripted time and input, and in development
// reloads and restarts it. Every driver is a loop around step().
class Session {
 public:
  // Starts the game. Throws only for a file that `def` names.
  Session(Host& host, SessionDef def);

  // Runs and presents one frame. Returns false once the game is over.
  bool step();
  // Waits until the next frame is due, where the system does not.
  void pace();
  // Call once, after the last step. Returns the exit status.
  int finish();
  // Steps and paces to the end, and returns the exit status.
  int run();

  Engine& engine() { return *engine_; }

 private:
  void start_engine();
  void apply_changed_files();
  bool gather_events();
  double take_seconds();
  bool is_over() const;

  Host& host_;
  SessionDef def_;
  InputScript script_;
  std::optional<AppendingFile> recording_;
  std::optional<FileWatcher> script_watcher_;
  std::optional<FileWatcher> asset_watcher_;
  std::unique_ptr<Engine> engine_;
  FramePacer pacer_;
  std::vector<InputEvent> events_;
  std::int64_t frame_ = 0;
  std::optional<double> last_frame_at_;
  bool closed_ = false;
};

}  // namespace gmr
