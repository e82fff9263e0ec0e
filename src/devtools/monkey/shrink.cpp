// Delta debugging: try a simpler play, keep it if the error still comes, and go on until none
// helps.

#include "devtools/monkey/shrink.hpp"

#include <algorithm>
#include <bit>

namespace gmr::monkey {
namespace {

// A simpler play may reach the error a little later.
constexpr std::int64_t spare_frames = 60;

// Lower is simpler. Each play that is kept lowers it, so shrinking ends.
std::array<std::int64_t, 3> cost(const Play& play) {
  std::int64_t details = 0;
  for (const Move& move : play.moves) details += move.frame + move.hold;
  return {std::ssize(play.moves), play.frames, details};
}

// Takes out the frames from `first` to before `end`, and brings what follows forward.
Play without_frames(Play play, std::int64_t first, std::int64_t end) {
  const auto moved = [&](std::int64_t frame) {
    return frame - std::clamp(frame, first, end) + first;
  };
  for (Move& move : play.moves) {
    const std::int64_t release = moved(move.frame + move.hold);
    move.frame = moved(move.frame);
    if (move.hold > 0) move.hold = std::max<std::int64_t>(1, release - move.frame);
  }
  play.frames = moved(play.frames);
  return play;
}

// The same for moves that differ only in where they point, or in how far.
InputEvent control_of(const Move& move) {
  InputEvent event = move.start.back();
  event.x = event.y = 0;
  return event;
}

class Shrinker {
 public:
  Shrinker(Play play, Replay replay, FunctionRef<bool(const Play&)> should_stop)
      : best_(std::move(play)), replay_(replay), should_stop_(should_stop) {}

  Play run() {
    for (auto before = cost(best_); !stopped_; before = cost(best_)) {
      drop_early_moves();
      simplify_controls();
      drop_moves();
      shorten_gaps();
      shorten_holds();
      if (cost(best_) == before) break;
    }
    return best_;
  }

 private:
  std::size_t count() const { return best_.moves.size(); }

  bool keep_if_it_fails(Play play) {
    stopped_ = stopped_ || should_stop_(best_);
    if (stopped_) return false;
    play.frames += spare_frames;
    const std::optional<std::int64_t> frame = replay_(play);
    if (!frame) return false;
    play.stop_at(*frame);
    if (cost(play) >= cost(best_)) return false;
    best_ = std::move(play);
    return true;
  }

  // First with the time that the moves took, which makes later replays cheaper, and then without.
  bool drop(std::size_t first, std::size_t end) {
    Play play = best_;
    const std::int64_t from = first == 0 ? 1 : play.moves[first].frame;
    const std::int64_t to = end < count() ? play.moves[end].frame : from;
    play.moves.erase(play.moves.begin() + static_cast<std::ptrdiff_t>(first),
                     play.moves.begin() + static_cast<std::ptrdiff_t>(end));
    return (to > from && keep_if_it_fails(without_frames(play, from, to))) ||
           keep_if_it_fails(play);
  }

  // Most errors need only the last few moves.
  void drop_early_moves() {
    for (std::size_t kept = 0; kept < count() / 2 + 1 && kept < count(); kept = kept * 2 + 1) {
      if (drop(0, count() - kept)) break;
    }
  }

  void drop_moves() {
    for (std::size_t size = std::bit_floor(count()); size > 0 && !stopped_; size /= 2) {
      // Two moves that undo each other go only together, wherever they are.
      const std::size_t stride = size == 2 ? 1 : size;
      for (std::size_t first = 0; first < count() && !stopped_;) {
        if (!drop(first, std::min(first + size, count()))) first += stride;
      }
    }
  }

  // Tries each control as a whole: the error may not need it, or, as with the presses of a long
  // walk, may need no more than one long press.
  void simplify_controls() {
    std::vector<InputEvent> controls;
    for (const Move& move : best_.moves) {
      const InputEvent control = control_of(move);
      if (std::count(controls.begin(), controls.end(), control) == 0) controls.push_back(control);
    }
    for (const InputEvent& control : controls) {
      const auto uses_it = [&](const Move& move) { return control_of(move) == control; };
      Play play = best_;
      if (std::erase_if(play.moves, uses_it) > 1) keep_if_it_fails(std::move(play));
    }
    for (const InputEvent& control : controls) {
      const auto uses_it = [&](const Move& move) { return control_of(move) == control; };
      if (std::count_if(best_.moves.begin(), best_.moves.end(), uses_it) < 2) continue;
      Play play = best_;
      const auto first = std::find_if(play.moves.begin(), play.moves.end(), uses_it);
      if (first->end.empty()) continue;
      first->hold = play.frames + spare_frames + 1 - first->frame;
      play.moves.erase(std::remove_if(first + 1, play.moves.end(), uses_it), play.moves.end());
      // Losing the focus would let it up.
      std::erase_if(play.moves, [](const Move& move) {
        return move.start[0].kind == InputEvent::Kind::focus_lost;
      });
      keep_if_it_fails(std::move(play));
    }
  }

  // Takes from a length all that it can spare, in ever smaller bites.
  void reduce(FunctionRef<std::int64_t()> spare, FunctionRef<Play(std::int64_t)> less_by) {
    for (std::int64_t bite = spare(); bite > 0 && !stopped_;) {
      keep_if_it_fails(less_by(bite));
      bite = std::min(bite / 2, spare());
    }
  }

  void shorten_gaps() {
    for (std::size_t i = 0; i < count(); ++i) {
      const auto spare = [&]() -> std::int64_t {
        if (i >= count()) return 0;
        return best_.moves[i].frame - 1 - (i > 0 ? best_.moves[i - 1].frame : 0);
      };
      reduce(spare, [&](std::int64_t bite) {
        return without_frames(best_, best_.moves[i].frame - bite, best_.moves[i].frame);
      });
    }
  }

  void shorten_holds() {
    for (std::size_t i = 0; i < count(); ++i) {
      const auto spare = [&]() -> std::int64_t {
        return i < count() ? best_.moves[i].hold - 1 : 0;
      };
      reduce(spare, [&](std::int64_t bite) {
        Play play = best_;
        play.moves[i].hold -= bite;
        return play;
      });
    }
  }

  Play best_;
  Replay replay_;
  FunctionRef<bool(const Play&)> should_stop_;
  bool stopped_ = false;
};

}  // namespace

Play shrink(Play play, Replay replay, FunctionRef<bool(const Play&)> should_stop) {
  return Shrinker(std::move(play), replay, should_stop).run();
}

}  // namespace gmr::monkey
