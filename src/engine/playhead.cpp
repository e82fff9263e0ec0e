#include "engine/playhead.hpp"

namespace gmr {

void Playhead::stop() {
  engine_->quit();
  engine_->close();
  engine_.reset();
}

void Playhead::start(const FrameRecord& first, bool replays) {
  surroundings.begin_frame(first, replays);
  surroundings.readings.forget("");
  position_ = 0;
  engine_ = std::make_unique<Engine>(host_, def_);
  engine_->start();
}

void Playhead::play(const FrameRecord& record, bool replays) {
  if (position_++ > 0) surroundings.begin_frame(record, replays);
  if (record.has_edits()) apply_edits(record);
  events_.clear();
  for (const InputEvent& event : record.events) {
    if (!Desktop::takes(event)) events_.push_back(event);
  }
  engine_->frame(record.dt, events_);
}

void Playhead::apply_edits(const FrameRecord& record) {
  surroundings.readings.forget(Readings::source);
  for (const FileChange& change : record.changes) {
    if (change.is_asset) engine_->asset_changed(change.path);
  }
  // This only queues the blocks of File.watch, and so runs none of the game's code.
  ruby::Vm& vm = engine_->vm();
  for (const FileChange& change : record.changes) {
    vm.protect([&] {
      ruby::call(vm, vm.module("Internal::Watch"), "file_changed",
                 change.is_asset ? "assets" : "data", change.path);
    });
  }
  if (record.reloads) engine_->reload();
}

}  // namespace gmr
