#include "modules/rigid_bodies/bind/rigid_bodies.hpp"

#include "modules/graphics/graphics.hpp"
#include "modules/rigid_bodies/debug_drawing.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;
using namespace rigid;

class RigidBodies final : public Subsystem {
 public:
  explicit RigidBodies(Vm& vm)
      : vm_(vm),
        dynamics_(vm.service<physics::World>(), vm.service<physics::Bodies>(),
                  vm.service<RunningThings>(), vm.service<Clock>()) {
    vm.provide(dynamics_);
    auto& phases = vm.service<Phases>();
    phases.join("before fixed step", [this](double /*dt*/) { dynamics_.before_step(); });
    phases.join("fixed step", [this](double dt) { step(dt); });
    phases.join("interpolation", [this](double /*dt*/) { dynamics_.interpolate(); });
    phases.join("debug draw", [this](double /*dt*/) {
      if (vm_.service<physics::DebugDrawing>().on) draw_joints(dynamics_, vm_.service<Graphics>());
    });
  }

  void add_stats(HashBuilder& stats) const override {
    auto& dynamics = vm_.service<Dynamics>();
    stats.set("rigid_bodies", dynamics.running_count())
        .set("ground_pieces", dynamics.ground_piece_count());
  }

 private:
  void step(double dt) {
    const auto hit = [this](const Hit& it, const ScriptValue& block) {
      run_callback(vm_, *it.body, block, *it.other, it.contact, it.impulse, it.point);
    };
    const auto breaking = [this](const Joint& joint, const ScriptValue& block) {
      run_callback(vm_, joint, block, joint.force());
    };
    dynamics_.step(dt, {hit, breaking});
  }

  Vm& vm_;
  Dynamics dynamics_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_rigid_bodies(Vm& vm) {
  auto rigid_bodies = std::make_unique<RigidBodies>(vm);
  bind_rigid_body(vm);
  bind_joint(vm);
  return rigid_bodies;
}

}  // namespace gmr::bindings
