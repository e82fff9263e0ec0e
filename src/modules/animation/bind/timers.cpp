#include "lifetime/running_list.hpp"
#include "modules/animation/bind/animation.hpp"
#include "modules/animation/timer.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"

namespace gmr::ruby {

struct TimerOptions {
  bool unscaled = false;
};

template <>
struct Keywords<TimerOptions> {
  static constexpr std::array list{keyword<&TimerOptions::unscaled>("unscaled")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class Timers final : public Subsystem, Timeline::Stepper {
 public:
  explicit Timers(Vm& vm)
      : vm_(vm), timeline_(vm.service<Timeline>()), list_(vm.service<RunningThings>()) {
    vm.service<Phases>().join("animation", [this](double /*dt*/) {
      list_.each_that_runs([this](Timer& timer) { advance(timer, timeline_.seconds_for(timer)); });
    });
  }

  Timer& after(double seconds, TimerOptions options, Block block) {
    return start(seconds, false, options, block);
  }
  Timer& every(double seconds, TimerOptions options, Block block) {
    return start(seconds, true, options, block);
  }

 private:
  Timer& start(double seconds, bool repeats, TimerOptions options, const Block& block) {
    Timer& timer = vm_.make<Timer>(seconds, repeats, block.value);
    timer.unscaled = options.unscaled;
    start_running(vm_, timer);
    list_.add(timer);
    timeline_.note_start(timer, *this, seconds > 0);
    return timer;
  }

  void advance(Timed& thing, double seconds) override {
    auto& timer = static_cast<Timer&>(thing);
    timer.advance(seconds);
    while (const auto overshoot = timer.take_ring()) {
      const Timeline::Backdate backdate(timeline_, timer, *overshoot);
      run_callback(vm_, timer, timer.block());
    }
  }

  Vm& vm_;
  Timeline& timeline_;
  RunningList<Timer> list_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_timers(Vm& vm) {
  auto timers = std::make_unique<Timers>(vm);
  vm.provide(*timers);
  Class<Timer, Running>(vm, "Timer")
      .class_method<&Timers::after>("after")
      .class_method<&Timers::every>("every")
      .method<&Timer::end>("cancel")
      .method<&Timer::live>("active?")
      .method<&Timer::remaining>("remaining");
  return timers;
}

}  // namespace gmr::bindings
