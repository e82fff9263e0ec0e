#pragma once

#include "files/image.hpp"
#include "lifetime/asset_cache.hpp"
#include "modules/graphics/texture.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// One Texture for each path. What it returns lives until the arena is next restored, and from then
// on while something refers to it.
class TextureCache {
 public:
  explicit TextureCache(ruby::Vm& vm) : vm_(vm) {}

  Texture& load(std::string_view path);
  // A texture that no path leads to.
  Texture& from_image(Image image);
  void replace(Texture& texture, Image image);
  // Swaps in a file's new pixels, if it is loaded.
  void reload(const std::string& path);

 private:
  Image read(const std::string& path) const;

  ruby::Vm& vm_;
  AssetCache<Texture> loaded_;
};

}  // namespace gmr::bindings
