// An exported desktop game. It plays the game/ folder that comes with it.

#include <SDL3/SDL_messagebox.h>

#include <CLI/CLI.hpp>

#include "apps/player/places.hpp"
#include "engine/game_info.hpp"
#include "engine/session.hpp"
#include "files/pack.hpp"

namespace gmr {
namespace {

std::string about(const Recorder& recorder) {
  return text("\nThe file error.input is a recording of this run, which ",
              recorder.is_full() ? "reached its size limit before the error.\n"
                                 : "lets the game's maker repeat the error.\n",
              Recorder::notice, "\n");
}

class Player {
 public:
  int run(int argc, char** argv) {
    CLI::App app("A game made with gmr.");
    app.allow_extras();  // launchers add arguments of their own
    app.add_flag("--headless", headless_, "Run with no window or sound, unpaced");
    app.add_option("--frames", def_.frames, "Stop after this many frames");
    app.add_option("--seed", def_.seed, "Seed the random numbers");
    app.add_option("--input", def_.input, "Play an input script or a recording");
    app.add_option("--screenshot", def_.screenshot, "Save the last frame as a PNG");
    try {
      app.parse(argc, app.ensure_utf8(argv));
      return play();
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
      Log().warn(error.what());
      const std::string message = error.what() + leave_log(error.what());
      if (!headless_) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, info_.title.c_str(), message.c_str(),
                                 nullptr);
      }
      return 1;
    }
  }

 private:
  int play() {
    Project& project = def_.engine.project = Project::exported(places_.game_folder());
    info_ = GameInfo::read(project);
    def_.engine.strict = info_.strict;
    if (info_.pack) {
      project.assets_folder = text(places_.game_folder(), "/game/", GameInfo::pack_file);
      mount_pack(project.assets_folder);
    }
    project.data_folder = places_.saves_folder(info_, project.data_folder);

    Host host(headless_);
    info_.apply_to(host.window);
    def_.records_in_memory = true;
    Session session(host, def_);
    // The window shows an error until it is closed, and the log must not wait for that.
    bool logged = false;
    const auto log_error = [&] {
      const auto& error = session.engine().error();
      if (!error || std::exchange(logged, true)) return;
      leave_log(error->to_text(), &*session.recorder());
    };
    while (session.step()) {
      log_error();
      session.pace();
    }
    const int status = session.finish();
    log_error();
    return status;
  }

  // Returns a sentence that says where it is, if it could be written.
  std::string leave_log(std::string_view report, const Recorder* recorder = nullptr) const {
    const std::string folder = places_.log_folder(info_);
    if (folder.empty()) return "";
    try {
      write_file(folder + "/error.log", text(info_.title, " ", info_.version, "\n", report, "\n",
                                             recorder != nullptr ? about(*recorder) : ""));
      if (recorder != nullptr) write_file(folder + "/error.input", recorder->contents());
    } catch (const Error&) {
      return "";
    }
    return text("\n\nThis message is kept in ", folder, "/error.log.");
  }

  Places places_;
  bool headless_ = false;
  SessionDef def_;
  GameInfo info_{.title = "The game"};
};

}  // namespace
}  // namespace gmr

int main(int argc, char** argv) { return gmr::Player().run(argc, argv); }
