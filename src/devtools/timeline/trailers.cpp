#include "devtools/timeline/trailers.hpp"

#include <algorithm>

#include "devtools/timeline/spare_time.hpp"

namespace gmr {

Trailers::Trailers(Host& host, EngineDef def, History& history, const Surroundings& start)
    : host_(host),
      def_(std::move(def)),
      history_(history),
      desktop_(start.desktop),
      saves_{.on = true, .copies = start.saves.copies} {
  desktop_.on_event = nullptr;
  desktop_.connect(nullptr);
}

Playhead* Trailers::nearest(std::int64_t frame) const {
  Playhead* best = nullptr;
  for (const auto& trailer : all_) {
    const bool is_better = best == nullptr || trailer->position() > best->position();
    if (trailer->position() <= frame && is_better) best = trailer.get();
  }
  return best;
}

Playhead& Trailers::add() {
  const double started = processor_time();
  Playhead& trailer = *all_.emplace_back(std::make_unique<Playhead>(host_, def_));
  Surroundings& surroundings = trailer.surroundings;
  surroundings.desktop = desktop_;
  surroundings.saves = saves_;
  surroundings.own_renderer = std::make_unique<Renderer>(host_.renderer, true);
  surroundings.starts_backstage = true;
  surroundings.readings.on = surroundings.readings.keeps_sources = true;
  // After an edit, the first to come by reads the new files, and the others follow it.
  surroundings.readings.on_reading = [this, &trailer](Reading reading, bool replayed) {
    if (replayed) return true;
    if (!history_.keep(reading)) return false;
    history_.at(std::max<std::int64_t>(trailer.position(), 1)).readings.push_back(reading);
    return true;
  };
  trailer.start(history_.at(1), true);
  start_seconds = processor_time() - started;
  return trailer;
}

void Trailers::advance(Playhead& trailer) {
  const double started = processor_time();
  const FrameRecord& record = history_.at(trailer.position() + 1);
  trailer.play(record, true);
  if (record.checksum && trailer.engine().checksum() != *record.checksum) {
    history_.note_difference(trailer.position());
  }
  const double usual =
      std::max(processor_time() - started - history_.excess(trailer.position()), 0.0);
  frame_seconds_ += (std::min(usual, 2 * frame_seconds_ + 0.001) - frame_seconds_) * 0.1;
}

std::unique_ptr<Playhead> Trailers::take(Playhead& trailer) {
  const auto place = std::ranges::find(all_, &trailer, &std::unique_ptr<Playhead>::get);
  std::unique_ptr<Playhead> taken = std::move(*place);
  all_.erase(place);
  return taken;
}

// The start of a game is part of frame 1.
void Trailers::drop_from(std::int64_t frame) {
  std::erase_if(all_, [&](const auto& it) { return it->position() >= frame || frame == 1; });
}

std::size_t Trailers::count_at(std::int64_t position) const {
  return std::ranges::count(all_, position, &Playhead::position);
}

bool Trailers::follow(std::int64_t frame, bool gather, FunctionRef<bool(double)> can_afford) {
  std::ranges::stable_sort(all_, std::greater(), &Playhead::position);
  const auto count_past = [&] {
    return std::ranges::count_if(all_, [&](const auto& it) { return it->position() >= frame; });
  };
  // One that has been looked at is kept, for stepping on from there.
  while (count_past() > 1) all_.erase(all_.begin());
  const auto past = static_cast<std::size_t>(count_past());
  // With room for fewer, the nearest is the first to be done without.
  const std::size_t first_lag = room_ < lags.size() ? 1 : 0;
  if (all_.size() > past + room_) all_.pop_back();

  for (std::size_t i = 0; past + i < all_.size() && first_lag + i < lags.size(); ++i) {
    Playhead& trailer = *all_[past + i];
    const std::int64_t lag = gather && i + 1 < lags.size() ? 1 : lags[first_lag + i];
    if (trailer.position() >= std::min(frame - lag, history_.size())) continue;
    if (!can_afford(frame_seconds_ + history_.excess(trailer.position() + 1))) continue;
    advance(trailer);
    return true;
  }
  if (all_.size() >= past + room_ || history_.size() == 0 || !can_afford(start_seconds)) {
    return false;
  }
  add();
  return true;
}

void Trailers::measure(Engine& engine) {
  // The heap does not count natives, nor what the allocator holds back.
  constexpr std::size_t least = std::size_t{4} << 20;
  const std::size_t bytes =
      least + 2 * engine.vm().heap().bytes() + engine.renderer().texture_bytes();
  room_ = std::min(most_bytes / bytes, lags.size());
}

}  // namespace gmr
