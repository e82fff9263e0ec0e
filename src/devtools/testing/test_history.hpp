#pragma once

#include "devtools/timeline/history.hpp"
#include "devtools/timeline/save_journal.hpp"
#include "engine/engine.hpp"

namespace gmr {

// The frames that a test has played, for `rewind`. A test runs inside its game's VM, so going back
// starts the game again in that same VM, and replays it.
class TestHistory {
 public:
  // Make it before the engine, which must have the host's surroundings. `load_test` evaluates the
  // test's files in a game that has started.
  TestHistory(Host& host, const EngineDef& def, std::unique_ptr<Engine>& engine,
              std::function<void()> load_test);
  TestHistory(const TestHistory&) = delete;
  TestHistory& operator=(const TestHistory&) = delete;
  ~TestHistory();

  // The game has started. What the test itself reads from now on is not recorded.
  void game_started() { host_.readings.on = false; }
  // The test's `setup` blocks have run. They are run again in each rewind, and play their own
  // frames.
  void setup_ended() { frames_in_setup_ = frames(); }
  // Each may raise.
  void play(const FrameRecord& record);
  void rewind(mrb_value test, std::int64_t frames);
  // The first record is that of the start.
  std::int64_t frames() const { return history_.size() - 1; }

 private:
  void replay_to(std::int64_t last, mrb_value test);
  void replay_next();

  Host& host_;
  const EngineDef& def_;
  std::unique_ptr<Engine>& engine_;
  std::function<void()> load_test_;
  History history_;
  SaveJournal journal_;
  std::int64_t frames_in_setup_ = 0;
  // How many have been replayed, while a rewind is under way, and else -1.
  std::int64_t replayed_ = -1;
};

// Runs a frame for a test, in which the game's errors raise.
void play_test_frame(Engine& engine, const FrameRecord& record);

}  // namespace gmr
