#include "engine/project.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "files/folder_walk.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

Project in_game_folder(const fs::path& game) {
  return {.root = from_path(game.parent_path()),
          .scripts_prefix = from_path(game.filename()) + "/scripts/",
          .assets_folder = from_path(game / "assets"),
          .data_folder = from_path(game / "data")};
}

// A script of a game keeps that game's assets. One on its own has those beside it.
Project of_one_script(const fs::path& script) {
  const fs::path folder = script.parent_path();
  Project project{
      .root = from_path(folder),
      .assets_folder = from_path(is_folder(folder / "assets") ? folder / "assets" : folder),
      .data_folder = from_path(folder / "data")};
  if (folder.filename() == "scripts") project = in_game_folder(folder.parent_path());
  project.only_script = project.scripts_prefix + from_path(script.filename());
  return project;
}

// A compiled script goes by the name of its source.
std::string source_name(std::string name) {
  if (name.ends_with(".mrb")) name.erase(name.size() - 3, 1);
  return name;
}

}  // namespace

Project Project::find(const std::string& path) {
  const std::string real = real_path(path);
  if (real.empty()) fail(Fault::file, "there is no folder or file named ", path);
  const fs::path place = to_path(real);
  if (!is_folder(place) && place.extension() == ".rb") return of_one_script(place);

  for (const fs::path& game : {place / "game", place}) {
    if (!is_folder(game / "scripts")) continue;
    Project project = in_game_folder(game);
    if (project.script_names().empty()) {
      fail(Fault::file, from_path(game / "scripts"), " has no .rb file. A game starts in main.rb.");
    }
    return project;
  }
  fail(Fault::file, real, " is not a game: it has no game/scripts/main.rb.\n",
       "Give a game's folder or one .rb file, or make a game with `gmr new my_game`.");
}

Project Project::exported(const std::string& folder) {
  Project project = in_game_folder(to_path(folder) / "game");
  project.compiled = true;
  if (project.script_names().empty()) {
    fail(Fault::file, "The game's files are missing from ", folder, "/game.\n",
         "If it came in an archive, unpack all of it first.");
  }
  return project;
}

std::vector<std::string> Project::files_under(const std::string& folder,
                                              std::string_view ending) const {
  std::vector<std::string> names;
  for (const std::string& path : files_below(text(root, "/", folder))) {
    if (path.ends_with(ending)) names.push_back(folder + path);
  }
  return names;
}

std::vector<std::string> Project::script_names() const {
  if (!only_script.empty()) return {only_script};
  std::vector<std::string> names = files_under(scripts_prefix, compiled ? ".mrb" : ".rb");
  for (std::string& name : names) name = source_name(name);
  std::sort(names.begin(), names.end(), comes_first_in_walk);
  const auto main = std::find(names.begin(), names.end(), scripts_prefix + "main.rb");
  if (main != names.end()) std::rotate(main, main + 1, names.end());
  return names;
}

std::string Project::read_script(const std::string& name) const {
  return read_file(text(root, "/", compiled ? name.substr(0, name.size() - 2) + "mrb" : name));
}

}  // namespace gmr
