// The parts of the Renderer that bring back what a lost context held. Meshes, tiles and text are
// drawn from the CPU's memory in each frame, so only textures and programs have anything to lose.

#include "backends/gl/renderer.hpp"

namespace gmr {

void Renderer::back_up_canvases(bool all) {
  const auto reader = [this](TextureId texture, Size size) { return read(texture, size); };
  TextureBackups& backups = textures_.backups();
  all ? backups.copy_all_canvases(reader) : backups.copy_a_settled_canvas(reader);
}

void Renderer::restore() {
  set_up_context();
  textures_.restore();
  programs_->forget();
  shaders_.forget_programs();
  for (Framebuffer* framebuffer : {offscreen_target_.get(), frame_.get(), kept_frame_.get()}) {
    if (framebuffer != nullptr) framebuffer->build();
  }
  if (last_frame_ == Kept::pixels) last_frame_ = Kept::list;
}

}  // namespace gmr
