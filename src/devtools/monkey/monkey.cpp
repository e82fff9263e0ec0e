#include "devtools/monkey/monkey.hpp"

#include <bit>

#include "base/real_time.hpp"
#include "devtools/monkey/chooser.hpp"
#include "devtools/monkey/shrink.hpp"
#include "devtools/monkey/trial.hpp"
#include "devtools/monkey/writing.hpp"
#include "files/disk.hpp"

namespace gmr::monkey {
namespace {

constexpr double progress_seconds = 2;
constexpr double shrinking_seconds = 60;

// Short plays are quick to shrink and long ones get far, so each length gets an equal share of the
// time: 15 seconds, 30, 15, 60, 15, 30, and so on up to 16 minutes.
std::int64_t frames_for_start(std::uint64_t number) {
  return std::int64_t{900} << std::min(std::countr_zero(number), 6);
}

std::string counted(std::integral auto count, std::string_view noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
}

bool is_timeout(const ErrorReport& error) { return error.class_name == "FrameTimeout"; }

// A message may hold values that differ. An endless loop is stopped at any line of what it calls,
// so there the outermost method counts.
bool is_same(const ErrorReport& a, const ErrorReport& b) {
  const auto outermost = [](const ErrorReport& error) {
    if (error.backtrace.empty()) return std::string();
    const std::string& call = error.backtrace.back();
    return call.substr(std::min(call.find(":in "), call.size()));
  };
  if (a.class_name != b.class_name) return false;
  return is_timeout(a) ? outermost(a) == outermost(b) : a.place() == b.place();
}

struct Finding {
  Finding(Play its_play, const Trial& trial)
      : play(std::move(its_play)),
        error(*trial.error()),
        readings(trial.readings()),
        failed_to_quit(trial.failed_to_quit()),
        slowest_frame(trial.slowest_frame()) {
    play.stop_at(trial.frames());
  }

  Play play;
  ErrorReport error;
  std::string readings;
  bool failed_to_quit;
  double slowest_frame;
};

class Monkey {
 public:
  Monkey(Host& host, const MonkeyDef& def)
      : host_(host),
        def_(def),
        seed_(def.seed.value_or(std::random_device()() % 1'000'000)),
        chooser_(seed_, keys_in_scripts(def.engine.project)) {}

  int run() {
    log_.warn(text("Playing with --seed ", std::to_string(seed_), "."));
    std::optional<Finding> found;
    do {
      found = play_once();
    } while (!found && !is_done());
    if (!found) {
      log_.warn(text("No error in ", progress(), "."));
      return 0;
    }
    log_.warn(text("Found an error after ", progress(), "."));
    report(found->play.frames > 0 ? shortest(*found) : *found);
    return 1;
  }

 private:
  bool is_done() const {
    if (def_.frames && frames_ >= *def_.frames) return true;
    return (def_.seconds || !def_.frames) &&
           real_time() - began_ >= def_.seconds.value_or(MonkeyDef::default_seconds);
  }

  std::string progress() const {
    return text(counted(frames_, "frame"), " of ", counted(starts_, "start"), ", with ",
                counted(chooser_.controls_tried(), "control"), " and ",
                counted(chooser_.widgets_tried(), "widget"));
  }

  void show_now_and_then(FunctionRef<std::string()> line) {
    const double now = real_time();
    if (now - shown_at_ < progress_seconds) return;
    shown_at_ = now;
    log_.warn(text("  ", std::lround(now - began_), " s: ", line()));
  }

  std::optional<Finding> play_once() {
    Polls polls;
    Trial trial(host_, def_.engine, [&](ruby::Vm& vm) { polls.watch(vm); });
    const std::int64_t length = frames_for_start(++starts_);
    chooser_.begin_start();
    Play play;
    Schedule schedule;
    // As under `gmr run`, a game that quits in `init` still gets one frame.
    for (std::int64_t frame = 1; frame <= length && !trial.error() && !is_done(); ++frame) {
      if (auto move = chooser_.choose(trial.vm(), polls, schedule, frame)) {
        schedule.add(play.moves.emplace_back(std::move(*move)));
      }
      trial.step(schedule.take(frame));
      polls.next_frame();
      ++frames_;
      show_now_and_then([&] { return progress(); });
      if (trial.has_quit()) break;
    }
    if (trial.error()) return Finding(std::move(play), trial);
    if (trial.has_quit()) chooser_.note_quit();
    return std::nullopt;
  }

  // Returns the play with its moves described, if it has the same error. `frame_limit` overrides
  // the game's own.
  std::optional<Finding> replay(Play play, const ErrorReport& wanted,
                                std::optional<double> frame_limit = {}) {
    Trial trial(host_, def_.engine, [](ruby::Vm& /*vm*/) {});
    if (frame_limit && !trial.error()) trial.vm().service<Watchdog>().set_limit(*frame_limit);
    Schedule schedule;
    auto next = play.moves.begin();
    for (std::int64_t frame = 1; frame <= play.frames && !trial.error(); ++frame) {
      for (; next != play.moves.end() && next->frame == frame; ++next) {
        describe(trial.vm(), *next);
        schedule.add(*next);
      }
      trial.step(schedule.take(frame));
      if (trial.has_quit()) break;
    }
    if (!trial.error() || !is_same(*trial.error(), wanted)) return std::nullopt;
    return Finding(std::move(play), trial);
  }

  Finding shortest(const Finding& found) {
    // Waiting out the whole limit in each replay would take minutes. The result is checked with it.
    std::optional<double> limit;
    if (is_timeout(found.error)) limit = std::max(0.2, 3 * found.slowest_frame);
    if (!replay(found.play, found.error, limit)) {
      log_.warn("The same input did not give it again. Does the game read the real time?");
      return found;
    }
    const double deadline = real_time() + std::max(shrinking_seconds, def_.seconds.value_or(0));
    const Play play = shrink(
        found.play,
        [&](const Play& simpler) {
          const std::optional<Finding> again = replay(simpler, found.error, limit);
          return again ? std::optional(again->play.frames) : std::nullopt;
        },
        [&](const Play& best) {
          show_now_and_then([&] { return text("shrunk to ", size_of(best)); });
          if (real_time() < deadline) return false;
          log_.warn("Shrinking ran out of time, so a shorter input may exist.");
          return true;
        });
    return with_plain_clicks(replay(play, found.error).value_or(found), deadline);
  }

  // Moves each click that can be to where a test would click, so that it can be written by name.
  Finding with_plain_clicks(Finding found, double deadline) {
    for (std::size_t i = 0; i < found.play.moves.size() && real_time() < deadline; ++i) {
      const std::optional<Vec2> point = found.play.moves[i].plainer_click;
      if (!point) continue;
      Play play = found.play;
      play.moves[i].start[0].x = point->x;
      play.moves[i].start[0].y = point->y;
      if (auto again = replay(std::move(play), found.error)) found = std::move(*again);
    }
    return found;
  }

  static std::string size_of(const Play& play) {
    return text(counted(play.moves.size(), "move"), " in ", counted(play.frames, "frame"));
  }

  // Standard output has only the test, so that it can be sent to a file.
  void report(const Finding& found) {
    const ErrorReport& error = found.error;
    log_.warn(text("\n", error.to_text(), "\n"));
    const std::string title =
        text("no ", error.class_name, error.file.empty() ? "" : " at ", error.place());
    std::vector<std::string> lines = as_test_lines(found.play);
    if (is_timeout(error)) {
      lines.insert(lines.begin(), text("System.frame_time_limit = ", def_.engine.frame_time_limit));
    }
    if (found.failed_to_quit)
      lines.emplace_back("SceneManager.pop while SceneManager.current # as quitting does");
    std::string test = text("test ", ruby_string(title), " do\n");
    for (const std::string& line : lines) test += text("  ", line, "\n");
    log_.print(test + "end\n");

    write_file(def_.output, as_input_script(found.play, found.readings));
    log_.warn(text("\nThat is ", size_of(found.play), ". To watch it, give `gmr run` --input ",
                   def_.output));
  }

  Host& host_;
  const MonkeyDef& def_;
  std::uint64_t seed_;
  Chooser chooser_;
  Log log_;
  std::int64_t frames_ = 0;
  std::uint64_t starts_ = 0;
  double began_ = real_time();
  double shown_at_ = began_;
};

}  // namespace
}  // namespace gmr::monkey

int gmr::run_monkey(Host& host, const MonkeyDef& def) { return monkey::Monkey(host, def).run(); }
