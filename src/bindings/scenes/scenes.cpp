#include <mruby.h>
#include <mruby/proc.h>

#include "bindings/subsystem.hpp"
#include "core/lifetime/scene_scope.hpp"
#include "ruby/binder.hpp"
#include "ruby/call.hpp"

// Scenes and state machines are written in Ruby, in lib/gmr. This drives the scenes, and gives both
// what Ruby alone cannot.

namespace gmr::ruby {

template <>
struct Names<SceneScope::Status> {
  using S = SceneScope::Status;
  static constexpr std::string_view what = "status";
  static constexpr std::array list{Name<S>{"loaded", S::loaded}, Name<S>{"unloaded", S::unloaded},
                                   Name<S>{"never_loaded", S::never_loaded},
                                   Name<S>{"initializing", S::initializing}};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class Scenes final : public Subsystem {
 public:
  explicit Scenes(Vm& vm) : vm_(vm), manager_(vm.module("SceneManager")) {
    mrb_gc_register(vm.mrb(), mrb_obj_value(manager_));
  }

  void step(Phase phase, double dt) override {
    if (phase == Phase::scene_update) tell("__update", dt);
    if (phase == Phase::scene_draw) tell("__draw");
    if (phase == Phase::reloaded) tell("__reloaded");
    if (phase == Phase::quit) tell("__quit");
  }
  void resized(int width, int height) override { tell("__resized", width, height); }

 private:
  template <class... Arguments>
  void tell(std::string_view method, const Arguments&... arguments) {
    const Arena arena(vm_.mrb());
    call(vm_, manager_, method, arguments...);
  }

  Vm& vm_;
  RClass* manager_;
};

std::unique_ptr<SceneScope> new_scope() { return std::make_unique<SceneScope>(); }

// As instance_exec, but gives the object no singleton class. With one each, a thousand enemies
// would share no entry of the method cache.
mrb_value run_on(Vm& vm, mrb_value object, std::optional<mrb_value> argument, Block block) {
  mrb_state* mrb = vm.mrb();
  const mrb_value proc = to_ruby(mrb, block.value);
  RClass* written_in = MRB_PROC_TARGET_CLASS(mrb_proc_ptr(proc));
  return mrb_yield_with_class(mrb, proc, argument ? 1 : 0, argument ? &*argument : nullptr, object,
                              written_in != nullptr ? written_in : mrb->object_class);
}

}  // namespace

std::unique_ptr<Subsystem> bind_scenes(Vm& vm) {
  Class<SceneScope, Scope>(vm, "Internal::SceneScope")
      .constructor<&new_scope>()
      .field<&SceneScope::status>("status");
  Module(vm, "Internal").function<&run_on>("run_on");
  return std::make_unique<Scenes>(vm);
}

}  // namespace gmr::bindings
