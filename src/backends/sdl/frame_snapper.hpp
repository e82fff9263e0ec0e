#pragma once

namespace gmr {

// Takes the jitter out of measured frame times. Frames are shown a whole number of periods apart,
// but are measured a little early or late, and a fixed step of one period would then run twice in
// some frames and not at all in others.
class FrameSnapper {
 public:
  // Returns a whole number of periods, unless the sum of all results would then be more than one
  // period from the sum of all measures. A period of 0 leaves the measure as it is.
  double snap(double measured, double period);

 private:
  double owed_ = 0;  // seconds that were measured and not given
};

}  // namespace gmr
