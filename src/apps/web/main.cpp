// The web runtime. The page has put the game under /export and loaded its saves before this starts.

#include <emscripten.h>

#include <algorithm>

#include "apps/web/page.hpp"
#include "base/real_time.hpp"
#include "engine/game_info.hpp"
#include "engine/session.hpp"
#include "modules/input/script_line.hpp"

namespace gmr {
namespace {

// What an input method or a phone's keyboard has typed into the page.
void add_typing(std::vector<InputEvent>& events) {
  const std::string lines = ask_page("takeTyping");
  for (std::size_t start = 0; start < lines.size();) {
    const std::size_t end = std::min(lines.find('\n', start), lines.size());
    events.push_back(parse_input_event(std::string_view(lines).substr(start, end - start)));
    start = end + 1;
  }
}

class WebGame {
 public:
  explicit WebGame(const std::string& saves_folder) {
    SessionDef def;
    def.engine.project = Project::exported(export_folder);
    const GameInfo info = GameInfo::read(def.engine.project);
    host_.window.set_title(info.title);
    def.engine.strict = info.strict;
    def.engine.project.data_folder = saves_folder;

    def.engine.on_data_changed = [] { tell_page("onDataChanged", ""); };
    def.more_events = &add_typing;
    def.records_in_memory = true;
    session_.emplace(host_, def);
  }

  // The browser calls this once for each refresh of the display, while the page can be seen.
  void frame() {
    if (!is_due()) return;
    const bool going = session_->step();
    const auto& error = session_->engine().error();
    if (going && !error) {
      if (!std::exchange(shown_, true)) tell_page("onStarted", "");
      show_caret();
      return;
    }
    session_->finish();
    emscripten_cancel_main_loop();
    if (error) tell_page("onRecording", session_->recorder()->contents().c_str());
    error ? tell_page("onFailed", error->to_text().c_str()) : tell_page("onQuit", "");
    session_.reset();  // and with it the music
  }

 private:
  void show_caret() {
    const std::optional<Rect>& caret = session_->engine().text_input().caret();
    if (std::exchange(caret_, caret) == caret) return;
    tell_page("onCaret", caret ? text(caret->x, " ", caret->y, " ", caret->h).c_str() : "");
  }

  // A page cannot sleep, so a game that wants fewer frames than the display has skips some.
  bool is_due() {
    const int rate = session_->engine().clock().target_fps();
    if (rate == Clock::follow_display || rate == Clock::uncapped) return true;
    constexpr double jitter = 0.003;
    const double now = real_time();
    if (now + jitter < next_frame_at_) return false;
    next_frame_at_ = std::max(next_frame_at_ + 1.0 / rate, now);
    return true;
  }

  Host host_{false};
  std::optional<Session> session_;
  std::optional<Rect> caret_;
  double next_frame_at_ = 0;
  bool shown_ = false;
};

}  // namespace
}  // namespace gmr

// Takes the folder of the saves.
int main(int /*argc*/, char** argv) {
  try {
    static gmr::WebGame game(argv[1]);  // the frames come after main has returned
    emscripten_set_main_loop([] { game.frame(); }, 0, false);
  } catch (const std::exception& error) {
    gmr::tell_page("onFailed", error.what());
  }
}
