#include "modules/lighting/light_textures.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "modules/lighting/light_shaders.hpp"

namespace gmr::lighting {
namespace {

constexpr std::size_t max_sets = 100;
constexpr int lights_per_page = 32;
constexpr int page_width = ShadowMap::max_rays + LightShaders::window;
constexpr std::size_t row_bytes = std::size_t{4} * page_width;

}  // namespace

ScratchTexture::~ScratchTexture() {
  if (id_ != TextureId::none) store_.destroy(id_);
}

TextureId ScratchTexture::fitted(Size size) {
  if (size == size_) return id_;
  const TextureId made = store_.create(size, nullptr);
  if (id_ != TextureId::none) store_.destroy(id_);
  size_ = size;
  return id_ = made;
}

ShadowAtlas::Place ShadowAtlas::add(const ShadowMap& map, float bias) {
  const auto page = static_cast<std::size_t>(count_ / lights_per_page);
  const int row = count_ % lights_per_page * 2;
  if (row == 0) upload();
  if (page == pages_.size()) pages_.push_back(std::make_unique<ScratchTexture>(store_));
  const TextureId texture = pages_[page]->fitted({page_width, lights_per_page * 2});
  pixels_.resize(std::max(pixels_.size(), (row + 2) * row_bytes));
  ++count_;

  // Both lists start half a window before the first ray, and go on past the last.
  constexpr std::size_t half = LightShaders::window / 2;
  const std::size_t rays = map.walls.size();
  std::array<std::uint8_t, page_width> exits;
  std::array<std::uint8_t, std::size_t{2} * page_width> entries;
  for (std::size_t i = 0, ray = rays - half; i < rays + 2 * half; ++i) {
    const ShadowMap::Wall wall = map.walls[ray];
    ray = ray + 1 == rays ? 0 : ray + 1;
    // The shader fades out over the two steps that follow an exit.
    const float exit = wall.exit < 1 ? (wall.exit - bias) * 255 - 2 : 255;
    exits[i] = static_cast<std::uint8_t>(std::max(exit, 0.0F));
    const auto entry = static_cast<unsigned>(wall.entry * 65535);
    entries[2 * i] = static_cast<std::uint8_t>(entry >> 8);
    entries[2 * i + 1] = static_cast<std::uint8_t>(entry);
  }
  std::uint8_t* out = &pixels_[row * row_bytes];
  for (std::size_t i = 0; i + 4 <= rays + 2 * half; ++i) std::copy_n(&exits[i], 4, out + 4 * i);
  out += row_bytes;
  for (std::size_t i = 0; i <= rays; ++i) std::copy_n(&entries[2 * (i + half - 1)], 4, out + 4 * i);
  return {texture, row};
}

void ShadowAtlas::upload() {
  if (count_ == uploaded_) return;
  store_.update(pages_[uploaded_ / lights_per_page]->id(), 0, 0,
                {page_width, (count_ - uploaded_) * 2}, pixels_.data());
  uploaded_ = count_;
}

LightTextures& LightTexturePool::take(Graphics& graphics) {
  const auto passes = graphics.frame_list().canvas_passes();
  for (const auto& set : sets_) {
    const TextureId map = set->light_map.id();
    const auto paints_it = [&](const CanvasPass& pass) { return pass.target == map; };
    if (map == TextureId::none ||
        (std::none_of(passes.begin(), passes.end(), paints_it) && !graphics.samples(map))) {
      return *set;
    }
  }
  if (sets_.size() >= max_sets) {
    fail(Fault::range, "this frame draws lighting more than the limit of ", max_sets, " times");
  }
  return *sets_.emplace_back(std::make_unique<LightTextures>(store_));
}

}  // namespace gmr::lighting
