#include "modules/animation/bind/sheets.hpp"

#include "modules/animation/animator.hpp"
#include "modules/animation/aseprite.hpp"
#include "modules/graphics/bind/texture_cache.hpp"

namespace gmr::bindings {

std::shared_ptr<const Sheet> Sheets::load(std::string_view path) {
  const std::string key = Files::normalize(path);
  if (const auto found = by_path_.find(key); found != by_path_.end()) return found->second;
  return by_path_[key] = read(key);
}

Texture& Sheets::texture_of(const Sheet& sheet) {
  return vm_.service<TextureCache>().load(sheet.image);
}

void Sheets::reload(const std::string& path) {
  const auto found = by_path_.find(path);
  if (found == by_path_.end()) return;
  const ruby::Arena arena(vm_.mrb());
  const std::shared_ptr<const Sheet> sheet = read(path);
  Texture& texture = texture_of(*sheet);

  // New tags make new clips, which may run the collector, so the arena takes the animators first.
  std::vector<Animator*> users;
  for (Animator* animator : world_.sheet_animators) {
    if (!animator->doomed() && animator->sheet() == found->second.get()) users.push_back(animator);
  }
  for (const Animator* animator : users) {
    animator->referenced();
    ruby::peer_of(vm_.mrb(), *animator);
  }
  found->second = sheet;
  for (Animator* animator : users) animator->set_sheet(sheet, texture);
}

std::shared_ptr<const Sheet> Sheets::read(const std::string& path) {
  return std::make_shared<const Sheet>(read_aseprite(vm_.service<Files>(), path, world_.log));
}

}  // namespace gmr::bindings
