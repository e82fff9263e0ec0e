#include "bindings/effects/effects.hpp"

#include "bindings/effects/shader_cache.hpp"
#include "bindings/subsystem.hpp"
#include "render/renderer.hpp"
#include "ruby/binder.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

class Effects final : public Subsystem {
 public:
  explicit Effects(Vm& vm)
      : blocks_(vm.service<Graphics>(), vm.service<Screen>(), vm.service<Clock>()),
        shaders_(vm.service<Renderer>().shaders(), vm.service<Files>(), vm.service<Log>()),
        emitters_(vm.service<RunningThings>()) {
    vm.provide(blocks_);
    vm.provide(shaders_);
    vm.provide(emitters_);
  }

  void step(Phase phase, double dt) override {
    if (phase == Phase::end_frame) blocks_.end_frame();
    // After bodies have moved, so that a trail starts at what makes it.
    if (phase == Phase::cameras) {
      emitters_.each_that_runs([dt](Emitter& emitter) { emitter.step(dt); });
    }
  }

  void asset_changed(const std::string& path) override { shaders_.reload(path); }

 private:
  DrawBlocks blocks_;
  ShaderCache shaders_;
  Emitters emitters_;
};

std::unique_ptr<Canvas> new_canvas(TextureStore& store, int width, int height) {
  return std::make_unique<Canvas>(store, Size{width, height});
}

DrawBlocks::Id begin_canvas(Canvas& canvas, DrawBlocks& blocks) {
  return blocks.begin_canvas(canvas);
}

}  // namespace

// The methods that take a block are in lib/gmr/effects.rb.
std::unique_ptr<Subsystem> bind_effects(Vm& vm) {
  auto effects = std::make_unique<Effects>(vm);
  Module(vm, "Graphics")
      .function<&DrawBlocks::begin_blend>("__blend")
      .function<&DrawBlocks::begin_clip>("__clip")
      .function<&DrawBlocks::end>("__end_block")
      .property<&DrawBlocks::screen_shader, &DrawBlocks::set_screen_shader>("screen_shader");
  Class<Canvas, Texture>(vm, "Canvas")
      .constructor<&new_canvas>()
      .method<&begin_canvas>("__draw_to");
  bind_emitters(vm);
  bind_patterns(vm);
  bind_shaders(vm);
  return effects;
}

}  // namespace gmr::bindings
