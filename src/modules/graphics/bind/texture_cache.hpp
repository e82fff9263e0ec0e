#pragma once

#include "files/files.hpp"
#include "lifetime/asset_cache.hpp"
#include "modules/graphics/texture.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// One Texture for each path. What it returns lives until the arena is next restored, and from then
// on while something refers to it.
class TextureCache {
 public:
  explicit TextureCache(ruby::Vm& vm) : vm_(vm) {}

  // A file of the data root may have changed, so it is read again each time.
  Texture& load(std::string_view path, Root root = Root::assets);
  // A texture that no path leads to.
  Texture& from_image(Image image);
  // Draws that were made already keep the old pixels.
  void replace(Texture& texture, Image image);
  // Swaps in a file's new pixels, if it is loaded.
  void reload(const std::string& path, Root root = Root::assets);
  // Exactly the pixels that the texture was given, or for a canvas those that it has now.
  Image to_image(const Texture& texture);

 private:
  void upload(Texture& texture, const Image& premultiplied);

  ruby::Vm& vm_;
  AssetCache<Texture, std::pair<Root, std::string>> loaded_;
};

}  // namespace gmr::bindings
