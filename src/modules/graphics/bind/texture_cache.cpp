#include "modules/graphics/bind/texture_cache.hpp"

#include "base/error.hpp"
#include "files/image_edits.hpp"
#include "modules/graphics/graphics.hpp"
#include "modules/graphics/pixel_reader.hpp"
#include "modules/graphics/texture_sources.hpp"

namespace gmr::bindings {
namespace {

Size size_of(const Image& image) { return {image.width, image.height}; }

// Both premultiply `image`, and return what a texture must keep to give it back.
Texture::Original prepare(Image& image) {
  Image straight = image;
  if (premultiply(image)) return {};
  return {"", std::move(straight)};
}

// A file is smaller than its pixels. One of the data root is always kept, to tell if it changes.
Texture::Original prepare(Image& image, std::string file, Root root) {
  if (premultiply(image) && root == Root::assets) return {};
  return {std::move(file), {}};
}

}  // namespace

Texture& TextureCache::load(std::string_view path, Root root) {
  const std::string name = Files::normalize(path);
  if (Texture* texture = loaded_.find({root, name})) {
    ruby::peer_of(vm_.mrb(), *texture);
    if (root == Root::data) reload(name, root);
    return *texture;
  }
  std::string file = vm_.service<Files>().read(root, name);
  Image image = decode_image(file, name);
  Texture::Original original = prepare(image, std::move(file), root);
  try {
    Texture& texture = vm_.adopt(loaded_.make({root, name}, vm_.service<TextureStore>(),
                                              size_of(image), image.pixels.data()));
    texture.has_path = true;
    texture.set_original(std::move(original));
    if (root == Root::assets) {
      vm_.service<TextureSources>().set_source(texture.id(), [&files = vm_.service<Files>(), name] {
        Image again = decode_image(files.read(Root::assets, name), name);
        premultiply(again);
        return again;
      });
    }
    return texture;
  } catch (const Error& error) {
    fail(error.fault(), name, ": ", error.what());
  }
}

Texture& TextureCache::from_image(Image image) {
  Texture::Original original = prepare(image);
  auto& texture =
      vm_.make<Texture>(vm_.service<TextureStore>(), size_of(image), image.pixels.data());
  texture.set_original(std::move(original));
  return texture;
}

void TextureCache::replace(Texture& texture, Image image) {
  Texture::Original original = prepare(image);
  upload(texture, image);
  texture.set_original(std::move(original));
}

void TextureCache::reload(const std::string& path, Root root) {
  Texture* texture = loaded_.find({root, path});
  if (texture == nullptr) return;
  std::string file = vm_.service<Files>().read(root, path);
  if (!file.empty() && file == texture->original().file) return;
  Image image = decode_image(file, path);
  Texture::Original original = prepare(image, std::move(file), root);
  upload(*texture, image);
  texture->set_original(std::move(original));
}

// The old pixels stay on the GPU for the draws that may need them, those of the last frame too.
// Pixels that nothing can have drawn are overwritten, so a loop of updates takes no more memory.
void TextureCache::upload(Texture& texture, const Image& premultiplied) {
  auto& graphics = vm_.service<Graphics>();
  const Size size = size_of(premultiplied);
  const bool resizes = size != texture.size();
  if (!resizes && texture.replaced_in == graphics.frame() &&
      graphics.frame_list().canvas_passes().empty() && !graphics.samples(texture.id())) {
    vm_.service<TextureStore>().update(texture.id(), 0, 0, size, premultiplied.pixels.data());
    return;
  }
  texture.replace(size, premultiplied.pixels.data());
  texture.replaced_in = graphics.frame();
  if (resizes) graphics.shape_changed();
}

Image TextureCache::to_image(const Texture& texture) {
  const Texture::Original& original = texture.original();
  if (!original.file.empty()) return decode_image(original.file, "texture");
  if (!original.image.pixels.empty()) return original.image;
  Image image =
      vm_.service<PixelReader>().read_texture(texture, vm_.service<Graphics>().frame_list());
  unpremultiply(image);
  return image;
}

}  // namespace gmr::bindings
