#include "modules/graphics/bind/graphics.hpp"

#include "modules/graphics/bind/texture_cache.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "modules/graphics/effects/shader_cache.hpp"
#include "modules/graphics/sprite_trees.hpp"
#include "modules/graphics/trail.hpp"
#include "modules/transform/transform.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

class Drawing final : public Subsystem {
 public:
  explicit Drawing(ruby::Vm& vm)
      : textures_(vm),
        shaders_(vm.service<ShaderStore>(), vm.service<Files>(), vm.service<Log>()),
        cameras_(vm.service<RunningThings>()),
        trees_(vm.service<Graphics>()),
        blocks_(vm.service<Graphics>(), vm.service<Screen>(), vm.service<Clock>(),
                vm.service<TextureStore>()),
        trails_(vm.service<RunningThings>()) {
    vm.provide(textures_);
    vm.provide(shaders_);
    vm.provide(cameras_);
    vm.provide(trees_);
    vm.provide(blocks_);
    vm.provide(trails_);
    auto& phases = vm.service<Phases>();
    phases.join("cameras", [&vm](double dt) { step_cameras(vm, dt); });
    phases.join("trails", [this](double dt) {
      trails_.each_that_runs([dt](Trail& trail) { trail.step(dt); });
    });
    phases.join("end of frame", [this](double /*dt*/) { blocks_.end_frame(); });
  }

  void asset_changed(const std::string& path) override {
    textures_.reload(path);
    shaders_.reload(path);
  }

 private:
  TextureCache textures_;
  ShaderCache shaders_;
  MovingCameras cameras_;
  SpriteTrees trees_;
  DrawBlocks blocks_;
  RunningList<Trail> trails_;
};

}  // namespace

Placement place(Graphics& graphics, Vec2 position, const DrawOptions& options) {
  Placement placement = graphics.place(position, options.z);
  placement.order.layer = options.layer;
  return placement;
}

Placement place(Graphics& graphics, const Transform& transform, const DrawOptions& options) {
  Placement placement = graphics.place(transform, options.layer);
  placement.order.z += options.z;
  return placement * Affine::translation(-transform.origin());
}

std::unique_ptr<Subsystem> bind_graphics(ruby::Vm& vm) {
  auto drawing = std::make_unique<Drawing>(vm);

  bind_shapes(vm);
  bind_sprites(vm);
  bind_images(vm);
  bind_meshes(vm);

  bind_cameras(vm);
  bind_effects(vm);
  bind_patterns(vm);
  bind_shaders(vm);
  return drawing;
}

}  // namespace gmr::bindings
