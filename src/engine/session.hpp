#pragma once

#include <deque>

#include "backends/sdl/frame_pacer.hpp"
#include "backends/sdl/frame_snapper.hpp"
#include "engine/playhead.hpp"
#include "engine/recorder.hpp"
#include "engine/session_tools.hpp"

namespace gmr {

class Session;

struct SessionDef {
  EngineDef engine;
  // Called before each frame is presented, while the window can still be read. It is given the
  // seconds since the frame before, and whether this is the last.
  std::function<void(Session&, double seconds, bool is_last)> before_present;
  // Notes in the coming frame's record the files that have changed, and whether the game reloads or
  // restarts for them.
  std::function<void(Engine&, FrameRecord&)> find_edits;
  // Makes the timeline. It may give null.
  std::function<std::unique_ptr<SessionTools>(Session&)> make_tools;
  bool restarts_on_f5 = false;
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
  // With no `record`, keeps a recording in memory, for the report of a crash.
  bool records_in_memory = false;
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

  Engine& engine() const { return playhead_->engine(); }
  // The one that has drawn this step.
  Renderer& renderer() { return is_held_ ? host_.renderer : engine().renderer(); }
  const std::optional<Recorder>& recorder() const { return recorder_; }

  // These are for the timeline.
  Host& host() { return host_; }
  const SessionDef& def() const { return def_; }
  const InputScript& script() const { return script_; }
  bool is_replaying() const;
  Playhead& playhead() { return *playhead_; }
  // Goes on with another playhead, whose frames since the game started are `past`.
  void play_on(std::unique_ptr<Playhead> playhead, const std::deque<FrameRecord>& past);

 private:
  // Whether the recording that is being played has the frame.
  bool is_recorded(std::int64_t frame) const;
  void connect_playhead();
  bool note(Reading reading);
  void start_game(const FrameRecord& first);
  bool run_step();
  void run_frame(double seconds);
  void check_state(const FrameRecord& given, bool has_just_failed);
  void connect_desktop();
  bool gather_events();
  // The seconds that a frame should take, or 0 if there is no limit.
  double period() const;
  double take_seconds();
  bool is_over() const;

  Host& host_;
  SessionDef def_;
  InputScript script_;
  std::optional<Recorder> recorder_;

  std::unique_ptr<Playhead> playhead_;
  std::unique_ptr<SessionTools> tools_;
  std::string first_title_;
  FramePacer pacer_;
  FrameSnapper snapper_;
  std::vector<InputEvent> events_;
  // What the frame under way has read so far, for the tools.
  FrameRecord record_;
  // A step is a frame, or a picture of the paused game. Frames go back when the game does.
  std::int64_t step_ = 0;
  std::int64_t frame_ = 0;
  std::int64_t frames_before_start_ = 0;
  // The last frame of a replay whose checksum was right. Nothing, once one has been wrong.
  std::optional<std::int64_t> same_until_ = 0;
  bool is_held_ = false;
  std::optional<double> last_frame_at_;
  bool closed_ = false;
};

}  // namespace gmr
