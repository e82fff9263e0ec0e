#include "lifetime/running_list.hpp"
#include "modules/animation/bind/animation.hpp"
#include "modules/animation/timer.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

class Timers final : public Subsystem {
 public:
  explicit Timers(Vm& vm) : vm_(vm), list_(vm.service<RunningThings>()) {
    vm.service<Phases>().join("animation", [this](double dt) { step(dt); });
  }

  Timer& after(double seconds, Block block) { return start(seconds, false, block); }
  Timer& every(double seconds, Block block) { return start(seconds, true, block); }

  void step(double dt) {
    list_.each_that_runs([&](Timer& timer) {
      timer.advance(dt);
      while (timer.take_ring()) run_callback(vm_, timer, timer.block());
    });
  }

 private:
  Timer& start(double seconds, bool repeats, const Block& block) {
    Timer& timer = vm_.make<Timer>(seconds, repeats, block.value);
    start_running(vm_, timer);
    list_.add(timer);
    return timer;
  }

  Vm& vm_;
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
