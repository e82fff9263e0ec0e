#pragma once

#include <map>
#include <memory>
#include <string>

#include "lifetime/asset_cache.hpp"
#include "modules/animation/clip.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// The sheet files that a game has loaded, each read once.
class Sheets {
 public:
  // The texture lives until the arena is next restored.
  struct Loaded {
    std::shared_ptr<const Sheet> sheet;
    Texture& texture;
  };

  Sheets(ruby::Vm& vm, ClipWorld& world) : vm_(vm), world_(world) {}

  Loaded load(std::string_view path);
  // Reads again the sheets that are made from that file, for every animator that uses them. If it
  // is bad, this throws and changes nothing.
  void file_changed(const std::string& path);

 private:
  Loaded read(const std::string& path);
  void reload(const std::string& path, std::shared_ptr<const Sheet>& known);

  ruby::Vm& vm_;
  ClipWorld& world_;
  std::map<std::string, std::shared_ptr<const Sheet>> by_path_;
  AssetCache<Texture> repacked_;  // by the path of the sheet
};

}  // namespace gmr::bindings
