// The developer's tool. It exits with 0, with 1 for an error in the game, and with 2 for a wrong
// call.

#include <CLI/CLI.hpp>

#include "apps/cli/debug_command.hpp"
#include "apps/cli/export_command.hpp"
#include "apps/cli/new_command.hpp"
#include "apps/cli/serve_command.hpp"
#include "devtools/hot_reload.hpp"
#include "devtools/monkey/monkey.hpp"
#include "devtools/testing/test_runner.hpp"
#include "devtools/timeline/time_travel.hpp"
#include "devtools/tools.hpp"
#include "devtools/video/video.hpp"
#include "engine/game_info.hpp"
#include "engine/session.hpp"

namespace gmr::cli {
namespace {

constexpr int game_error = 1;
constexpr int wrong_call = 2;

constexpr const char* path_help = "A folder that holds game/, game/ itself, or one .rb file";

// A command's options, and then what it does with them. An Error from that is a wrong call.
using Action = std::function<int()>;

// Returns what is wrong, as CLI11 asks of a check.
std::string whole_number(const std::string& given) {
  const bool digits = !given.empty() && given.find_first_not_of("0123456789") == std::string::npos;
  return digits ? "" : given + " is not a whole number of 0 or more";
}

void add_collector_option(CLI::App& command, ruby::Stress& stress) {
  const std::map<std::string, ruby::Stress> modes{{"full", ruby::Stress::full},
                                                  {"steps", ruby::Stress::steps}};
  command.add_option("--collector", stress)->transform(CLI::CheckedTransformer(modes))->group("");
}

void add_jit_option(CLI::App& command, jit::Mode& mode) {
  const auto choose = [&mode](const std::string& name) {
    mode = name == "off" ? jit::Mode::off : name == "on" ? jit::Mode::on : jit::Mode::always;
  };
  command
      .add_option_function<std::string>(
          "--jit", choose, "Compile Ruby never, where it is hot (the default), or all of it")
      ->check(CLI::IsMember({"off", "on", "always"}))
      ->envname("GMR_JIT");
}

// A machine that cannot show the game is no fault of the call.
int with_host(bool headless, const std::function<int(Host&)>& body) {
  std::optional<Host> host;
  try {
    host.emplace(headless);
  } catch (const Error& error) {
    Log().warn(text("gmr: ", error.what()));
    return game_error;
  }
  return body(*host);
}

Action define_new(CLI::App& command) {
  struct Options {
    std::string folder;
    std::string name = "basic";
  };
  const auto options = std::make_shared<Options>();
  command.add_option("DIR", options->folder, "The folder to make it in")->required();
  command.add_option("--template", options->name, "basic, or one of the examples")
      ->type_name("NAME");
  return [options] {
    new_game(options->folder, options->name);
    return 0;
  };
}

Action define_run_with(CLI::App& command, debugger::Driver driver) {
  struct Options : SessionDef {
    DebugOptions debug;
    std::string path = ".";
    std::string video;
    bool headless = false;
    bool profile = false;
  };
  const auto options = std::make_shared<Options>();
  options->engine.frame_time_limit = Watchdog::default_limit;
  command.add_option("PATH", options->path, path_help);
  command.add_flag("--headless", options->headless, "Run with no window or sound, unpaced");
  command.add_option("--frames", options->frames, "Stop after this many frames")
      ->type_name("N")
      ->check(&whole_number);
  command.add_option("--dt", options->dt, "Fix the time step")->type_name("SECONDS");
  command.add_option("--seed", options->seed, "Seed the random numbers")
      ->type_name("N")
      ->check(&whole_number);
  command.add_option("--input", options->input, "Play an input script or a recording")
      ->type_name("FILE");
  command.add_option("--record", options->record, "Write a recording that --input repeats")
      ->type_name("FILE");
  command.add_option("--screenshot", options->screenshot, "Save the last frame as a PNG")
      ->type_name("FILE");
  command.add_option("--video", options->video, "Save the run as a GIF, or as a video with ffmpeg")
      ->type_name("FILE");
  command
      .add_option("--frame-limit", options->engine.frame_time_limit,
                  "Stop a frame that runs for this long; 10 by default, and 0 for never")
      ->type_name("SECONDS");
  command.add_flag(
      "--strict", options->engine.strict,
      "Enforce private, protected and frozen literals, as game.json's \"strict\" does");
  command.add_flag("--profile", options->profile, "Print the hottest methods at the end");
  options->debug.driver = std::move(driver);
  CLI::Option* debug =
      command
          .add_option("--debug", options->debug.port, "Let a debugger attach on this local port")
          ->type_name("PORT")
          ->check(CLI::Range(0, 65535));
  command.add_flag("--debug-wait", options->debug.waits, "Start only once a debugger has attached")
      ->needs(debug);
  add_jit_option(command, options->engine.jit);
  add_collector_option(command, options->engine.stress);
  return [options] {
    if (options->dt && !std::isfinite(positive(*options->dt, "--dt"))) {
      fail(Fault::argument, "--dt must be a number of seconds");
    }
    not_negative(options->engine.frame_time_limit, "--frame-limit");
    options->engine.project = Project::find(options->path);
    options->engine.reloadable = !options->headless;
    const GameInfo info = GameInfo::read(options->engine.project);
    options->engine.strict |= info.strict;
    options->engine.warns_of_lenience = true;
    return with_host(options->headless, [&](Host& host) {
      info.apply_to(host.window);
      SessionDef def = *options;
      add_developer_tools(def.engine, options->profile);
      add_hot_reload(def);
      add_timeline(def);
      Video video(options->video, def);
      const int status = run_session(host, std::move(def), options->debug);
      return video.finish() || status != 0 ? status : wrong_call;
    });
  };
}

Action define_run(CLI::App& command) { return define_run_with(command, nullptr); }

Action define_debug(CLI::App& /*command*/) {
  const auto launcher = [](std::vector<std::string> arguments, debugger::Driver driver) {
    CLI::App command;
    Action action = define_run_with(command, std::move(driver));
    std::ranges::reverse(arguments);  // as CLI11 takes them
    command.parse(arguments);
    return action;
  };
  return [launcher] { return debugger::serve_on_standard_streams(launcher); };
}

Action define_test(CLI::App& command) {
  struct Options : TestRunDef {
    std::string path = ".";
  };
  const auto options = std::make_shared<Options>();
  command.add_option("PATH", options->path, "A folder that holds game/ and test/");
  command
      .add_option("--only", options->only,
                  "Run the files, or else the tests, with this in their name")
      ->type_name("TEXT");
  command.add_flag("--update", options->update, "Save each screenshot as the right one");
  add_jit_option(command, options->jit);
  add_collector_option(command, options->stress);
  return [options] {
    options->project = Project::find(options->path);
    return with_host(true, [&](Host& host) { return run_tests(host, *options); });
  };
}

Action define_monkey(CLI::App& command) {
  struct Options : MonkeyDef {
    std::string path = ".";
  };
  const auto options = std::make_shared<Options>();
  command.add_option("PATH", options->path, path_help);
  command.add_option("--seconds", options->seconds, "Play for this long; 60 by default")
      ->type_name("N");
  command.add_option("--frames", options->frames, "Play this many frames, however long they take")
      ->type_name("N")
      ->check(&whole_number);
  command.add_option("--seed", options->seed, "Make the moves of an earlier run again")
      ->type_name("N")
      ->check(&whole_number);
  command
      .add_option("-o,--output", options->output, "For an error's input; monkey.input by default")
      ->type_name("FILE");
  command
      .add_option("--frame-limit", options->engine.frame_time_limit,
                  "Take a frame that runs for this long to be endless; 3 by default")
      ->type_name("SECONDS");
  add_jit_option(command, options->engine.jit);
  return [options] {
    positive(options->seconds.value_or(1), "--seconds");
    positive(options->engine.frame_time_limit, "--frame-limit");
    options->engine.project = Project::find(options->path);
    options->engine.strict = GameInfo::is_strict(options->engine.project);
    return with_host(true, [&](Host& host) { return run_monkey(host, *options); });
  };
}

Action define_export(CLI::App& command) {
  const auto options = std::make_shared<ExportOptions>();
  command.add_option("TARGET", options->target, "Where the game is to run")
      ->required()
      ->check(CLI::IsMember({"web", "linux", "windows", "macos"}));
  command.add_option("PATH", options->path, path_help);
  command
      .add_option("-o,--output", options->folder,
                  "The folder for the result; dist/TARGET by default")
      ->type_name("DIR");
  command.add_flag("--zip", options->zip,
                   "Also pack it as a zip in that folder, ready for itch.io");
  return [options] { return export_game(*options); };
}

Action define_serve(CLI::App& command) {
  struct Options {
    std::string path = ".";
    int port = 8080;
  };
  const auto options = std::make_shared<Options>();
  command.add_option("PATH", options->path, path_help);
  command.add_option("--port", options->port, "8080 by default, and 0 for any that is free")
      ->type_name("N")
      ->check(CLI::Range(0, 65535));
  return [options] { return serve_game(options->path, options->port); };
}

int run(int argc, char** argv) {
  CLI::App app("gmr makes and runs 2D games written in Ruby.", "gmr");
  app.set_version_flag("--version", "gmr " GMR_VERSION);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, Action> actions;
  const auto add = [&](const char* name, const char* help, Action (*define)(CLI::App&)) {
    CLI::App* command = app.add_subcommand(name, help);
    actions[command] = define(*command);
  };
  add("new", "Make a game", &define_new);
  add("run", "Run a game, and reload it when a file changes", &define_run);
  add("debug", "Be an editor's debug adapter, on standard input and output", &define_debug);
  add("test", "Run a game's tests", &define_test);
  add("monkey", "Play a game at random, and turn an error into a test", &define_monkey);
  add("export", "Make a game ready to ship", &define_export);
  add("serve", "Play a game's web export in a browser on this machine", &define_serve);

  try {
    app.parse(argc, app.ensure_utf8(argv));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_call;
  }
  if (app.get_subcommands().empty()) {
    Log().warn(app.help());
    return wrong_call;
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace
}  // namespace gmr::cli

int main(int argc, char** argv) {
  try {
    return gmr::cli::run(argc, argv);
  } catch (const std::exception& error) {
    gmr::Log().warn(gmr::text("gmr: ", error.what()));
    return gmr::cli::wrong_call;
  }
}
