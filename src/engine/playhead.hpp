#pragma once

#include "engine/engine.hpp"

namespace gmr {

// An engine in surroundings of its own, which is given its frames as records. A session has one,
// and the timeline has others that trail behind it.
class Playhead {
 public:
  Playhead(Host& host, EngineDef def) : host_(host), def_(std::move(def)) {
    def_.surroundings = &surroundings;
  }
  Playhead(const Playhead&) = delete;
  Playhead& operator=(const Playhead&) = delete;

  // Ends the game, if there is one, in good order.
  void stop();
  // Starts the game. That is part of its first frame, whose record `first` is.
  void start(const FrameRecord& first, bool replays);
  // With `replays`, the record's readings stand in for the world.
  void play(const FrameRecord& record, bool replays);

  Engine& engine() const { return *engine_; }
  // How many frames it has played since the game started.
  std::int64_t position() const { return position_; }

  Surroundings surroundings;

 private:
  void apply_edits(const FrameRecord& record);

  Host& host_;
  EngineDef def_;
  std::unique_ptr<Engine> engine_;
  std::int64_t position_ = 0;
  std::vector<InputEvent> events_;
};

}  // namespace gmr
