#pragma once

#include <optional>

#include "modules/animation/timeline.hpp"

namespace gmr {

// Counts game time down, once or again and again.
class Timer final : public Timed {
 public:
  // Throws for a negative time, and for a repeating time of zero.
  Timer(double seconds, bool repeats, const ScriptValue& block);

  void advance(double dt);
  // As often as it is due, gives the seconds since it was. One that does not repeat ends then.
  std::optional<double> take_ring();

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
