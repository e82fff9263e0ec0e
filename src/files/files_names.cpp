// The rules for paths that need no look at the disk.

#include <algorithm>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "files/files.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_path_size = 1024;
constexpr std::string_view separators = "/\\";

bool is_absolute(std::string_view path) {
  const bool drive =
      path.size() >= 2 && path[1] == ':' && (path[0] | 32) >= 'a' && (path[0] | 32) <= 'z';
  return drive || path.find_first_of(separators) == 0;
}

void check_letters(std::string_view path) {
  if (path.size() > max_path_size) {
    fail(Fault::file, "a path of ", path.size(), " bytes is over the limit of ", max_path_size);
  }
  if (path.find('\0') != std::string_view::npos) fail(Fault::file, "a path cannot hold a NUL byte");
  if (!is_utf8(path)) fail(Fault::file, "a path must be valid UTF-8");
}

// Calls `visit` with each name in a path, but for "." and empty ones.
template <class Visit>
void each_name(std::string_view path, Visit visit) {
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find_first_of(separators));
    if (!name.empty() && name != ".") visit(name);
    path.remove_prefix(std::min(path.size(), name.size() + 1));
  }
}

void add_name(std::string& path, std::string_view name) {
  if (!path.empty()) path += '/';
  path += name;
}

void drop_last_name(std::string& path) {
  const std::size_t slash = path.rfind('/');
  path.resize(slash == std::string::npos ? 0 : slash);
}

}  // namespace

std::string Files::normalize(std::string_view path) {
  check_letters(path);
  std::string normal;
  each_name(path, [&](std::string_view name) {
    if (name == "..") {
      fail(Fault::file, "the path \"", path, "\" has \"..\"; paths stay inside the game's folders");
    }
    add_name(normal, name);
  });
  if (is_absolute(path) || is_absolute(normal)) {
    fail(Fault::file, "the path \"", path,
         "\" is absolute; give one that starts inside the assets or data folder");
  }
  return normal;
}

std::string Files::beside(std::string_view file, std::string_view relative) {
  check_letters(relative);
  const auto refuse = [&](std::string_view reason) {
    fail(Fault::file, "\"", file, "\" refers to \"", relative, "\", which ", reason);
  };
  if (is_absolute(relative)) refuse("is an absolute path");
  std::string path = normalize(file);
  drop_last_name(path);
  each_name(relative, [&](std::string_view name) {
    if (name != "..") return add_name(path, name);
    if (path.empty()) refuse("is outside the assets folder");
    drop_last_name(path);
  });
  return normalize(path);
}

}  // namespace gmr
