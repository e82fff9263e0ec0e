#pragma once

#include "devtools/scratch_folder.hpp"
#include "engine/engine.hpp"

namespace gmr::monkey {

// One start of the game, made as `gmr test` makes it: with seed 0 and an empty data root. What it
// prints is dropped.
class Trial {
 public:
  // `def` has the limit for each frame, unless the game sets one of its own. `prepare` is called
  // before the scripts are evaluated.
  Trial(Host& host, EngineDef def, FunctionRef<void(ruby::Vm&)> prepare);

  void step(std::span<const InputEvent> events);
  const std::optional<ErrorReport>& error() const { return engine_->error(); }
  bool has_quit() const { return engine_->state().quit_requested; }
  // Whether the error came after the last frame, as the scenes were unloaded.
  bool failed_to_quit() const { return failed_to_quit_; }
  std::int64_t frames() const { return frames_; }
  // In real seconds, among the frames that had no error.
  double slowest_frame() const { return slowest_frame_; }
  // What the game has read from outside, such as that it has no saves, as lines of a recording.
  const std::string& readings() const { return readings_; }
  ruby::Vm& vm() { return engine_->vm(); }

 private:
  ScratchFolder data_;
  std::string output_;
  std::string readings_;
  std::int64_t frames_ = 0;
  Surroundings surroundings_;
  std::optional<Engine> engine_;
  double slowest_frame_ = 0;
  bool failed_to_quit_ = false;
};

}  // namespace gmr::monkey
