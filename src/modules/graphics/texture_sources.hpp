#pragma once

#include <functional>

#include "modules/graphics/texture.hpp"

namespace gmr {

// A browser may take the GPU's memory away, so there the renderer keeps a copy of each texture's
// pixels. One that can be made again needs none.
class TextureSources {
 public:
  // `source` gives the premultiplied pixels. It is kept until the texture is changed or destroyed.
  virtual void set_source(TextureId id, std::function<Image()> source) = 0;

 protected:
  ~TextureSources() = default;
};

}  // namespace gmr
