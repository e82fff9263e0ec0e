#pragma once

#include "backends/sdl/frame_pacer.hpp"
#include "backends/sdl/frame_snapper.hpp"
#include "engine/engine.hpp"
#include "files/disk.hpp"
#include "modules/input/input_script.hpp"

namespace gmr {

class Session;

struct SessionDef {
  EngineDef engine;
  // Where the developer's tools reload or restart the game. It is given the coming frame's events.
  std::function<void(Session&, std::span<const InputEvent>)> before_frame;
  // Called before each frame is presented, while the window can still be read. It is given the
  // seconds since the frame before, and whether this is the last.
  std::function<void(Session&, double seconds, bool is_last)> before_present;
  // Adds the events of a device that the window does not know of.
  std::function<void(std::vector<InputEvent>&)> more_events;
  std::optional<std::int64_t> frames;
  std::optional<double> dt;
  // With none, that of the input script, or else 0 if headless and a fresh one if not.
  std::optional<std::uint64_t> seed;
  // Paths, each empty for none.
  std::string input;
  std::string record;
  std::string screenshot;
};

// Plays a game on a host: it gives the engine real or scripted time and input. Every driver
// is a loop around step().
class Session {
 public:
  // Starts the game. Throws only for a file that `def` names.
  Session(Host& host, SessionDef def);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Runs and presents one frame. Returns false once the game is over.
  bool step();
  // Waits until the next frame is due, where the system does not.
  void pace();
  // Keeps the time since the last frame out of the next one's dt, as after a stop in a debugger.
  void skip_time() { last_frame_at_.reset(); }
  // Call once, after the last step. Returns the exit status.
  int finish();
  // Steps and paces to the end, and returns the exit status.
  int run();

  // Ends the game that is running, if any, and starts it afresh.
  void start_engine();
  Engine& engine() { return *engine_; }

 private:
  bool run_frame();
  bool is_replaying() const;
  void prepare_desktop();
  bool gather_events();
  // The seconds that a frame should take, or 0 if there is no limit.
  double period() const;
  double take_seconds();
  bool is_over() const;

  Host& host_;
  SessionDef def_;
  InputScript script_;
  std::optional<AppendingFile> recording_;

  std::unique_ptr<Engine> engine_;
  std::string first_title_;
  FramePacer pacer_;
  FrameSnapper snapper_;
  std::vector<InputEvent> events_;
  std::int64_t frame_ = 0;
  std::optional<double> last_frame_at_;
  bool closed_ = false;
};

}  // namespace gmr
