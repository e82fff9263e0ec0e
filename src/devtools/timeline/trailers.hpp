#pragma once

#include "devtools/timeline/history.hpp"
#include "engine/playhead.hpp"

namespace gmr {

// The engines that replay a history backstage. An engine can neither be copied nor go back, so the
// way to reach a past frame quickly is to have one waiting a little before it.
class Trailers {
 public:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;
  // How many frames each one stays behind.
  static constexpr std::array<std::int64_t, 4> lags{120, 660, 1800, 5400};

  // The desktop and the saves of `start` are those that the game starts with.
  Trailers(Host& host, EngineDef def, History& history, const Surroundings& start);

  // The one that is furthest on without being past the frame, or null.
  Playhead* nearest(std::int64_t frame) const;
  Playhead& add();
  // Plays its next frame.
  void advance(Playhead& trailer);
  std::unique_ptr<Playhead> take(Playhead& trailer);
  // Drops those that have played the frame.
  void drop_from(std::int64_t frame);
  std::size_t count_at(std::int64_t position) const;

  // Takes one step towards having them wait behind `frame`, and says whether there was one to take.
  // With `gather`, all but the last wait right before it. `can_afford` is asked with the seconds
  // that the step is likely to take.
  bool follow(std::int64_t frame, bool gather, FunctionRef<bool(double)> can_afford);
  // Decides how many there is room for, from the size of an engine like them.
  void measure(Engine& engine);

  // What starting one takes, in seconds.
  double start_seconds = 0;

 private:
  Host& host_;
  EngineDef def_;
  History& history_;
  Desktop desktop_;
  SaveSandbox saves_;
  std::vector<std::unique_ptr<Playhead>> all_;
  std::size_t room_ = lags.size();
  double frame_seconds_ = 0;
};

}  // namespace gmr
