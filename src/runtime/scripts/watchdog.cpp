#include "runtime/scripts/watchdog.hpp"

#include <atomic>

#include "core/error.hpp"
#include "runtime/scripts/profiler.hpp"
#include "runtime/scripts/ticker.hpp"

namespace gmr {
namespace {

constexpr double tick_seconds = 0.1;
constexpr int resting = -1;

}  // namespace

struct Watchdog::Shared {
  explicit Shared(mrb_state* mrb) : mrb(mrb) {}

  // Counting ticks, and not reading a clock, forgives a process that was suspended.
  double tick() {
    int seen = ticks;
    if (seen == resting || limit == 0 || !ticks.compare_exchange_strong(seen, seen + 1)) {
      return tick_seconds;
    }
    if (seen * tick_seconds >= limit) mrb->interrupt_requested = 1;
    return tick_seconds;
  }

  mrb_state* mrb;
  std::atomic<double> limit = 0;
  std::atomic<int> ticks = resting;
  std::unique_ptr<Ticker> ticker;
};

Watchdog::Watchdog(ruby::Vm& vm) : shared_(std::make_unique<Shared>(vm.mrb())) {
  vm.provide(*this);
  mrb_define_class_under(vm.mrb(), vm.module(""), "FrameTimeout", vm.mrb()->eException_class);
  vm.mrb()->on_interrupt = [](mrb_state* mrb) {
    ruby::Vm& self = ruby::Vm::of(mrb);
    self.service<Profiler>().charge_running_method();
    Shared& shared = *self.service<Watchdog>().shared_;
    if (shared.limit == 0 || shared.ticks * tick_seconds < shared.limit) return;
    const std::string message =
        text("this frame ran past its limit of ", shared.limit.load(),
             " seconds. Is this an endless loop? If not, raise System.frame_time_limit.");
    mrb_raise(mrb, self.module("FrameTimeout"), message.c_str());
  };
}

Watchdog::~Watchdog() = default;

double Watchdog::limit() const { return shared_->limit; }

void Watchdog::set_limit(double seconds) {
  shared_->limit = not_negative(seconds, "the limit");
  if (seconds > 0 && shared_->ticker == nullptr) {
    shared_->ticker = std::make_unique<Ticker>([shared = shared_.get()] { return shared->tick(); });
  }
}

void Watchdog::watch() { shared_->ticks = 0; }
void Watchdog::rest() { shared_->ticks = resting; }

}  // namespace gmr
