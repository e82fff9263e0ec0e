
#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "script/binder.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

std::unique_ptr<Canvas> new_canvas(TextureStore& store, int width, int height) {
  return std::make_unique<Canvas>(store, Size{width, height});
}

DrawBlocks::Id begin_canvas(Canvas& canvas, DrawBlocks& blocks) {
  return blocks.begin_canvas(canvas);
}

}  // namespace

// The methods that take a block are in effects.rb.
void bind_effects(Vm& vm) {
  Module(vm, "Graphics")
      .function<&DrawBlocks::begin_blend>("__blend")
      .function<&DrawBlocks::begin_clip>("__clip")
      .function<&DrawBlocks::begin_mask>("__mask")
      .function<&DrawBlocks::use_mask>("__use_mask")
      .function<&DrawBlocks::end>("__end_block")
      .property<&DrawBlocks::screen_shader, &DrawBlocks::set_screen_shader>("screen_shader");
  Class<Canvas, Texture>(vm, "Canvas")
      .constructor<&new_canvas>()
      .method<&begin_canvas>("__draw_to");
}

}  // namespace gmr::bindings
