#include "bindings/animation/animation.hpp"
#include "bindings/running.hpp"
#include "core/animation/timer.hpp"
#include "core/lifetime/running_list.hpp"
#include "ruby/binder.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

class Timers final : public Subsystem {
 public:
  explicit Timers(Vm& vm) : vm_(vm), list_(vm.service<RunningThings>()) {}

  Timer& after(double seconds, Block block) { return start(seconds, false, block); }
  Timer& every(double seconds, Block block) { return start(seconds, true, block); }

  void step(Phase /*phase*/, double dt) override {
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
