#include "apps/export/exporter.hpp"

#include <iomanip>
#include <sstream>

#include "apps/export/app_bundle.hpp"
#include "apps/export/exe_resources.hpp"
#include "apps/export/web_page.hpp"
#include "apps/export/zip.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "engine/error_report.hpp"
#include "files/disk.hpp"
#include "files/files.hpp"
#include "files/folder_walk.hpp"
#include "files/pack.hpp"
#include "script/compiler.hpp"

namespace gmr {
namespace {

std::string compile_script(const Project& project, const std::string& name,
                           const std::string& source, const std::string& shipped_name) {
  auto result = ruby::compile_to_bytecode(source, shipped_name);
  if (auto* error = std::get_if<ruby::ScriptError>(&result)) {
    error->file = name;
    throw BrokenGame(ErrorReport(*error, project).to_text());
  }
  return std::get<std::string>(std::move(result));
}

// Goes by the text alone, so it misses a `require` whose name is computed.
bool requires_a_file(const std::string& source, const std::string& folder) {
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    line = line.substr(0, line.find('#'));
    if (line.find("require_relative") != std::string::npos) return true;
    const std::size_t quote = line.find_first_of("\"'", line.find("require"));
    if (quote == std::string::npos) continue;
    std::string name;
    std::istringstream(line.substr(quote)) >> std::quoted(name, line[quote]);
    if (!real_path(text(folder, "/", name, name.ends_with(".rb") ? "" : ".rb")).empty())
      return true;
  }
  return false;
}

void add_scripts(Bundle& files, const Project& project) {
  for (const std::string& name : project.script_names()) {
    const std::string source = project.read_script(name);
    if (!project.only_script.empty() &&
        requires_a_file(source, project.root + "/" + project.scripts_prefix)) {
      throw BrokenGame(name +
                       " requires other files. Put them all in game/scripts, and export that.");
    }
    const std::string shipped = "game/scripts/" + name.substr(project.scripts_prefix.size());
    files.push_back({shipped.substr(0, shipped.size() - 2) + "mrb",
                     compile_script(project, name, source, shipped)});
  }
}

// Their paths are from the assets folder.
Bundle read_assets(const Project& project) {
  // A lone script reads whatever lies beside it, which could be anything that its author owns.
  if (project.assets_folder == project.root) {
    Log().warn(
        "note: only the script is exported. Files that it reads belong in assets/ beside it.");
    return {};
  }
  Bundle files;
  const Files resolver(project.assets_folder, "");
  for (const std::string& path : files_below(project.assets_folder)) {
    std::string place;
    try {
      place = resolver.locate(Root::assets, path);
    } catch (const Error& error) {
      Log().warn(text("warning: left out an asset that the game cannot load: ", error.what()));
      continue;
    }
    files.push_back({path, read_file(place)});
  }
  return files;
}

// Not compressed, so that music can be streamed from it.
BundleFile make_pack(const Bundle& assets) {
  BundleFile pack{text("game/", GameInfo::pack_file), zip(assets, Packing::stored)};
  if (std::ssize(pack.bytes) > max_pack_size) {
    fail(Fault::range, R"(game.json: the assets are over the limit of 2 GB for "pack")");
  }
  return pack;
}

// The game/ folder of every export. It is made from a list, so saves and tests cannot get in.
Export gather_game(const Project& project, Target target) {
  try {
    Export game{GameInfo::read(project)};
    if (game.info.icon) {
      game.files.push_back({text("game/", GameInfo::icon_file), encode_png(*game.info.icon)});
    }
    add_scripts(game.files, project);
    Bundle assets = read_assets(project);
    // A page has its assets in one file as it is.
    if (target == Target::web || assets.empty()) game.info.pack = false;
    if (game.info.pack) {
      game.files.push_back(make_pack(assets));
    } else {
      for (BundleFile& asset : assets) {
        game.files.push_back({"game/assets/" + asset.path, std::move(asset.bytes)});
      }
    }
    game.files.push_back({"game/game.json", game.info.to_json()});
    return game;
  } catch (const Error& error) {
    throw BrokenGame(error.what());
  }
}

}  // namespace

Export make_export(const Project& project, Target target, const std::string& runtime_folder) {
  Export result = gather_game(project, target);
  auto& [info, files] = result;
  const BundleFile licences{"LICENSES.txt", read_file(runtime_folder + "/LICENSES.txt")};
  if (target == Target::web) {
    files = make_web_page(info, files, runtime_folder);
  } else if (target == Target::windows) {
    std::string program = read_file(runtime_folder + "/player.exe");
    fill_exe_resources(program, info);
    files.push_back({info.name() + ".exe", std::move(program), true});
  } else if (target == Target::macos) {
    files.push_back(licences);  // players drag the application away by itself
    files = make_app_bundle(info, read_file(runtime_folder + "/player"), std::move(files));
  } else {
    files.push_back({info.name(), read_file(runtime_folder + "/player"), true});
  }
  files.push_back(licences);
  return result;
}

}  // namespace gmr
