#include "modules/graphics/effects/shader_cache.hpp"

#include "files/file_text.hpp"

namespace gmr::bindings {

ShaderSource ShaderCache::read(const std::string& path) const {
  return {path, text_of_file(files_.read(Root::assets, path), path)};
}

std::shared_ptr<ShaderProgram> ShaderCache::load(std::string_view path) {
  const std::string key = Files::normalize(path);
  const auto entry = loaded_.find(key);
  if (entry != loaded_.end() && !entry->second.expired()) return entry->second.lock();
  auto program = std::make_shared<ShaderProgram>(store_, read(key));
  loaded_[key] = program;
  warn_of_web(*program);
  return program;
}

void ShaderCache::reload(const std::string& path) {
  const auto entry = loaded_.find(path);
  if (entry == loaded_.end() || entry->second.expired()) return;
  const std::shared_ptr<ShaderProgram> program = entry->second.lock();
  program->replace(read(path));
  warn_of_web(*program);
}

void ShaderCache::warn_of_web(const ShaderProgram& program) {
  const std::string errors = store_.web_errors(program.source());
  if (!errors.empty()) log_.warn_once("this shader will not compile on the web: " + errors);
}

}  // namespace gmr::bindings
