#pragma once

#include <map>
#include <memory>
#include <vector>

#include "backends/gl/gl_context.hpp"
#include "backends/gl/texture_backups.hpp"
#include "modules/graphics/texture.hpp"

namespace gmr {

// A TextureId is a place in a table of OpenGL's names, and so outlasts a lost context.
class GpuTextures final : public TextureStore {
 public:
  explicit GpuTextures(const Gl& gl);
  // Another one, which can also draw the textures of `first`.
  GpuTextures(const Gl& gl, const GpuTextures& first);

  TextureId create(Size size, const std::uint8_t* pixels) override;
  void update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) override;
  void destroy(TextureId id) override;
  bool has_destroyed() const { return !destroyed_.empty() || !retired_.empty(); }
  // Call when no queued draw is left.
  void free_destroyed();
  std::size_t bytes() const;
  std::uint32_t name(TextureId id) const { return table_->names[static_cast<std::size_t>(id)]; }

  TextureBackups& backups() { return backups_; }
  // Makes them all again, in a context that has come back empty.
  void restore();

 private:
  struct Table {
    std::vector<std::uint32_t> names{0};
    std::vector<TextureId> unused;
  };

  std::uint32_t upload(Size size, const std::uint8_t* pixels);

  const Gl& gl_;
  int max_side_ = 0;
  std::shared_ptr<Table> table_;
  std::map<TextureId, Size> sizes_;
  TextureBackups backups_;
  std::vector<TextureId> destroyed_;
  std::vector<TextureId> retired_;  // destroyed in the last frame, which may be drawn again
};

// A texture that can be drawn to.
class Framebuffer {
 public:
  Framebuffer(const Gl& gl, GpuTextures& store, Size size);
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;
  ~Framebuffer();

  std::uint32_t name() const { return name_; }
  TextureId texture() const { return texture_; }
  Size size() const { return size_; }
  // Makes OpenGL's object. A context that has come back needs that again, after its textures.
  void build();

 private:
  const Gl& gl_;
  GpuTextures& store_;
  Size size_;
  TextureId texture_;
  std::uint32_t name_ = 0;
};

}  // namespace gmr
