#include "backends/sdl/locations.hpp"

#include <SDL3/SDL_filesystem.h>

#include <algorithm>

namespace gmr {

std::string executable_folder() {
  const char* base = SDL_GetBasePath();
  std::string folder = base != nullptr ? base : "./";
#ifdef _WIN32
  std::replace(folder.begin(), folder.end(), '\\', '/');
#endif
  return folder;
}

}  // namespace gmr
