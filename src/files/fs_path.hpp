#pragma once

// For source files only, since <filesystem> is slow to compile.

#include <filesystem>
#include <string>
#include <string_view>

namespace gmr {

// The engine keeps paths as UTF-8 with `/`, which is not what Windows takes a plain string for.
inline std::filesystem::path to_path(std::string_view path) {
  return std::u8string(path.begin(), path.end());
}

inline std::string from_path(const std::filesystem::path& path) {
  const std::u8string letters = path.generic_u8string();
  return {letters.begin(), letters.end()};
}

}  // namespace gmr
