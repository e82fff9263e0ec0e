#include "modules/physics/bind/physics.hpp"

#include "modules/graphics/graphics.hpp"
#include "modules/physics/bodies.hpp"
#include "modules/physics/debug_drawing.hpp"
#include "script/subsystem.hpp"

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
    vm.provide(debug_);
    watch(&graphics_);
    world_.set_pixels_per_unit(graphics_.pixels_per_unit());
    join(vm.service<Phases>());
  }

  bool draws_areas() const { return debug_.on; }
  void set_draws_areas(bool draws) { debug_.on = draws; }

  void add_stats(HashBuilder& stats) const override {
    stats.set("areas", world_.live_areas()).set("area_updates", world_.area_updates());
  }

 private:
  void join(Phases& phases) {
    const auto deliver_hit = [this](const HitEvent& hit, const ScriptValue& block) {
      if (hit.kind == HitEvent::Kind::crush) {
        run_callback(vm_, *hit.body, block, *hit.other);
      } else {
        run_callback(vm_, *hit.body, block, *hit.other, Contact{hit.normal, 0}, hit.velocity);
      }
    };
    const auto deliver_event = [this](Area& area, const Listener& listener, Area& other,
                                      const std::optional<Contact>& contact) {
      run_callback(vm_, area, listener.callback.block, other, contact);
    };
    phases.join("bodies", [=, this](double dt) { bodies_.step(dt, deliver_hit); });
    phases.join("areas", [=, this](double /*dt*/) {
      world_.run_events(deliver_event);
      bodies_.dispatch_deferred_hits(deliver_hit);
    });
    phases.join("debug draw", [this](double /*dt*/) {
      if (debug_.on) draw_areas(world_, graphics_);
    });
  }

  void on_shape_changed() override { world_.set_pixels_per_unit(graphics_.pixels_per_unit()); }

  Vm& vm_;
  Graphics& graphics_;
  World world_;
  Bodies bodies_;
  DebugDrawing debug_;
};

}  // namespace

Callback callback_for(Vm& vm, const Block& block) {
  return {block.value, vm.service<RunningThings>().generation()};
}

void add_callback(std::vector<Callback>& list, Vm& vm, const Block& block) {
  const Callback callback = callback_for(vm, block);
  std::erase_if(list, [&](const Callback& old) { return callback.replaces(old); });
  list.push_back(callback);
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
