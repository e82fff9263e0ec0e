#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "ruby/vm.hpp"

namespace gmr {

class Ticker;

// Samples a game about a thousand times a second. Ruby is sampled at its next call or loop, so a
// method's own time has that of the engine's methods that it calls.
class Profiler {
 public:
  // One that is not on does nothing.
  Profiler(ruby::Vm& vm, bool on);
  ~Profiler();

  // Each takes the samples that fell due since the last of the three.
  void charge_running_method();
  void charge(const char* engine_work);
  void discard() { due_ = 0; }

  // A table of where the time went, or nothing if it is off.
  std::string report() const;

 private:
  struct Samples {
    std::int64_t own = 0;
    std::int64_t with_callees = 0;
  };

  mrb_state* mrb_;
  std::map<std::string, Samples> samples_;
  std::atomic<int> due_ = 0;
  std::unique_ptr<Ticker> ticker_;
};

}  // namespace gmr
