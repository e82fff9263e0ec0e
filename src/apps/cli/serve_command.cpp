#include "apps/cli/serve_command.hpp"

#include "apps/cli/export_command.hpp"
#include "apps/export/exporter.hpp"
#include "apps/export/server.hpp"
#include "base/error.hpp"
#include "base/log.hpp"

namespace gmr::cli {

int serve_game(const std::string& path, int port) {
  const Project project = Project::find(path);
  const std::string runtime = runtime_folder("web");
  const auto build = [&] { return make_export(project, Target::web, runtime).files; };
  Bundle files;
  try {
    files = build();
  } catch (const BrokenGame& error) {
    Log().warn(error.what());
    return 1;
  }
  const auto listener = LoopbackSocket::listen_on(port, "--port");
  Log().print(text("Serving at http://127.0.0.1:", listener.port(), "/\n",
                   "Reload the page to see your changes. Ctrl-C stops.\n"));
  serve(listener, std::move(files), build);
}

}  // namespace gmr::cli
