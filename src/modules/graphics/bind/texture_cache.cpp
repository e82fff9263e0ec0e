#include "modules/graphics/bind/texture_cache.hpp"

#include "base/error.hpp"
#include "files/files.hpp"
#include "modules/graphics/graphics.hpp"

namespace gmr::bindings {
namespace {

Size size_of(const Image& image) { return {image.width, image.height}; }

const std::uint8_t* premultiply(Image& image) {
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    std::uint8_t* p = &image.pixels[i];
    const Color color = Color{p[0], p[1], p[2], p[3]}.premultiplied();
    p[0] = color.r;
    p[1] = color.g;
    p[2] = color.b;
  }
  return image.pixels.data();
}

}  // namespace

Image TextureCache::read(const std::string& path) const {
  return decode_image(vm_.service<Files>().read(Root::assets, path), path);
}

Texture& TextureCache::load(std::string_view path) {
  const std::string key = Files::normalize(path);
  if (Texture* texture = loaded_.find(key)) {
    ruby::peer_of(vm_.mrb(), *texture);
    return *texture;
  }
  Image image = read(key);
  try {
    return vm_.adopt(
        loaded_.make(key, vm_.service<TextureStore>(), size_of(image), premultiply(image)));
  } catch (const Error& error) {
    fail(error.fault(), key, ": ", error.what());
  }
}

Texture& TextureCache::from_image(Image image) {
  return vm_.make<Texture>(vm_.service<TextureStore>(), size_of(image), premultiply(image));
}

void TextureCache::replace(Texture& texture, Image image) {
  texture.replace(size_of(image), premultiply(image));
  vm_.service<Graphics>().shape_changed();
}

void TextureCache::reload(const std::string& path) {
  if (Texture* texture = loaded_.find(path)) replace(*texture, read(path));
}

}  // namespace gmr::bindings
