#pragma once

#include "lifetime/asset_cache.hpp"
#include "modules/text/font.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// One Font for each path and size. The sizes of one file share its typeface.
class FontCache {
 public:
  explicit FontCache(ruby::Vm& vm) : vm_(vm) {}

  Font& load(std::string_view path, double size);
  // Swaps in a file's new glyphs, if it is loaded.
  void reload(const std::string& path);

 private:
  std::shared_ptr<Typeface> read(const std::string& path) const;

  ruby::Vm& vm_;
  AssetCache<Font, std::pair<std::string, double>> loaded_;
};

}  // namespace gmr::bindings
