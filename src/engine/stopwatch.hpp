#pragma once

#include "base/real_time.hpp"
#include "engine/engine_tools.hpp"
#include "script/heap.hpp"

namespace gmr {

// Adds the time until it is destroyed to one part of a frame, less what the collector took.
class Stopwatch {
 public:
  Stopwatch(const ruby::Heap& heap, FrameTimes& times, double FrameTimes::*part)
      : heap_(heap), times_(times), part_(part) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    const double collecting = heap_.seconds_collecting() - collected_;
    times_.collection += collecting;
    times_.*part_ += real_time() - started_ - collecting;
  }

 private:
  const ruby::Heap& heap_;
  FrameTimes& times_;
  double FrameTimes::*part_;
  double started_ = real_time();
  double collected_ = heap_.seconds_collecting();
};

}  // namespace gmr
