#include "bindings/physics/physics.hpp"

#include <mruby/opcode.h>
#include <mruby/proc.h>

#include "bindings/subsystem.hpp"
#include "core/clock.hpp"
#include "core/drawing/graphics.hpp"
#include "core/physics/bodies.hpp"
#include "core/physics/debug_drawing.hpp"
#include "core/run_state.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;
using namespace physics;

class Physics final : public Subsystem, private ShapeWatch {
 public:
  explicit Physics(Vm& vm)
      : vm_(vm), graphics_(vm.service<Graphics>()), bodies_(world_, vm.service<RunningThings>()) {
    vm.provide(*this);
    vm.provide(world_);
    vm.provide(bodies_);
    watch(&graphics_);
    world_.set_pixels_per_unit(graphics_.pixels_per_unit());
  }

  // Unlike the clock, it also counts those that an error has paused.
  std::uint64_t frames() const { return frames_; }
  bool draws_areas() const { return draws_areas_; }
  void set_draws_areas(bool draws) { draws_areas_ = draws; }

  void step(Phase phase, double dt) override {
    const auto tell_knock = [&](const Knock& knock, const ScriptValue& block) {
      run_with_those_taken(vm_, *knock.body, block, *knock.other, Contact{knock.normal, 0},
                           knock.velocity);
    };
    const auto tell_event = [&](Area& area, const Listener& listener, Area& other,
                                const std::optional<Contact>& contact) {
      run_with_those_taken(vm_, area, listener.callback.block, other, contact);
    };
    if (phase == Phase::bodies) {
      bodies_.step(dt, tell_knock);
    } else if (phase == Phase::area_events) {
      world_.run_events(tell_event);
      bodies_.tell_waiting_hits(tell_knock);
    } else if (phase == Phase::debug_draw && draws_areas_) {
      draw_areas(world_, graphics_);
    } else if (phase == Phase::end_frame) {
      ++frames_;
    }
  }

  void add_stats(HashBuilder& stats) const override {
    stats.set("areas", world_.live_areas()).set("area_updates", world_.area_updates());
  }

 private:
  void on_shape_changed() override { world_.set_pixels_per_unit(graphics_.pixels_per_unit()); }

  Vm& vm_;
  Graphics& graphics_;
  World world_;
  Bodies bodies_;
  bool draws_areas_ = false;
  std::uint64_t frames_ = 0;
};

}  // namespace

Callback callback_for(Vm& vm, const Block& block) {
  const bool booting = vm.service<RunState>().reloading || vm.service<Clock>().frame() == 0;
  return {block.value, booting ? vm.service<Physics>().frames() + 1 : 0};
}

int arguments_taken(Vm& vm, const ScriptValue& block, int most) {
  const RProc* proc = mrb_proc_ptr(to_ruby(vm.mrb(), block));
  if (MRB_PROC_CFUNC_P(proc) || proc->body.irep == nullptr) return most;
  const mrb_code* code = proc->body.irep->iseq;
  if (code[0] != OP_ENTER) return 0;
  const mrb_aspec spec = PEEK_W(code + 1);
  const int named = MRB_ASPEC_REQ(spec) + MRB_ASPEC_OPT(spec) + MRB_ASPEC_POST(spec);
  // A Symbol's proc would hand the rest on to its method.
  if (MRB_ASPEC_REST(spec) != 0 && !(MRB_PROC_STRICT_P(proc) && named > 0)) return most;
  return std::min(named, most);
}

std::unique_ptr<Subsystem> bind_physics(Vm& vm) {
  auto physics = std::make_unique<Physics>(vm);
  bind_areas(vm);
  bind_geometry(vm);
  bind_bodies(vm);
  Module(vm, "Debug")
      .property<&Physics::draws_areas, &Physics::set_draws_areas>("draw_areas")
      .function<&Physics::draws_areas>("draw_areas?");
  return physics;
}

}  // namespace gmr::bindings
