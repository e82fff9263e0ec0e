#pragma once

#include <map>
#include <memory>
#include <string>

#include "modules/animation/clip.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// The sheet files that a game has loaded, each read once.
class Sheets {
 public:
  Sheets(ruby::Vm& vm, ClipWorld& world) : vm_(vm), world_(world) {}

  std::shared_ptr<const Sheet> load(std::string_view path);
  // Lives until the arena is next restored.
  Texture& texture_of(const Sheet& sheet);
  // If that file is loaded, reads it again for every animator that uses it. If it is bad, this
  // throws and changes nothing.
  void reload(const std::string& path);

 private:
  std::shared_ptr<const Sheet> read(const std::string& path);

  ruby::Vm& vm_;
  ClipWorld& world_;
  std::map<std::string, std::shared_ptr<const Sheet>> by_path_;
};

}  // namespace gmr::bindings
