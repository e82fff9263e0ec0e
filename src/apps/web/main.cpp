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

// What SDL does not see: the safe area, and the text of an input method or a phone's keyboard.
void add_page_events(std::vector<InputEvent>& events) {
  const std::string lines = ask_page("takeEvents");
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
    def.more_events = &add_page_events;
    def.records_in_memory = true;
    session_.emplace(host_, def);
  }

  // The browser calls this once for each refresh of the display, while the page can be seen.
  void frame() {
    if (!is_hidden_ && is_due()) step();
  }

  // A hidden page may never be shown again, so the game gets a frame in which to save. That is also
  // when a phone is likeliest to take the graphics away.
  void set_hidden(bool hidden) {
    is_hidden_ = hidden;
    if (hidden) step();
    if (!session_) return;
    if (hidden && !is_paused()) host_.renderer.back_up_canvases(true);
    session_->skip_time();
  }

  // The page says when the context is back. It may be lost before the page hears of that.
  void set_graphics(bool present) {
    has_graphics_ = present;
    if (!session_ || !present) return;
    host_.renderer.restore();
    session_->skip_time();
  }

 private:
  bool is_paused() const { return !has_graphics_ || is_context_lost(); }

  void step() {
    if (!session_ || is_paused()) return;
    const bool going = session_->step();
    const auto& error = session_->engine().error();
    if (going && !error) {
      if (!std::exchange(shown_, true)) tell_page("onStarted", "");
      show_caret();
      host_.renderer.back_up_canvases(false);
      return;
    }
    session_->finish();
    emscripten_cancel_main_loop();
    if (error) tell_page("onRecording", session_->recorder()->contents().c_str());
    error ? tell_page("onFailed", error->to_text().c_str()) : tell_page("onQuit", "");
    session_.reset();  // and with it the music
  }

  // A game that reads text with no field has its composition drawn at the bottom left.
  void show_caret() {
    const TextInput& input = session_->engine().text_input();
    std::optional<Rect> caret = input.caret();
    if (!caret && input.is_wanted()) caret = Rect{0, host_.window.size().vec().y - 32, 1, 32};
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
  bool is_hidden_ = false;
  bool has_graphics_ = true;
};

WebGame* game = nullptr;

void guard(FunctionRef<void()> body) {
  try {
    body();
  } catch (const std::exception& error) {
    emscripten_cancel_main_loop();
    game = nullptr;
    tell_page("onFailed", error.what());
  }
}

}  // namespace
}  // namespace gmr

// page/start.js calls these two.
extern "C" EMSCRIPTEN_KEEPALIVE void gmr_set_hidden(bool hidden) {
  if (gmr::game != nullptr) gmr::guard([&] { gmr::game->set_hidden(hidden); });
}

extern "C" EMSCRIPTEN_KEEPALIVE void gmr_set_graphics(bool present) {
  if (gmr::game != nullptr) gmr::guard([&] { gmr::game->set_graphics(present); });
}

// Takes the folder of the saves.
int main(int /*argc*/, char** argv) {
  gmr::guard([&] {
    static gmr::WebGame game(argv[1]);  // the frames come after main has returned
    gmr::game = &game;
    emscripten_set_main_loop([] { game.frame(); }, 0, false);
  });
}
