#include "modules/animation/bind/animation.hpp"

#include "modules/animation/timeline.hpp"

namespace gmr::bindings {
namespace {

class Animation final : public Subsystem {
 public:
  explicit Animation(ruby::Vm& vm) : timeline_(vm.service<Clock>(), vm.service<RunningThings>()) {
    vm.provide(timeline_);
    parts_ = {bind_timers(vm), bind_tweens(vm), bind_clips(vm)};
    vm.service<Phases>().join("animation", [this](double /*dt*/) { timeline_.catch_up(); });
  }

  void asset_changed(const std::string& path) override {
    for (const auto& part : parts_) part->asset_changed(path);
  }

 private:
  Timeline timeline_;
  std::array<std::unique_ptr<Subsystem>, 3> parts_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_animation(ruby::Vm& vm) { return std::make_unique<Animation>(vm); }

}  // namespace gmr::bindings
