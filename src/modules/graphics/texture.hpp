#pragma once

#include <cstdint>
#include <optional>

#include "files/image.hpp"
#include "lifetime/managed.hpp"
#include "modules/graphics/screen.hpp"

namespace gmr {

// Names an image on the GPU. Zero is no image, and draws as white.
enum class TextureId : std::uint32_t { none = 0 };

// Where images live on the GPU. It outlives every Texture.
class TextureStore {
 public:
  // `pixels` is premultiplied RGBA, top row first, or null for a clear image. Throws if the GPU
  // cannot hold that size.
  virtual TextureId create(Size size, const std::uint8_t* pixels) = 0;
  virtual void update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) = 0;
  // The image lasts until the next frame is drawn, so queued draws need not hold it, nor the last
  // frame, which may be drawn again.
  virtual void destroy(TextureId id) = 0;

  // How many Textures there are. Glyph pages and the like do not count.
  std::int64_t textures() const { return textures_; }

 protected:
  ~TextureStore() = default;

 private:
  friend class Texture;
  std::int64_t textures_ = 0;
};

class Texture : public Managed {
 public:
  // The GPU's pixels are premultiplied, which rounds translucent colours. So a texture that has any
  // keeps the file or the image that it was made from.
  struct Original {
    std::string file;
    Image image;
  };

  Texture(TextureStore& store, Size size, const std::uint8_t* pixels)
      : store_(store), id_(store.create(size, pixels)), size_(size) {
    ++store_.textures_;
  }
  ~Texture() override {
    store_.destroy(id_);
    --store_.textures_;
  }

  TextureId id() const { return id_; }
  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  Rect whole() const { return {0, 0, size_.vec().x, size_.vec().y}; }

  void replace(Size size, const std::uint8_t* pixels) {
    const TextureId replacement = store_.create(size, pixels);
    store_.destroy(id_);
    id_ = replacement;
    const std::size_t before = weight();
    size_ = size;
    weight_changed(before);
  }

  const Original& original() const { return original_; }
  void set_original(Original original) {
    const std::size_t before = weight();
    original_ = std::move(original);
    weight_changed(before);
  }

  std::size_t weight() const override {
    return std::size_t{4} * size_.width * size_.height + original_.file.size() +
           original_.image.pixels.size();
  }

  // With none, the window's filter decides.
  std::optional<Filter> filter;
  // Whether `Texture.load` can find it again.
  bool has_path = false;
  // The Graphics::frame in which its pixels were last replaced.
  std::int64_t replaced_in = -1;

 protected:
  TextureStore& store() const { return store_; }
  // The old image is the caller's to destroy.
  void set_id(TextureId id) { id_ = id; }

 private:
  TextureStore& store_;
  TextureId id_;
  Size size_;
  Original original_;
};

}  // namespace gmr
