#pragma once

#include <memory>

#include "script/vm.hpp"

namespace gmr {

// Stops a script that runs for too long, by raising where it stands. The exception is no
// StandardError, so that a bare `rescue` in the endless loop does not swallow it.
class Watchdog {
 public:
  static constexpr double default_limit = 10;

  explicit Watchdog(ruby::Vm& vm);
  ~Watchdog();

  // In seconds. Zero is no limit.
  double limit() const;
  void set_limit(double seconds);

  // Starts the count again. It runs until the next call of rest().
  void watch();
  void rest();

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace gmr
