// Runs the API's tests in a browser. No export has this program.

#include "apps/web/page.hpp"
#include "devtools/testing/test_runner.hpp"

// Takes the folder of the saves, which it ignores, and the name of the tests to run.
int main(int /*argc*/, char** argv) {
  try {
    gmr::Host host(true);
    gmr::run_tests(host, {.project = gmr::Project::find(gmr::export_folder), .only = argv[2]});
    gmr::tell_page("onQuit", "");
  } catch (const std::exception& error) {
    gmr::tell_page("onFailed", error.what());
  }
}
