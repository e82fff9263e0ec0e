// The parts of the Renderer that read pixels from the GPU.
//
// A window's pixels are lost once it presents them, and a copy of each frame would slow every game.
// So the last frame's list is kept, and drawn again only if it is asked for.

#include <algorithm>

#include "backends/gl/gl.hpp"
#include "backends/gl/renderer.hpp"

namespace gmr {

Image Renderer::read(const Target& target) {
  const auto [width, height] = target.size;
  const std::ptrdiff_t row = std::ptrdiff_t{4} * width;
  Image image{width, height, std::vector<std::uint8_t>(row * height)};
  gl_->BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  gl_->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (int y = 0; target.bottom_first && y < height / 2; ++y) {
    const auto top = image.pixels.begin() + y * row;
    std::swap_ranges(top, top + row, image.pixels.end() - (y + 1) * row);
  }
  for (std::size_t i = 3; target.opaque && i < image.pixels.size(); i += 4) image.pixels[i] = 255;
  return image;
}

Image Renderer::read_window() {
  gl_->claim();
  draw_deferred_frame();
  return read(window_target());
}

std::unique_ptr<Framebuffer> Renderer::new_picture(Size size) {
  gl_->claim();
  return std::make_unique<Framebuffer>(*gl_, textures_, size);
}

void Renderer::copy_window(Framebuffer& picture) {
  gl_->claim();
  draw_deferred_frame();
  const Target window = window_target();
  gl_->BindFramebuffer(GL_READ_FRAMEBUFFER, window.framebuffer);
  gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, picture.name());
  gl_->BlitFramebuffer(0, 0, window.size.width, window.size.height, 0, picture.size().height,
                       picture.size().width, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

Image Renderer::read_texture(const Texture& texture, DrawList& frame) {
  gl_->claim();
  if (!frame.canvas_passes().empty()) {
    // The last frame may show these canvases as they were.
    draw_deferred_frame();
    keep_last_frame();
    draw_canvas_passes(frame);
  }
  return read(texture.id(), texture.size());
}

Image Renderer::read(TextureId texture, Size size) {
  attach_canvas(texture);
  Image image = read({canvas_framebuffer_, size, false, false});
  attach_canvas(TextureId::none);
  return image;
}

void Renderer::keep_last_frame() {
  if (last_frame_ != Kept::list) return;
  const Size size = taken_screen_.target();
  fit(kept_frame_, size);
  draw_through_frame(taken_list_, taken_screen_, {kept_frame_->name(), size},
                     {0, 0, size.vec().x, size.vec().y});
  last_frame_ = Kept::pixels;
}

std::optional<Image> Renderer::read_last_frame() {
  if (last_frame_ == Kept::nothing) return std::nullopt;
  gl_->claim();
  keep_last_frame();
  return read({kept_frame_->name(), kept_frame_->size()});
}

void Renderer::forget_last_frame() { last_frame_ = Kept::nothing; }

}  // namespace gmr
