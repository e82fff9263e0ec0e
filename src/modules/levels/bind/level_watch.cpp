#include "modules/levels/bind/level_watch.hpp"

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

void LevelSources::trace(Tracer& tracer) const {
  for (const auto& [path, image] : images) tracer.mark(image.texture);
}

Texture& LevelImages::image(const std::string& path, std::optional<Color> key) {
  for (auto [it, end] = sources_.images.equal_range(path); it != end; ++it) {
    if (it->second.key == key) return *it->second.texture;
  }
  auto& cache = vm_.service<TextureCache>();
  Texture& texture = key ? cache.from_image(read_keyed(vm_, path, *key)) : cache.load(path);
  sources_.images.emplace(path, LevelImage{key, &texture, texture.size()});
  return texture;
}

LevelWatch::LevelWatch(LevelWatches& watches, LevelSources& sources)
    : watches_(watches), place_(watches.insert(watches.end(), this)), sources_(&sources) {}

LevelWatch::~LevelWatch() { watches_.erase(place_); }

bool LevelWatch::was_read_from(const std::string& path) const {
  // A project may be new, and so in no list.
  return path.ends_with(".tiled-project") || sources_->paths.contains(path);
}

bool LevelWatch::concerns(const std::string& path) const {
  return level_ && (failed_ || was_read_from(path) || sources_->images.contains(path));
}

void LevelWatch::file_changed(ruby::Vm& vm, const LevelWatches& together, const std::string& path) {
  const LevelWatch& first = *together.front();
  bool outdated = first.was_read_from(path);
  // New pixels of the same size leave alone what the game has changed in the level.
  for (auto [it, end] = first.sources_->images.equal_range(path); it != end; ++it) {
    const LevelImage& image = it->second;
    if (image.key)
      vm.service<TextureCache>().replace(*image.texture, read_keyed(vm, path, *image.key));
    outdated |= image.texture->size() != image.size;
  }
  if (!outdated && !first.failed_) return;
  const mrb_value levels = mrb_ary_new(vm.mrb());
  for (LevelWatch* watch : together) {
    watch->failed_ = true;
    mrb_ary_push(vm.mrb(), levels, ruby::to_ruby(vm.mrb(), watch->level_));
  }
  const auto reload = [&] { ruby::call(vm, first.level_, "__reload_together", levels); };
  if (outdated) return reload();
  // The error has been reported already, and this file is not to blame for it.
  vm.protect(reload);
}

void LevelWatch::trace(Tracer& tracer) const {
  tracer.mark(level_);
  tracer.mark(sources_);
}

}  // namespace gmr::bindings
