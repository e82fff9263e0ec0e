#include "modules/animation/bind/animation.hpp"
#include "modules/animation/bind/tween_targets.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"

namespace gmr::ruby {

template <>
struct Convert<Ease> {
  static Ease from(mrb_state* mrb, mrb_value value) { return Ease::named(name_from(mrb, value)); }
};

// A count, or true for ever.
template <>
struct Convert<Repeats> {
  static Repeats from(mrb_state* mrb, mrb_value value) {
    if (mrb_true_p(value) || mrb_false_p(value)) return {mrb_true_p(value) ? Repeats::endless : 0};
    if (!mrb_integer_p(value)) fail_type(mrb, value, "a count or true");
    return {integer_from(mrb, value, 0, Repeats::endless - 1)};
  }
};

template <>
struct Keywords<TweenTiming> {
  static constexpr std::array list{keyword<&TweenTiming::duration>("duration").required(),
                                   keyword<&TweenTiming::delay>("delay"),
                                   keyword<&TweenTiming::ease>("ease"),
                                   keyword<&TweenTiming::repeat>("repeat"),
                                   keyword<&TweenTiming::yoyo>("yoyo"),
                                   keyword<&TweenTiming::unscaled>("unscaled")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class TweenRunner final : public Subsystem, Timeline::Stepper {
 public:
  explicit TweenRunner(Vm& vm)
      : vm_(vm),
        things_(vm.service<RunningThings>()),
        timeline_(vm.service<Timeline>()),
        targets_(vm),
        tweens_(things_, timeline_) {
    auto& phases = vm.service<Phases>();
    phases.join("animation", [this](double /*dt*/) {
      tweens_.each_that_runs(
          [this](Tween& tween) { advance(tween, timeline_.seconds_for(tween)); });
    });
    phases.join("end of frame", [this](double /*dt*/) { tweens_.end_frame(); });
  }

  Tween& to(mrb_value object, Symbol property, mrb_value value, const TweenTiming& timing) {
    Tween& tween = make(object, property, value, timing);
    if (tween.comes_back()) {
      tween.from = restore(tween, object, property);
    } else if (mrb_integer_p(value) && tween.target().kind == TweenTarget::Kind::number) {
      tween.landing = from_ruby<ScriptValue>(vm_.mrb(), value);
    }
    return start(tween);
  }

  // The first value is set at once, so that the last is never seen before it.
  Tween& from(mrb_value object, Symbol property, mrb_value value, const TweenTiming& timing) {
    Tween& tween = make(object, property, value, timing);
    const TweenValue first = tween.to;
    if (!tween.comes_back()) tween.from = restore(tween, object, property);
    tween.to = std::exchange(tween.from, first);
    tween.starts_from_current = false;
    targets_.write(tween.target(), targets_.to_ruby(tween.target(), tween.from));
    return start(tween);
  }

  void cancel_all() { tweens_.cancel_all(); }
  int count() { return tweens_.count(); }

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
    const SourceLine line = calling_line(vm_.mrb());
    tween.made_in_file = line.file;
    tween.made_on_line = line.line;
    return tween;
  }

  // Returns the value that the property has at rest, for a tween to end on. If it interrupts one
  // that was restoring the property, that is the other's goal and not the value midway.
  TweenValue restore(Tween& tween, mrb_value object, Symbol property) {
    tween.restores = true;
    const Tween* earlier = tweens_.find(tween.target());
    if (earlier != nullptr && earlier->restores && earlier->target().kind == tween.target().kind) {
      tween.landing = earlier->landing;
      tween.starts_from_current = false;
      return earlier->comes_back() ? earlier->from : earlier->to;
    }
    const mrb_value current = call(vm_, object, property);
    if (mrb_integer_p(current)) tween.landing = from_ruby<ScriptValue>(vm_.mrb(), current);
    return tween.from;
  }

  Tween& start(Tween& tween) {
    start_running(vm_, tween);
    tweens_.add(tween);
    timeline_.note_start(tween, *this, tween.takes_time());
    // A game may steer by starting a tween anew in every `update`, and then it must still move.
    if (tweens_.restarts_every_frame(tween)) timeline_.start_with_frame(tween);
    return tween;
  }

  void advance(Timed& thing, double seconds) override {
    auto& tween = static_cast<Tween&>(thing);
    const Tween::Step step = tween.advance(seconds);
    if (step == Tween::Step::waits) return;
    if (tween.progress() < 1) return move(tween, step);
    {
      const Arrival arrival(tween);
      move(tween, step);
    }
    if (!tween.complete()) return;
    const Timeline::Backdate backdate(timeline_, tween, tween.overshoot());
    if (tween.on_complete) run_callback(vm_, tween, tween.on_complete);
  }

  void move(Tween& tween, Tween::Step step) {
    const TweenTarget& target = tween.target();
    if (step == Tween::Step::moves && target.set_directly != nullptr && !tween.on_update) {
      try {
        return target.set_directly(*target.native, tween.value());
      } catch (const Error&) {
        // The script's setter meets the same error below, and names the line.
      }
    }
    run_on_behalf_of(vm_, {tween.made_in_file, tween.made_on_line},
                     [&] { move_by_script(tween, step); });
  }

  void move_by_script(Tween& tween, Tween::Step step) {
    const Arena arena(vm_.mrb());
    const RunningThings::Enter enter(things_, tween);
    const TweenTarget& target = tween.target();
    if (step == Tween::Step::leaves_delay && tween.starts_from_current) {
      const TweenValue before = std::exchange(tween.from, targets_.read(target));
      if (tween.comes_back() && before != tween.from) tween.landing = {};
      if (!tween.live()) return;
    }
    const mrb_value value = tween.progress() == 1 && tween.landing
                                ? to_ruby(vm_.mrb(), tween.landing)
                                : targets_.to_ruby(target, tween.value());
    // A value beyond the ends may be one that the setter refuses, such as a zoom below 0. The
    // property then waits where it is until the ease comes back.
    if (tween.overshoots()) {
      vm_.protect([&] { targets_.write(target, value); });
    } else {
      targets_.write(target, value);
    }
    if (!tween.on_update || !tween.live()) return;
    switch (tween.update_arguments) {
      case 0: return run_callback(vm_, tween, tween.on_update);
      case 1: return run_callback(vm_, tween, tween.on_update, value);
      default: return run_callback(vm_, tween, tween.on_update, tween.progress(), value);
    }
  }

  Vm& vm_;
  RunningThings& things_;
  Timeline& timeline_;
  TweenTargets targets_;
  Tweens tweens_;
};

void on_update(Tween& tween, Vm& vm, Block block) {
  tween.update_arguments = from_ruby<int>(vm.mrb(), call(vm, block.value, "arity"));
  tween.on_update = from_ruby<ScriptValue>(vm.mrb(), to_ruby(vm.mrb(), block.value));
}
void on_tween_complete(Tween& tween, Block block) { tween.on_complete = block.value; }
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
      .method<&on_tween_complete>("on_complete")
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
