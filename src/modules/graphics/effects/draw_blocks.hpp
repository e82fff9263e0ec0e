#pragma once

#include <vector>

#include "base/clock.hpp"
#include "modules/graphics/effects/canvas.hpp"
#include "modules/graphics/effects/mask_pool.hpp"
#include "modules/graphics/effects/shader.hpp"

namespace gmr {

// The blend, shader, clip, mask and canvas blocks that a game is inside, and its screen shader.
class DrawBlocks : public Traceable {
 public:
  using Id = std::int64_t;

  DrawBlocks(Graphics& graphics, const Screen& screen, const Clock& clock, TextureStore& store)
      : graphics_(graphics), screen_(screen), clock_(clock), masks_(store) {}

  Id begin_blend(Blend blend);
  Id begin_shader(Shader& shader);
  // `rect` is in the units of drawing, whether in a camera or not.
  Id begin_clip(const Rect& rect);
  // What is drawn from now on is a mask's shape, which only an outer mask affects.
  Id begin_mask();
  // Ends the shape. The same block goes on, and its draws show only where the shape was.
  void use_mask(Id id);
  // The blocks around it have no effect inside.
  Id begin_canvas(Canvas& canvas);
  // Also ends those that were left open inside it. Does nothing if it has ended.
  void end(Id id);
  std::size_t depth() const { return blocks_.size(); }

  // Call after a change to a shader's uniforms.
  void changed(const Shader& shader);

  Shader* screen_shader() const { return screen_shader_; }
  void set_screen_shader(Shader* shader) { screen_shader_ = shader; }
  // Ends every block, and hands the screen shader to the frame.
  void end_frame();

  void trace(Tracer& tracer) const override;

 private:
  struct Block {
    Id id = 0;
    // The state inside it.
    Blend blend = Blend::normal;
    Ref<Shader> shader;
    Mask mask;
    // What happens when it ends.
    Ref<Canvas> canvas;
    std::optional<QuadCutter> cutter;
    std::size_t mark = 0;
    bool is_mask_shape = false;
  };

  // One that goes on as the innermost does.
  Block next_block();
  Id push(const Block& block);
  void pop();
  void apply(const Block& block);
  void apply_innermost();

  Graphics& graphics_;
  const Screen& screen_;
  const Clock& clock_;
  MaskPool masks_;
  std::vector<Block> blocks_;
  Id last_id_ = 0;
  Ref<Shader> screen_shader_;
};

}  // namespace gmr
