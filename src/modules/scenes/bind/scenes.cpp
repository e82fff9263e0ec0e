#include "lifetime/scene_scope.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/subsystem.hpp"

// Scenes are written in Ruby. This drives them from the frame.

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
    auto& phases = vm.service<Phases>();
    phases.join("scene fixed_update",
                [this](double step) { call_manager("__fixed_update", step); });
    phases.join("scene update", [this](double dt) { call_manager("__update", dt); });
    phases.join("scene draw", [this](double /*dt*/) { call_manager("__draw"); });
  }

  void will_reload() override { call_manager("__will_reload"); }
  void reloaded() override { call_manager("__reloaded"); }
  void quit() override { call_manager("__quit"); }
  void resized(int width, int height) override { call_manager("__resized", width, height); }

 private:
  template <class... Arguments>
  void call_manager(std::string_view method, const Arguments&... arguments) {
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
