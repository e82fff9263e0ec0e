// An exported desktop game. It plays the game/ folder that lies beside it.

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_messagebox.h>

#include <CLI/CLI.hpp>

#include "backends/sdl/locations.hpp"
#include "engine/game_info.hpp"
#include "engine/session.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

// Only trying tells, since permissions say nothing of read-only disks or of Windows' rules.
bool is_writable(const std::string& folder) {
  const std::string probe = folder + "/.gmr-probe.tmp";
  try {
    const AppendingFile file(probe);
  } catch (const Error&) {
    return false;
  }
  std::error_code ignored;
  fs::remove(to_path(probe), ignored);
  return true;
}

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
    Project& project = def_.engine.project = Project::exported(folder_);
    info_ = GameInfo::read(project);
    def_.engine.strict = info_.strict;
    const bool has_saves = !real_path(project.data_folder).empty();
    if (!is_writable(has_saves ? project.data_folder : folder_ + "/game")) {
      if (const std::string folder = user_folder(); !folder.empty()) project.data_folder = folder;
    }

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

  // Makes this game's own folder among the user's data. Empty if the system has no such place.
  std::string user_folder() const {
    const std::string name = info_.id.empty() ? info_.name() : info_.id;
    const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath("gmr-games", name.c_str()),
                                                      &SDL_free);
    return path ? real_path(path.get()) : "";
  }

  // Returns a sentence that says where it is, if it could be written.
  std::string leave_log(std::string_view report, const Recorder* recorder = nullptr) const {
    const std::string folder = is_writable(folder_) ? folder_ : user_folder();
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

  std::string folder_ = real_path(executable_folder());
  bool headless_ = false;
  SessionDef def_;
  GameInfo info_{.title = "The game"};
};

}  // namespace
}  // namespace gmr

int main(int argc, char** argv) { return gmr::Player().run(argc, argv); }
