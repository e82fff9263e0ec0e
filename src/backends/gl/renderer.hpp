#pragma once

#include <memory>
#include <string>

#include "backends/gl/batcher.hpp"
#include "backends/gl/gpu_shaders.hpp"
#include "backends/gl/gpu_textures.hpp"
#include "files/image.hpp"
#include "modules/graphics/draw_list.hpp"
#include "modules/graphics/last_frame.hpp"
#include "modules/graphics/pixel_reader.hpp"

namespace gmr {

struct GpuInfo {
  std::string vendor;
  std::string renderer;
  std::string gl_version;
  std::string glsl_version;
};

// Draws DrawLists with the OpenGL context that is current, which must outlive it.
class Renderer final : public LastFrame, public PixelReader {
 public:
  // With `offscreen`, a framebuffer of its own stands in for the window. Nobody sees that unless
  // it is read, so a frame is put off until then, and the next frame may take its place.
  Renderer(GlLoader load, GlSurface& surface, bool offscreen);
  // Another one for the same context, with textures and a last frame of its own. `first` must
  // outlive it.
  Renderer(Renderer& first, bool offscreen);
  ~Renderer();

  // This also frees the framebuffer that stood in for the window.
  void set_offscreen(bool offscreen);

  TextureStore& textures() { return textures_; }
  TextureSources& texture_sources() { return textures_.backups(); }
  ShaderStore& shaders() { return shaders_; }
  const GpuInfo& info() const { return info_; }

  // Draws a game's canvases, and then its frame, which goes to the window through its screen
  // shader and is scaled if the screen has a virtual resolution. Returns the number of draw calls.
  int draw_frame(DrawList& list, const Screen& screen);
  // Draws over the frame, in the window's own pixels. It ignores the list's clearing.
  void draw_over(DrawList& list);
  // Frees the textures and shaders that the frame before this was the last to need.
  void end_frame();
  // Does all three and presents, on a second thread, so that the game can go on to its next frame.
  // It takes what `list` holds. A frame that needs more than drawing is refused, with nothing.
  std::optional<int> draw_ahead(DrawList& list, const Screen& screen);
  bool has_drawn_ahead() const { return drew_ahead_; }
  // Shows the frame, unless `draw_ahead` took it.
  void present();
  // What was last drawn to the window. It is lost when the window presents it.
  Image read_window();

  // Draws the last frame on the window again, without what was drawn over it.
  void repeat_frame();
  // A picture is a copy of the window that stays on the GPU, as a texture of any size.
  std::unique_ptr<Framebuffer> new_picture(Size size);
  void copy_window(Framebuffer& picture);
  std::size_t texture_bytes() const { return textures_.bytes(); }

  // These are for a context that can be lost, and one renderer. They are in lost_context.cpp.
  // Copies canvases from the GPU: one that has settled, after each frame, or else all of them.
  void back_up_canvases(bool all);
  // Fills a context that has come back empty. Every TextureId and ShaderId stays good.
  void restore();

  Size last_frame_size() const override { return taken_screen_.target(); }
  void redraw_last_frame(TextureId target) override;
  // These are in read_back.cpp, with `read_window`.
  Image read_texture(const Texture& texture, DrawList& frame) override;
  std::optional<Image> read_last_frame() override;
  void forget_last_frame() override;

 private:
  // Where draws go. A window has its bottom row first, and a texture its top row.
  struct Target {
    std::uint32_t framebuffer = 0;
    Size size;
    bool bottom_first = true;
    bool opaque = true;
  };

  // Makes the buffers and samplers, and sets the state that never changes.
  void set_up_context();
  Target window_target() const;
  static bool needs_own_frame(const DrawList& list, const Screen& screen);
  int draw_to_window(DrawList& list, const Screen& screen);
  int draw_through_frame(DrawList& list, const Screen& screen, const Target& target,
                         const Rect& place);
  // Draws the last frame again, on `kept_frame_`, unless that has it.
  void keep_last_frame();
  Image read(const Target& target);
  Image read(TextureId texture, Size size);
  // Keeps a frame to be drawn later, and says how many draw calls that will take.
  int take(DrawList& list, const Screen& screen);
  void draw_deferred_frame();
  void fit(std::unique_ptr<Framebuffer>& framebuffer, Size size);
  void attach_canvas(TextureId texture);
  int draw_canvas_passes(DrawList& list);
  // Clears the target and draws one image on it.
  void copy(Sampler image, const DrawState& state, const Rect& place, const Target& target);
  int draw(DrawList& list, const Target& target, bool clears);
  void upload(std::span<const Quad> quads);
  void bind(const Batcher::Batch& batch, const DrawState& state, const Target& target);
  void bind_texture(std::uint32_t unit, Sampler sampler);

  GlSurface& surface_;
  std::shared_ptr<GlThread> thread_;
  std::shared_ptr<const Gl> gl_;
  GpuInfo info_;
  GpuTextures textures_;
  std::shared_ptr<Programs> programs_;
  GpuShaders shaders_;
  Batcher batcher_;
  bool offscreen_;
  Size window_pixels_;
  std::unique_ptr<Framebuffer> offscreen_target_;
  std::unique_ptr<Framebuffer> frame_;  // for a frame that cannot go straight to the window
  std::uint32_t canvas_framebuffer_ = 0;
  DrawList copy_list_;
  // The last frame. The second thread may have it, or it may have been put off.
  DrawList taken_list_;
  Screen taken_screen_;
  enum class Kept : std::uint8_t { nothing, list, pixels } last_frame_ = Kept::nothing;
  std::unique_ptr<Framebuffer> kept_frame_;
  bool deferred_ = false;
  bool drew_ahead_ = false;

  TextureId white_;
  std::array<std::uint32_t, 4> samplers_{};  // each Filter, clamped and repeating
  std::uint32_t vertex_buffer_ = 0;
  std::uint32_t slot_buffer_ = 0;
  std::shared_ptr<std::size_t> indexed_quads_ = std::make_shared<std::size_t>();
};

}  // namespace gmr
