// Plays ten minutes of a game with random keys, headless, and gives the timeline the spare time
// that it would have at 60 frames a second. Then it goes back ten seconds.

#include <cstdio>
#include <cstdlib>
#include <random>

#include "devtools/timeline/time_travel.hpp"
#include "devtools/tools.hpp"

namespace gmr {
namespace {

const char* const given_frames = std::getenv("GMR_BENCH_FRAMES");
const long frames = given_frames != nullptr ? std::strtol(given_frames, nullptr, 10) : 36'000;

double peak_megabytes() {
  const std::string status = read_file("/proc/self/status");
  return std::strtod(status.c_str() + status.find("VmHWM:") + 6, nullptr) / 1024;
}

void measure(const char* path, bool has_timeline) {
  Host host(true);
  SessionDef def{.engine = {.project = Project::find(path)}};
  add_developer_tools(def.engine);
  TimeTravel* timeline = nullptr;
  def.make_tools = [&](Session& session) {
    auto made = has_timeline ? std::make_unique<TimeTravel>(session) : nullptr;
    timeline = made.get();
    return made;
  };
  def.more_events = [random = std::mt19937(1)](std::vector<InputEvent>& events) mutable {
    constexpr std::array keys{Key::left, Key::right, Key::right, Key::up,    Key::down, Key::w,
                              Key::a,    Key::s,     Key::d,     Key::space, Key::enter};
    using Kind = InputEvent::Kind;
    events.push_back({.kind = Kind::mouse_move, .x = 400.0 + random() % 50, .y = 20});
    if (random() % 6 != 0) return;
    events.push_back(
        {random() % 2 == 0 ? Kind::key_down : Kind::key_up, keys[random() % keys.size()]});
  };

  Session session(host, def);
  for (int frame = 0; frame < frames; ++frame) {
    session.step();
    if (has_timeline) timeline->use_spare_time(1.0 / 60);
  }
  const double started = processor_time();
  if (has_timeline) timeline->rewind_now(600);
  std::printf("RESULT %f %f %d\n", processor_time() - started, peak_megabytes(),
              session.engine().error() ? 0 : 1);
}

}  // namespace
}  // namespace gmr

// Takes the game's folder, and any second argument to do without the timeline.
int main(int argc, char** argv) { gmr::measure(argv[1], argc < 3); }
