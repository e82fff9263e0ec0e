#include "backends/gl/gpu_textures.hpp"

#include "backends/gl/gl.hpp"
#include "base/error.hpp"

namespace gmr {

GpuTextures::GpuTextures(const Gl& gl) : gl_(gl), table_(std::make_shared<Table>()) {
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side_);
}

GpuTextures::GpuTextures(const Gl& gl, const GpuTextures& first)
    : gl_(gl), max_side_(first.max_side_), table_(first.table_) {}

TextureId GpuTextures::create(Size size, const std::uint8_t* pixels) {
  if (size.width > max_side_ || size.height > max_side_) {
    fail(Fault::range, size.width, "x", size.height, " pixels is over this GPU's limit of ",
         max_side_, " a side");
  }
  const GLuint name = upload(size, pixels);
  TextureId id{static_cast<std::uint32_t>(table_->names.size())};
  if (table_->unused.empty()) {
    table_->names.push_back(name);
  } else {
    id = table_->unused.back();
    table_->unused.pop_back();
    table_->names[static_cast<std::size_t>(id)] = name;
  }
  sizes_[id] = size;
  backups_.add(id, size, pixels);
  return id;
}

std::uint32_t GpuTextures::upload(Size size, const std::uint8_t* pixels) {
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
  return name;
}

void GpuTextures::update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) {
  gl_.claim();
  gl_.BindTexture(GL_TEXTURE_2D, name(id));
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, x, y, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
  backups_.update(id, x, y, size, pixels);
}

void GpuTextures::destroy(TextureId id) {
  if (id == TextureId::none) return;
  destroyed_.push_back(id);
  backups_.remove(id);
}

void GpuTextures::free_destroyed() {
  for (const TextureId id : retired_) {
    gl_.DeleteTextures(1, &table_->names[static_cast<std::size_t>(id)]);
    table_->unused.push_back(id);
    sizes_.erase(id);
  }
  retired_.swap(destroyed_);
  destroyed_.clear();
}

std::size_t GpuTextures::bytes() const {
  std::size_t sum = 0;
  for (const auto& [id, size] : sizes_) sum += std::size_t{4} * size.width * size.height;
  return sum;
}

void GpuTextures::restore() {
  for (const auto& [id, size] : sizes_) {
    const std::vector<std::uint8_t> pixels = backups_.restore(id);
    table_->names[static_cast<std::size_t>(id)] =
        upload(size, pixels.empty() ? nullptr : pixels.data());
  }
}

Framebuffer::Framebuffer(const Gl& gl, GpuTextures& store, Size size)
    : gl_(gl), store_(store), size_(size), texture_(store.create(size, nullptr)) {
  build();
}

void Framebuffer::build() {
  gl_.GenFramebuffers(1, &name_);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, name_);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           store_.name(texture_), 0);
}

Framebuffer::~Framebuffer() {
  gl_.DeleteFramebuffers(1, &name_);
  store_.destroy(texture_);
}

}  // namespace gmr
