#pragma once

#include <map>
#include <vector>

#include "backends/gl/gl_context.hpp"
#include "modules/graphics/texture.hpp"

namespace gmr {

// A TextureId is the texture's OpenGL name.
class GpuTextures final : public TextureStore {
 public:
  explicit GpuTextures(const Gl& gl);

  TextureId create(Size size, const std::uint8_t* pixels) override;
  void update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) override;
  void destroy(TextureId id) override { destroyed_.push_back(static_cast<std::uint32_t>(id)); }
  bool has_destroyed() const { return !destroyed_.empty() || !retired_.empty(); }
  // Call when no queued draw is left.
  void free_destroyed();
  std::size_t bytes() const;

 private:
  const Gl& gl_;
  int max_side_ = 0;
  std::map<std::uint32_t, std::size_t> bytes_;
  std::vector<std::uint32_t> destroyed_;
  std::vector<std::uint32_t> retired_;  // destroyed in the last frame, which may be drawn again
};

// A texture that can be drawn to.
class Framebuffer {
 public:
  Framebuffer(const Gl& gl, TextureStore& store, Size size);
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;
  ~Framebuffer();

  std::uint32_t name() const { return name_; }
  TextureId texture() const { return texture_; }
  Size size() const { return size_; }

 private:
  const Gl& gl_;
  TextureStore& store_;
  Size size_;
  TextureId texture_;
  std::uint32_t name_ = 0;
};

}  // namespace gmr
