#include "script/watchdog.hpp"

#include <atomic>
#include <utility>

#include "base/error.hpp"
#include "base/ticker.hpp"

namespace gmr {
namespace {

constexpr double tick_seconds = 0.1;
constexpr int resting = -1;
// After this many, the game is taken to be rescuing them in a loop.
constexpr int polite_timeouts = 10;

}  // namespace

struct Watchdog::Shared {
  explicit Shared(ruby::Vm& vm) : vm(vm) {}

  // It counts ticks and reads no clock, so that time spent suspended does not count.
  double tick() {
    int seen = ticks;
    if (seen == resting || limit == 0 || !ticks.compare_exchange_strong(seen, seen + 1)) {
      return tick_seconds;
    }
    if (seen * tick_seconds >= limit) vm.request_interrupt();
    return tick_seconds;
  }

  // Raises once a tick, wherever the script is. If the game keeps rescuing that, it raises at every
  // interrupt in the game's own code, but not in the engine's, which can then clean up.
  bool should_raise() {
    const int now = ticks;
    if (limit == 0 || now * tick_seconds < limit) return false;
    const bool insisting = timeouts >= polite_timeouts;
    if (insisting) vm.request_interrupt();
    if (std::exchange(raised_at, now) == now) {
      return insisting && ruby::is_games_code(vm.mrb()->c->ci->proc);
    }
    ++timeouts;
    return true;
  }

  ruby::Vm& vm;
  int timeouts = 0;
  int raised_at = resting;
  std::atomic<double> limit = 0;
  std::atomic<int> ticks = resting;
  std::unique_ptr<Ticker> ticker;
};

Watchdog::Watchdog(ruby::Vm& vm) : shared_(std::make_unique<Shared>(vm)) {
  vm.provide(*this);
  mrb_define_class_under(vm.mrb(), vm.module(""), "FrameTimeout", vm.mrb()->eException_class);
  vm.on_interrupt([&vm, &shared = *shared_] {
    if (!shared.should_raise()) return;
    const std::string message =
        text("this frame ran past its limit of ", shared.limit.load(),
             " seconds. Is this an endless loop? If not, raise System.frame_time_limit.");
    mrb_raise(vm.mrb(), vm.module("FrameTimeout"), message.c_str());
  });
}

Watchdog::~Watchdog() = default;

double Watchdog::limit() const { return shared_->limit; }

void Watchdog::set_limit(double seconds) {
  shared_->limit = not_negative(seconds, "the limit");
  if (seconds > 0 && shared_->ticker == nullptr) {
    shared_->ticker = std::make_unique<Ticker>([shared = shared_.get()] { return shared->tick(); });
  }
}

void Watchdog::watch() {
  shared_->ticks = shared_->timeouts = 0;
  shared_->raised_at = resting;
}

void Watchdog::rest() { shared_->ticks = resting; }

}  // namespace gmr
