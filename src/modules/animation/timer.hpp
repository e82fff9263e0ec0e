#pragma once

#include "lifetime/running.hpp"

namespace gmr {

// Counts game time down, once or again and again.
class Timer final : public Running {
 public:
  // Throws for a negative time, and for a repeating time of zero.
  Timer(double seconds, bool repeats, const ScriptValue& block);

  void advance(double dt);
  // True as often as it is due. One that does not repeat ends as it says so.
  bool take_ring();

  bool repeats() const { return period_ > 0; }
  double remaining() const { return live() && remaining_ > 0 ? remaining_ : 0; }
  const ScriptValue& block() const { return block_; }
  void trace(Tracer& tracer) const override;

 private:
  double remaining_;
  double period_;
  double slack_;
  ScriptValue block_;
};

}  // namespace gmr
