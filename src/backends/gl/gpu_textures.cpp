#include "backends/gl/gpu_textures.hpp"

#include "backends/gl/gl.hpp"
#include "base/error.hpp"

namespace gmr {

GpuTextures::GpuTextures(const Gl& gl) : gl_(gl) {
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side_);
}

TextureId GpuTextures::create(Size size, const std::uint8_t* pixels) {
  if (size.width > max_side_ || size.height > max_side_) {
    fail(Fault::range, size.width, "x", size.height, " pixels is over this GPU's limit of ",
         max_side_, " a side");
  }
  std::vector<std::uint8_t> clear;
  if (pixels == nullptr) {
    clear.resize(std::size_t{4} * size.width * size.height);
    pixels = clear.data();
  }
  gl_.claim();
  GLuint name = 0;
  gl_.GenTextures(1, &name);
  gl_.BindTexture(GL_TEXTURE_2D, name);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
  if (gl_.GetError() == GL_OUT_OF_MEMORY) {
    gl_.DeleteTextures(1, &name);
    fail(Fault::range, "the GPU's memory limit is reached");
  }
  bytes_[name] = std::size_t{4} * size.width * size.height;
  return TextureId{name};
}

void GpuTextures::update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) {
  gl_.claim();
  gl_.BindTexture(GL_TEXTURE_2D, static_cast<GLuint>(id));
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, x, y, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
}

void GpuTextures::free_destroyed() {
  if (!retired_.empty()) gl_.DeleteTextures(static_cast<GLsizei>(retired_.size()), retired_.data());
  for (const std::uint32_t name : retired_) bytes_.erase(name);
  retired_.swap(destroyed_);
  destroyed_.clear();
}

std::size_t GpuTextures::bytes() const {
  std::size_t sum = 0;
  for (const auto& [name, bytes] : bytes_) sum += bytes;
  return sum;
}

Framebuffer::Framebuffer(const Gl& gl, TextureStore& store, Size size)
    : gl_(gl), store_(store), size_(size), texture_(store.create(size, nullptr)) {
  gl.GenFramebuffers(1, &name_);
  gl.BindFramebuffer(GL_FRAMEBUFFER, name_);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                          static_cast<GLuint>(texture_), 0);
}

Framebuffer::~Framebuffer() {
  gl_.DeleteFramebuffers(1, &name_);
  store_.destroy(texture_);
}

}  // namespace gmr
