#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "script/vm.hpp"

namespace gmr {

class Ticker;

// Samples a game about a thousand times a second. Ruby is sampled at its next call or loop, so a
// method's own time has that of the engine's methods that it calls.
class Profiler {
 public:
  // No script may run once it is destroyed.
  explicit Profiler(ruby::Vm& vm);
  ~Profiler();

  // Each takes the samples that no script has taken since the last call of either.
  void charge(std::string_view engine_work);
  void discard() { due_ = 0; }

  // A table of where the time went.
  std::string report() const;

 private:
  struct Samples {
    std::int64_t own = 0;
    std::int64_t with_callees = 0;
  };

  void charge_running_method();

  mrb_state* mrb_;
  std::map<std::string, Samples> samples_;
  std::atomic<int> due_ = 0;
  std::unique_ptr<Ticker> ticker_;
};

}  // namespace gmr
