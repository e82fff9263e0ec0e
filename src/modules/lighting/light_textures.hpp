#pragma once

#include <memory>
#include <vector>

#include "modules/graphics/graphics.hpp"
#include "modules/lighting/shadow_map.hpp"

// The textures that one call of Lighting#draw paints and reads.

namespace gmr::lighting {

// A texture that is made when it is first needed, and again when it is needed at another size.
class ScratchTexture {
 public:
  explicit ScratchTexture(TextureStore& store) : store_(store) {}
  ScratchTexture(const ScratchTexture&) = delete;
  ScratchTexture& operator=(const ScratchTexture&) = delete;
  ~ScratchTexture();

  TextureId id() const { return id_; }
  TextureId fitted(Size size);

 private:
  TextureStore& store_;
  TextureId id_ = TextureId::none;
  Size size_;
};

// Shadow maps as rows of textures, two for each light. In the first, texel i has the exits of rays
// i - 6 to i - 3, a byte each. In the second it has the entries of rays i - 1 and i, two bytes
// each.
class ShadowAtlas {
 public:
  struct Place {
    TextureId page = TextureId::none;
    int row = 0;
  };

  explicit ShadowAtlas(TextureStore& store) : store_(store) {}

  // The pages that were in use stay as they are until the next call, since a headless frame may
  // be drawn as late as during the one after it.
  void clear() {
    pages_.swap(earlier_pages_);
    count_ = uploaded_ = 0;
  }
  // Each exit is brought `bias` nearer.
  Place add(const ShadowMap& map, float bias);
  // Call it after the last `add`.
  void upload();

 private:
  TextureStore& store_;
  std::vector<std::unique_ptr<ScratchTexture>> pages_;
  std::vector<std::unique_ptr<ScratchTexture>> earlier_pages_;
  std::vector<std::uint8_t> pixels_;  // of the page that is being filled
  int count_ = 0;
  int uploaded_ = 0;
};

struct LightTextures {
  explicit LightTextures(TextureStore& store) : light_map(store), normals(store), shadows(store) {}

  ScratchTexture light_map;
  ScratchTexture normals;
  ShadowAtlas shadows;
};

// Drawing is queued, so each call in a frame needs textures of its own. Later frames reuse them.
class LightTexturePool {
 public:
  explicit LightTexturePool(TextureStore& store) : store_(store) {}

  // A set that nothing queued paints or reads.
  LightTextures& take(Graphics& graphics);

 private:
  TextureStore& store_;
  std::vector<std::unique_ptr<LightTextures>> sets_;
};

}  // namespace gmr::lighting
