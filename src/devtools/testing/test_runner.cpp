#include "devtools/testing/test_runner.hpp"

#include <algorithm>

#include "devtools/scratch_folder.hpp"
#include "devtools/testing/test_driver.hpp"
#include "devtools/tools.hpp"
#include "engine/game_info.hpp"
#include "files/disk.hpp"
#include "files/fs_path.hpp"
#include "script/call.hpp"

namespace gmr {
namespace {

constexpr const char* helper_file = "test/test_helper.rb";
// A test may do in one go what a game spreads over many frames.
constexpr double test_time_limit = 120;

class TestRun {
 public:
  TestRun(Host& host, const TestRunDef& def) : host_(host), def_(def) {}

  void run_file(const std::string& file) {
    may_rewind_ = mentions_rewind(file);
    std::size_t index = 0;
    while (run_next(file, index)) ++index;
  }

  int finish() {
    if (passed_ + failed_ + skipped_ == 0) {
      log_.warn(def_.only.empty()
                    ? "There are no tests. They go in test/NAME_test.rb, beside game/."
                    : text("No test has \"", def_.only, "\" in its file or name."));
    }
    if (skipped_ > 0) log_.print(text(skipped_, " skipped\n"));
    log_.print(text(passed_, " passed, ", failed_, " failed\n"));
    return failed_ == 0 && passed_ + skipped_ > 0 ? 0 : 1;
  }

 private:
  // Runs the first chosen test from `index` on, and leaves `index` at it. Says whether more follow.
  bool run_next(const std::string& file, std::size_t& index) {
    const ScratchFolder data;
    EngineDef engine_def{.project = def_.project,
                         .frame_time_limit = test_time_limit,
                         .stress = def_.stress,
                         .jit = def_.jit};
    engine_def.strict = GameInfo::is_strict(def_.project);
    add_developer_tools(engine_def);
    engine_def.project.data_folder = data.path();
    host_.window.reset();
    host_.desktop = {};
    TestDriver driver(def_.project.root, def_.update);
    std::unique_ptr<Engine> engine;
    const auto load_test = [&] {
      ruby::Vm& vm = engine->vm();
      driver.bind(vm);
      ruby::call(vm, vm.module("Internal::TestKit"), "install", vm.main());
      auto& loader = vm.service<ScriptLoader>();
      if (std::filesystem::exists(to_path(text(def_.project.root, "/", helper_file)))) {
        loader.evaluate_test_file(vm, helper_file);
      }
      loader.evaluate_test_file(vm, file);
    };
    std::optional<TestHistory> history;
    if (may_rewind_) driver.history = &history.emplace(host_, engine_def, engine, load_test);
    engine = std::make_unique<Engine>(host_, engine_def);
    engine->start();
    if (history) history->game_started();
    if (engine->error()) return count_failure(file, "the game does not start", *engine->error());

    ruby::Vm& vm = engine->vm();
    RClass* kit = vm.module("Internal::TestKit");
    std::vector<std::string> names;
    const auto load_error = attempt(*engine, [&] {
      load_test();
      names = ruby::from_ruby<std::vector<std::string>>(vm.mrb(), ruby::call(vm, kit, "names"));
    });
    if (load_error) return count_failure(file, "the file does not load", *load_error);

    const auto next_chosen = [&](std::size_t from) {
      while (from < names.size() && !is_chosen(file, names[from])) ++from;
      return from;
    };
    index = next_chosen(index);
    if (index == names.size()) return false;

    const auto error = attempt(*engine, [&] { ruby::call(vm, kit, "run", index); });
    engine->close();
    if (error && error->class_name == "Internal::TestKit::Skip") {
      ++skipped_;
      log_.print(text("SKIP ", error->place(), ": ", names[index], ": ", error->message, "\n"));
    } else if (error || engine->error()) {
      count_failure(file, names[index], error ? *error : *engine->error());
    } else {
      ++passed_;
    }
    return next_chosen(index + 1) < names.size();
  }

  template <class Body>
  std::optional<ErrorReport> attempt(Engine& engine, Body body) {
    auto& watchdog = engine.vm().service<Watchdog>();
    watchdog.watch();
    const auto error = engine.vm().protect(body);
    watchdog.rest();
    return error ? std::optional(ErrorReport(*error, def_.project)) : std::nullopt;
  }

  // Keeping history slows every frame, so only a test that may need it pays.
  bool mentions_rewind(const std::string& file) const {
    return std::ranges::any_of(def_.project.files_under("test/", ".rb"), [&](const auto& name) {
      return (name == file || !name.ends_with("_test.rb")) &&
             read_file(text(def_.project.root, "/", name)).find("rewind") != std::string::npos;
    });
  }

  bool is_chosen(const std::string& file, const std::string& name) const {
    return file.find(def_.only) != std::string::npos || name.find(def_.only) != std::string::npos;
  }

  bool count_failure(const std::string& file, std::string_view name, const ErrorReport& error) {
    ++failed_;
    log_.print(text("FAIL ", file, ": ", name, "\n", error.to_text(), "\n\n"));
    return false;
  }

  Host& host_;
  const TestRunDef& def_;
  Log log_;
  bool may_rewind_ = false;
  int passed_ = 0;
  int failed_ = 0;
  int skipped_ = 0;
};

}  // namespace

int run_tests(Host& host, const TestRunDef& def) {
  std::vector<std::string> files = def.project.files_under("test/", "_test.rb");
  // Naming a file spares starting a game for each of the others, only to read its tests' names.
  const auto is_other = [&](const std::string& file) { return file.find(def.only) == file.npos; };
  if (!std::all_of(files.begin(), files.end(), is_other)) std::erase_if(files, is_other);

  TestRun run(host, def);
  for (const std::string& file : files) run.run_file(file);
  return run.finish();
}

}  // namespace gmr
