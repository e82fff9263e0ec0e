#pragma once

#include <map>

#include "base/log.hpp"
#include "files/files.hpp"
#include "modules/graphics/effects/shader.hpp"

namespace gmr::bindings {

// Compiles each file once, for as long as a Shader uses it.
class ShaderCache {
 public:
  ShaderCache(ShaderStore& store, const Files& files, Log& log)
      : store_(store), files_(files), log_(log) {}

  std::shared_ptr<ShaderProgram> load(std::string_view path);
  // Swaps in a file's new code, if it is loaded. If that throws, the old code stays.
  void reload(const std::string& path);

 private:
  ShaderSource read(const std::string& path) const;
  void warn_of_web(const ShaderProgram& program);

  ShaderStore& store_;
  const Files& files_;
  Log& log_;
  std::map<std::string, std::weak_ptr<ShaderProgram>> loaded_;
};

}  // namespace gmr::bindings
