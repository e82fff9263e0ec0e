#include "modules/animation/bind/animation.hpp"
#include "modules/animation/bind/tween_targets.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"

namespace gmr::ruby {

template <>
struct Convert<Ease> {
  static Ease from(mrb_state* mrb, mrb_value value) { return Ease::named(name_from(mrb, value)); }
};

template <>
struct Keywords<TweenTiming> {
  static constexpr std::array list{keyword<&TweenTiming::duration>("duration").required(),
                                   keyword<&TweenTiming::delay>("delay"),
                                   keyword<&TweenTiming::ease>("ease")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class TweenRunner final : public Subsystem {
 public:
  explicit TweenRunner(Vm& vm)
      : vm_(vm), things_(vm.service<RunningThings>()), targets_(vm), tweens_(things_) {
    vm.service<Phases>().join("animation", [this](double dt) { step(dt); });
  }

  Tween& to(mrb_value object, Symbol property, mrb_value value, const TweenTiming& timing) {
    Tween& tween = make(object, property, value, timing);
    if (mrb_integer_p(value) && tween.target().kind == TweenTarget::Kind::number) {
      tween.landing = from_ruby<ScriptValue>(vm_.mrb(), value);
    }
    return start(tween);
  }

  // The first value is set at once, so that the last is never seen before it.
  Tween& from(mrb_value object, Symbol property, mrb_value value, const TweenTiming& timing) {
    Tween& tween = make(object, property, value, timing);
    const mrb_value current = call(vm_, object, property);
    if (mrb_integer_p(current)) tween.landing = from_ruby<ScriptValue>(vm_.mrb(), current);
    std::swap(tween.from, tween.to);
    tween.starts_from_current = false;
    targets_.write(tween.target(), targets_.to_ruby(tween.target(), tween.from));
    return start(tween);
  }

  void cancel_all() { tweens_.cancel_all(); }
  int count() { return tweens_.count(); }

  void step(double dt) {
    tweens_.each_that_runs([&](Tween& tween) {
      const Tween::Step step = tween.advance(dt);
      if (step == Tween::Step::waits) return;
      if (tween.progress() < 1) return move(tween, step);
      {
        const Arrival arrival(tween);
        move(tween, step);
      }
      if (tween.complete() && tween.on_complete) run_callback(vm_, tween, tween.on_complete);
    });
  }

 private:
  // Finishes a tween even if its last step raises. Otherwise it would raise again in every frame.
  class Arrival {
   public:
    explicit Arrival(Tween& tween) : tween_(tween) {}
    Arrival(const Arrival&) = delete;
    Arrival& operator=(const Arrival&) = delete;
    ~Arrival() {
      if (tween_.live()) tween_.finish();
    }

   private:
    Tween& tween_;
  };

  Tween& make(mrb_value object, Symbol property, mrb_value value, const TweenTiming& timing) {
    TweenValue current{};
    const TweenTarget target = targets_.find(object, property, current);
    const TweenValue goal = targets_.convert(target, value);
    Tween& tween = vm_.make<Tween>(target, timing);
    tween.from = current;
    tween.to = goal;
    return tween;
  }

  Tween& start(Tween& tween) {
    start_running(vm_, tween);
    tweens_.add(tween);
    return tween;
  }

  void move(Tween& tween, Tween::Step step) {
    const TweenTarget& target = tween.target();
    if (step == Tween::Step::moves && target.set_directly != nullptr && !tween.on_update) {
      target.set_directly(*target.native, tween.value());
    } else {
      move_by_script(tween, step);
    }
  }

  void move_by_script(Tween& tween, Tween::Step step) {
    const Arena arena(vm_.mrb());
    const RunningThings::Enter enter(things_, tween.scope());
    const TweenTarget& target = tween.target();
    if (step == Tween::Step::leaves_delay && tween.starts_from_current) {
      tween.from = targets_.read(target);
      if (!tween.live()) return;
    }
    const mrb_value value = tween.progress() == 1 && tween.landing
                                ? to_ruby(vm_.mrb(), tween.landing)
                                : targets_.to_ruby(target, tween.value());
    targets_.write(target, value);
    if (!tween.on_update || !tween.live()) return;
    switch (tween.update_arguments) {
      case 0: return run_callback(vm_, tween, tween.on_update);
      case 1: return run_callback(vm_, tween, tween.on_update, value);
      default: return run_callback(vm_, tween, tween.on_update, tween.progress(), value);
    }
  }

  Vm& vm_;
  RunningThings& things_;
  TweenTargets targets_;
  Tweens tweens_;
};

void on_update(Tween& tween, Vm& vm, Block block) {
  tween.update_arguments = from_ruby<int>(vm.mrb(), call(vm, block.value, "arity"));
  tween.on_update = from_ruby<ScriptValue>(vm.mrb(), to_ruby(vm.mrb(), block.value));
}
void on_complete(Tween& tween, Block block) { tween.on_complete = block.value; }
ScriptValue object_of(Tween& tween) { return tween.target().object; }
Symbol property_of(Tween& tween) { return {tween.target().getter}; }

double apply_ease(Ease ease, double t) { return ease(t); }

std::vector<Symbol> list_eases(Vm& vm) {
  std::vector<Symbol> names;
  for (const std::string_view name : Ease::names()) names.push_back({vm.symbol(name)});
  return names;
}

}  // namespace

std::unique_ptr<Subsystem> bind_tweens(Vm& vm) {
  auto runner = std::make_unique<TweenRunner>(vm);
  vm.provide(*runner);
  Class<Tween, Running>(vm, "Tween")
      .also_named("Animation", "Tween")
      .class_method<&TweenRunner::to>("to")
      .class_method<&TweenRunner::from>("from")
      .class_method<&TweenRunner::cancel_all>("cancel_all")
      .class_method<&TweenRunner::count>("count")
      .method<&on_update>("on_update")
      .method<&on_complete>("on_complete")
      .method<&Tween::pause>("pause")
      .method<&Tween::resume>("resume")
      .method<&Tween::end>("cancel")
      .method<&Tween::live>("active?")
      .method<&Tween::paused>("paused?")
      .method<&Tween::complete>("complete?")
      .method<&Tween::progress>("progress")
      .method<&object_of>("__object")
      .method<&property_of>("__property");

  Module(vm, "Ease").function<&apply_ease>("apply").function<&list_eases>("list");
  Module(vm, "Animation").constant("Ease", vm.module("Ease"));
  return runner;
}

}  // namespace gmr::bindings
