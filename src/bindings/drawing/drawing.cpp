#include "bindings/drawing/drawing.hpp"

#include "bindings/drawing/font_cache.hpp"
#include "bindings/drawing/texture_cache.hpp"
#include "bindings/subsystem.hpp"
#include "core/drawing/sprite_trees.hpp"
#include "core/transform.hpp"
#include "render/text/text_painter.hpp"

namespace gmr::bindings {
namespace {

class Drawing final : public Subsystem {
 public:
  explicit Drawing(ruby::Vm& vm)
      : vm_(vm),
        textures_(vm),
        fonts_(vm),
        cameras_(vm.service<RunningThings>()),
        trees_(vm.service<Graphics>()) {
    vm.provide(trees_);
    vm.provide(textures_);
    vm.provide(fonts_);
    vm.provide(cameras_);
  }

  void step(Phase phase, double dt) override {
    if (phase == Phase::cameras) step_cameras(vm_, dt);
  }

  void asset_changed(const std::string& path) override {
    textures_.reload(path);
    fonts_.reload(path);
  }

 private:
  ruby::Vm& vm_;
  TextureCache textures_;
  FontCache fonts_;
  MovingCameras cameras_;
  SpriteTrees trees_;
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

std::unique_ptr<Subsystem> bind_drawing(ruby::Vm& vm) {
  auto drawing = std::make_unique<Drawing>(vm);
  bind_window(vm);
  bind_shapes(vm);
  bind_sprites(vm);
  bind_text(vm);
  bind_cameras(vm);
  return drawing;
}

}  // namespace gmr::bindings
