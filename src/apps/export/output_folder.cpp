#include "apps/export/output_folder.hpp"

#include <set>
#include <sstream>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "files/files.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_name = ".gmr-export";
constexpr std::string_view list_heading = "gmr export 1";

std::set<std::string> earlier_files(const Files& folder) {
  std::set<std::string> paths;
  if (!folder.exists(Root::data, list_name)) return paths;
  std::istringstream lines(folder.read(Root::data, list_name));
  std::string line;
  if (!std::getline(lines, line) || line != list_heading) return paths;
  while (std::getline(lines, line)) paths.insert(line);
  return paths;
}

// With a last slash. The folder need not exist yet.
std::string resolved(const std::string& folder) {
  return from_path(fs::weakly_canonical(fs::absolute(to_path(folder))) / "");
}

void refuse_sources(const std::string& folder, const Project& project) {
  const std::string place = resolved(folder);
  const std::string scripts = text(project.root, "/", project.scripts_prefix);
  const auto holds_place = [&](const std::string& source) {
    return resolved(source) != resolved(project.root) && place.starts_with(resolved(source));
  };
  // An export's game/ inside the game's own would be taken for it.
  const bool is_game = !project.scripts_prefix.empty() && place == resolved(scripts + "..");
  if (is_game || holds_place(scripts) || holds_place(project.assets_folder) ||
      holds_place(project.data_folder)) {
    fail(Fault::argument, folder, " is among the game's own files. Choose another with -o.");
  }
  if (!Project{.root = folder}.files_under("game/scripts/", ".rb").empty()) {
    fail(Fault::argument, folder, " holds a game's source. Choose another folder with -o.");
  }
}

void remove_empty_folders(const fs::path& root, fs::path inside) {
  std::error_code error;
  while (!inside.empty() && fs::is_directory(fs::symlink_status(root / inside, error)) &&
         fs::remove(root / inside, error)) {
    inside = inside.parent_path();
  }
}

}  // namespace

void write_export(const Bundle& files, const std::string& folder, const Project& project) {
  const fs::path root = to_path(folder);
  if (fs::exists(root) && !fs::is_directory(root)) fail(Fault::file, folder, " is not a folder");
  refuse_sources(folder, project);

  Files output("", folder);
  const std::set<std::string> earlier = earlier_files(output);
  std::string list = text(list_heading, "\n");
  for (const BundleFile& file : files) {
    if (!earlier.contains(file.path) && output.exists(Root::data, file.path)) {
      fail(Fault::file, folder, "/", file.path,
           " is in the way, and is not from an earlier export.",
           " Move it, or choose another folder with -o.");
    }
    list += file.path + "\n";
  }

  for (const std::string& path : earlier) {
    if (output.remove(Root::data, path)) remove_empty_folders(root, to_path(path).parent_path());
  }
  // First, so that the next export can clear away one that was cut short.
  output.write(Root::data, list_name, list);
  for (const BundleFile& file : files) {
    const fs::path path = root / to_path(file.path);
    fs::create_directories(path.parent_path());
    AppendingFile(from_path(path)).append(file.bytes);  // thousands of flushes would take long
    if (file.executable) fs::permissions(path, static_cast<fs::perms>(0755));
  }
}

}  // namespace gmr
