#include "apps/cli/new_command.hpp"

#include <map>

#include "apps/cli/resources.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "files/disk.hpp"
#include "files/folder_walk.hpp"
#include "files/fs_path.hpp"

namespace gmr::cli {
namespace {

namespace fs = std::filesystem;

// From a path in the new game to the file that it is a copy of.
using Plan = std::map<std::string, fs::path>;

fs::path find_template(const fs::path& resources, const std::string& name) {
  std::map<std::string, fs::path> templates;
  for (const char* kind : {"templates", "examples"}) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(resources / kind, ignored)) {
      if (fs::exists(entry.path() / "game")) templates[from_path(entry.path().filename())] = entry;
    }
  }
  if (const auto found = templates.find(name); found != templates.end()) return found->second;
  std::string names;
  for (const auto& [known, path] : templates) names += text(names.empty() ? "" : ", ", known);
  fail(Fault::argument, "there is no template named ", name, ". These exist: ", names, ".");
}

void add_folder(Plan& plan, const fs::path& from, const std::string& to) {
  for (const std::string& path : files_below(from_path(from))) {
    // Someone may have played the example, and their saves are not part of it.
    if (!(to + path).starts_with("game/data/")) plan[to + path] = from / to_path(path);
  }
}

Plan plan_for(const std::string& template_name) {
  const fs::path resources = to_path(resource_folder());
  const fs::path source = find_template(resources, template_name);
  Plan plan;
  add_folder(plan, source / "game", "game/");
  add_folder(plan, source / "test", "test/");
  add_folder(plan, to_path(signature_folder()), "sig/gmr/");
  add_folder(plan, resources / "templates/common", "");
  // Under its own name it would act on the engine's repository.
  auto ignore_file = plan.extract("gitignore");
  ignore_file.key() = ".gitignore";
  plan.insert(std::move(ignore_file));
  return plan;
}

// A new game is strict, unless its template says otherwise.
void make_strict(const std::string& info_file) {
  if (!fs::exists(to_path(info_file))) return write_file(info_file, "{\n  \"strict\": true\n}\n");
  std::string info = read_file(info_file);
  if (info.find("\"strict\"") != std::string::npos) return;
  write_file(info_file, info.insert(info.find('{') + 1, "\n  \"strict\": true,"));
}

}  // namespace

void new_game(const std::string& folder, const std::string& template_name) {
  if (folder.empty()) fail(Fault::argument, "the game needs a folder's name");
  const Plan plan = plan_for(template_name);
  const auto exists = [&](const std::string& path) {
    return fs::exists(fs::symlink_status(to_path(text(folder, "/", path))));
  };
  if (exists("game")) fail(Fault::file, folder, " holds a game already. Nothing was changed.");
  for (const auto& [path, source] : plan) {
    if (exists(path)) fail(Fault::file, folder, "/", path, " exists already. Nothing was changed.");
  }

  for (const auto& [path, source] : plan) {
    write_file(text(folder, "/", path), read_file(from_path(source)));
  }
  make_strict(folder + "/game/game.json");
  fs::create_directories(to_path(folder + "/game/assets"));
  const std::string quote = folder.find(' ') == std::string::npos ? "" : "\"";
  Log().print(text("Made ", folder,
                   ". Start it, and edit game/scripts/main.rb while it runs:\n\n  cd ", quote,
                   folder, quote, "\n  gmr run\n"));
}

}  // namespace gmr::cli
