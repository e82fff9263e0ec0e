#include "apps/cli/export_command.hpp"

#include "apps/export/exporter.hpp"
#include "apps/export/output_folder.hpp"
#include "apps/export/zip.hpp"
#include "backends/sdl/locations.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "files/disk.hpp"
#include "files/fs_path.hpp"

namespace gmr::cli {
namespace {

Target target_named(const std::string& name) {
  if (name == "web") return Target::web;
  if (name == "macos") return Target::macos;
  return name == "windows" ? Target::windows : Target::linux_desktop;
}

std::string runtime_file(Target target) {
  if (target == Target::web) return "/gmr.wasm";
  return target == Target::windows ? "/player.exe" : "/player";
}

// Beside game/, or inside a game's folder that has another name and so no project around it.
std::string default_folder(const Project& project, const std::string& target) {
  const auto game = to_path(project.data_folder).parent_path();
  return text(from_path(game.filename() == "game" ? game.parent_path() : game), "/dist/", target);
}

}  // namespace

std::string runtime_folder(const std::string& target) {
  const std::string bin = executable_folder();
  const std::string preset = target == "linux" || target == "macos" ? "release" : target;
  // Installed; made by the same build as this program; made by the build folder beside it.
  for (const std::string& folder :
       {text(bin, "../share/gmr/runtimes/", target), text(bin, "runtimes/", target),
        text(bin, "../", preset, "/runtimes/", target)}) {
    if (!real_path(folder + runtime_file(target_named(target))).empty()) return folder;
  }
  if (target == "macos") {
    fail(Fault::file, "this gmr has no runtime for macos. On a Mac, `./dev build` in gmr's source ",
         "folder makes it, as does the GitHub Actions workflow there.\n",
         "Copy the folder build/release/runtimes/macos to ", bin, "runtimes/macos.");
  }
  fail(Fault::file, "this gmr has no runtime for ", target,
       ". In gmr's source folder, `./dev build ", preset, "` makes it",
       target == "linux" ? " on Linux" : "", ", and `./dev package` then packs it with gmr.");
}

int export_game(const ExportOptions& options) {
  const Project project = Project::find(options.path);
  const Target target = target_named(options.target);
  Log log;
  Export result;
  try {
    result = make_export(project, target, runtime_folder(options.target));
  } catch (const BrokenGame& error) {
    log.warn(text(error.what(), "\nNothing was exported."));
    return 1;
  }
  auto& [info, files] = result;
  const std::string archive =
      text(info.name(), info.version.empty() ? "" : "-", info.version, "-", options.target, ".zip");
  if (options.zip) files.push_back({archive, zip(files)});

  const std::string folder =
      options.folder.empty() ? default_folder(project, options.target) : options.folder;
  write_export(files, folder, project);
  log.print(text("Exported ", info.title, " to ", folder, "\n"));
  if (options.zip) log.print(text("Packed it as ", folder, "/", archive, "\n"));

  if (target == Target::web && info.id.empty()) {
    log.warn(
        "note: with no \"id\" in game/game.json, saves are lost if the game's address changes.");
  }
  if (!Project{.root = folder}.files_under("game/data/", "").empty()) {
    log.warn(text("warning: ", folder, "/game/data holds saves from playing the last export.",
                  " Delete it before you share the folder; a zip leaves it out."));
  }
  return 0;
}

}  // namespace gmr::cli
