#include "bindings/subsystem.hpp"
#include "core/lifetime/scene_scope.hpp"
#include "ruby/binder.hpp"
#include "ruby/call.hpp"

// Scenes are written in Ruby, in lib/gmr/scene*. This gives them their scopes, and drives them.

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

}  // namespace

std::unique_ptr<Subsystem> bind_scenes(Vm& vm) {
  Class<SceneScope, Scope>(vm, "Internal::SceneScope")
      .constructor<&new_scope>()
      .field<&SceneScope::status>("status");
  return std::make_unique<Scenes>(vm);
}

}  // namespace gmr::bindings
