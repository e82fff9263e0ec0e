#include "backends/sdl/locations.hpp"

#include <SDL3/SDL_filesystem.h>

#include <algorithm>
#include <memory>

namespace gmr {
namespace {

std::string with_slashes(std::string path) {
#ifdef _WIN32
  std::replace(path.begin(), path.end(), '\\', '/');
#endif
  return path;
}

}  // namespace

std::string executable_folder() {
  const char* base = SDL_GetBasePath();
  return with_slashes(base != nullptr ? base : "./");
}

std::string make_user_folder(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath("gmr-games", name.c_str()),
                                                    &SDL_free);
  return path ? with_slashes(path.get()) : "";
}

}  // namespace gmr
