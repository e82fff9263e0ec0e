#include "modules/levels/bind/level_watch.hpp"

#include <algorithm>

#include "modules/graphics/bind/texture_cache.hpp"
#include "script/call.hpp"

namespace gmr::bindings {
namespace {

Image read_keyed(ruby::Vm& vm, const std::string& path, Color key) {
  Image image = decode_image(vm.service<Files>().read(Root::assets, path), path);
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    std::uint8_t* pixel = &image.pixels[i];
    if (pixel[0] == key.r && pixel[1] == key.g && pixel[2] == key.b) pixel[3] = 0;
  }
  return image;
}

}  // namespace

Texture& LevelImages::image(const std::string& path, std::optional<Color> key) {
  for (const LevelImage& image : used_) {
    if (image.path == path && image.key == key) return *image.texture;
  }
  auto& cache = vm_.service<TextureCache>();
  Texture& texture = key ? cache.from_image(read_keyed(vm_, path, *key)) : cache.load(path);
  used_.push_back({path, key, &texture, texture.size()});
  return texture;
}

LevelWatch::LevelWatch(LevelWatches& watches, std::vector<std::string> paths,
                       std::vector<LevelImage> images)
    : watches_(watches), paths_(std::move(paths)), images_(std::move(images)) {
  watches.push_back(this);
}

LevelWatch::~LevelWatch() { std::erase(watches_, this); }

bool LevelWatch::was_read_from(const std::string& path) const {
  // A project may be new, and so in no list.
  return path.ends_with(".tiled-project") ||
         std::find(paths_.begin(), paths_.end(), path) != paths_.end();
}

bool LevelWatch::concerns(const std::string& path) const {
  if (!level_) return false;
  return failed_ || was_read_from(path) ||
         std::any_of(images_.begin(), images_.end(), [&](auto& it) { return it.path == path; });
}

void LevelWatch::file_changed(ruby::Vm& vm, const std::string& path) {
  bool outdated = was_read_from(path);
  // New pixels of the same size leave alone what the game has changed in the level.
  for (const LevelImage& image : images_) {
    if (image.path != path) continue;
    if (image.key)
      vm.service<TextureCache>().replace(*image.texture, read_keyed(vm, path, *image.key));
    outdated |= image.texture->size() != image.size;
  }
  if (outdated) {
    failed_ = true;
    ruby::call(vm, level_, "__reload");
  } else if (failed_) {
    // The error has been reported already, and this file is not to blame for it.
    vm.protect([&] { ruby::call(vm, level_, "__reload"); });
  }
}

void LevelWatch::trace(Tracer& tracer) const {
  tracer.mark(level_);
  for (const LevelImage& image : images_) tracer.mark(image.texture);
}

}  // namespace gmr::bindings
