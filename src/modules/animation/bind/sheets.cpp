#include "modules/animation/bind/sheets.hpp"

#include "base/error.hpp"
#include "modules/animation/animator.hpp"
#include "modules/animation/read_sheet.hpp"
#include "modules/graphics/bind/texture_cache.hpp"

namespace gmr::bindings {

Sheets::Loaded Sheets::load(std::string_view path) {
  const std::string key = Files::normalize(path);
  const auto found = by_path_.find(key);
  if (found == by_path_.end()) {
    Loaded loaded = read(key);
    by_path_[key] = loaded.sheet;
    return loaded;
  }
  const std::shared_ptr<const Sheet>& sheet = found->second;
  if (!sheet->repacked) return {sheet, vm_.service<TextureCache>().load(sheet->image)};
  Texture* texture = repacked_.find(key);
  // The pixels are not kept once their texture has been collected.
  if (texture == nullptr) return {sheet, read(key).texture};
  ruby::peer_of(vm_.mrb(), *texture);
  return {sheet, *texture};
}

void Sheets::file_changed(const std::string& path) {
  for (auto& [key, sheet] : by_path_) {
    if (key == path || (sheet->repacked && sheet->image == path)) reload(key, sheet);
  }
}

void Sheets::reload(const std::string& path, std::shared_ptr<const Sheet>& known) {
  const ruby::Arena arena(vm_.mrb());
  const Loaded loaded = read(path);

  // New tags make new clips, which may run the collector, so the arena takes the animators first.
  std::vector<Animator*> users;
  for (Animator* animator : world_.sheet_animators) {
    if (!animator->doomed() && animator->sheet() == known.get()) users.push_back(animator);
  }
  for (const Animator* animator : users) {
    animator->referenced();
    ruby::peer_of(vm_.mrb(), *animator);
  }
  known = loaded.sheet;
  for (Animator* animator : users) animator->set_sheet(loaded.sheet, loaded.texture);
}

Sheets::Loaded Sheets::read(const std::string& path) {
  LoadedSheet file = read_sheet(vm_.service<Files>(), path, world_.log);
  auto sheet = std::make_shared<const Sheet>(std::move(file.sheet));
  auto& textures = vm_.service<TextureCache>();
  if (!sheet->repacked) return {sheet, textures.load(sheet->image)};

  Texture* texture = repacked_.find(path);
  if (texture != nullptr) {
    ruby::peer_of(vm_.mrb(), *texture);
  } else {
    texture = &vm_.adopt(repacked_.make(path, vm_.service<TextureStore>(), Size{1, 1}, nullptr));
  }
  try {
    textures.replace(*texture, std::move(file.pixels));
  } catch (const Error& error) {
    fail(error.fault(), path, ": ", error.what());
  }
  return {sheet, *texture};
}

}  // namespace gmr::bindings
