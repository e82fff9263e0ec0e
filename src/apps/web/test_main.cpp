// Runs the API's tests, or replays a recording at full speed, in a browser. No export has this
// program.

#include "apps/web/page.hpp"
#include "devtools/testing/test_runner.hpp"
#include "engine/session.hpp"

// Takes the folder of the saves, which it ignores, and the name of the tests or of a .input file,
// or "compiled" to run the game with `--jit always`.
int main(int /*argc*/, char** argv) {
  try {
    gmr::Host host(true);
    const gmr::Project project = gmr::Project::find(gmr::export_folder);
    const std::string name = argv[2];
    if (name.ends_with(".input")) {
      gmr::Session(host, {.engine = {.project = project}, .input = project.root + "/" + name})
          .run();
    } else if (name == "compiled") {
      gmr::Session(host, {.engine = {.project = project, .jit = gmr::jit::Mode::always}}).run();
    } else {
      gmr::run_tests(host, {.project = project, .only = name});
    }
    gmr::tell_page("onQuit", "");
  } catch (const std::exception& error) {
    gmr::tell_page("onFailed", error.what());
  }
}
