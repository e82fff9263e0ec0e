#include "lifetime/scene_scope.hpp"
#include "modules/scenes/transition.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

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

template <>
struct Names<TransitionStyle::Shape> {
  using S = TransitionStyle::Shape;
  static constexpr std::string_view what = "transition";
  static constexpr std::array list{Name<S>{"fade", S::fade}, Name<S>{"wipe", S::wipe},
                                   Name<S>{"circle", S::circle}};
};

template <>
struct Convert<TransitionStyle> {
  static TransitionStyle from(mrb_state* mrb, mrb_value value) {
    if (auto* shader = native<Shader>(value)) return {.shader = shader};
    if (!mrb_symbol_p(value) && !mrb_string_p(value)) {
      fail_type(mrb, value, ":fade, :wipe, :circle or a Shader");
    }
    return {from_ruby<TransitionStyle::Shape>(mrb, value)};
  }
};

template <>
struct Keywords<TransitionDef> {
  static constexpr std::array list{keyword<&TransitionDef::style>("transition"),
                                   keyword<&TransitionDef::duration>("duration"),
                                   keyword<&TransitionDef::color>("color")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class Scenes final : public Subsystem {
 public:
  explicit Scenes(Vm& vm)
      : vm_(vm),
        manager_(vm.module("SceneManager")),
        transition_(vm.service<Clock>(), vm.service<Graphics>(), vm.service<Screen>(),
                    vm.service<LastFrame>(), vm.service<TextureStore>(),
                    vm.service<ShaderStore>()) {
    vm.provide(transition_);
    mrb_gc_register(vm.mrb(), mrb_obj_value(manager_));
    auto& phases = vm.service<Phases>();
    phases.join("focus lost", [this](double /*dt*/) { call_manager("__lost_focus"); });
    phases.join("scene fixed_update",
                [this](double step) { call_manager("__fixed_update", step); });
    phases.join("scene update", [this](double dt) { call_manager("__update", dt); });
    phases.join("scene draw", [this](double /*dt*/) { call_manager("__draw"); });
    phases.join("animation", [this](double /*dt*/) { transition_.advance(); });
    phases.join("transition", [this](double /*dt*/) { transition_.draw(); });
    phases.join("end of frame", [this](double /*dt*/) { transition_.note_frame_ended(); });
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
  Transition transition_;
};

std::unique_ptr<SceneScope> new_scope() { return std::make_unique<SceneScope>(); }
void check_transition(const TransitionDef& def) { def.check(); }

}  // namespace

std::unique_ptr<Subsystem> bind_scenes(Vm& vm) {
  Class<SceneScope, Scope>(vm, "Internal::SceneScope")
      .constructor<&new_scope>()
      .field<&SceneScope::status>("status");

  Module(vm, "SceneManager")
      .function<&Transition::under_way>("transitioning?")
      .function<&check_transition>("__check_transition")
      .function<&Transition::begin>("__begin_transition");

  return std::make_unique<Scenes>(vm);
}

}  // namespace gmr::bindings
