#include "files/folder_walk.hpp"

#include <algorithm>

#include "files/disk.hpp"
#include "files/fs_path.hpp"

namespace gmr {

namespace {

namespace fs = std::filesystem;

// `ancestors` has the real paths of the folders that lead here, since a link may lead back to one.
void walk(const fs::path& folder, const std::string& prefix, std::vector<std::string>& ancestors,
          std::vector<std::string>& paths) {
  const std::string real = real_path(from_path(folder));
  if (!real.empty() && std::find(ancestors.begin(), ancestors.end(), real) != ancestors.end())
    return;
  ancestors.push_back(real);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = from_path(entry->path().filename());
    if (name.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      walk(entry->path(), prefix + name + "/", ancestors, paths);
    } else {
      paths.push_back(prefix + name);
    }
  }
  ancestors.pop_back();
}

}  // namespace

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> ancestors;
  std::vector<std::string> paths;
  walk(to_path(folder), "", ancestors, paths);
  std::sort(paths.begin(), paths.end(), comes_first_in_walk);
  return paths;
}

bool comes_first_in_walk(std::string_view path, std::string_view other) {
  while (true) {
    const std::size_t end = path.find('/');
    const std::size_t other_end = other.find('/');
    const bool is_file = end == path.npos;
    if (is_file != (other_end == other.npos)) return is_file;
    const int order = path.substr(0, end).compare(other.substr(0, other_end));
    if (order != 0 || is_file) return order < 0;
    path.remove_prefix(end + 1);
    other.remove_prefix(other_end + 1);
  }
}

}  // namespace gmr
