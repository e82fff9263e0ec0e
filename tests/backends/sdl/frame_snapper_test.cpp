#include "backends/sdl/frame_snapper.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/clock.hpp"

namespace gmr {
namespace {

constexpr double period = 1.0 / 60;

// Of 600 frames that are each measured up to 2 ms early or late, how many run one fixed step.
int frames_with_one_step(double true_period, double assumed_period) {
  std::mt19937 random(1);
  FrameSnapper snapper;
  Clock clock;
  double last = 0;
  int count = 0;
  for (int frame = 1; frame <= 600; ++frame) {
    const double now = frame * true_period + std::uniform_real_distribution(-0.002, 0.002)(random);
    clock.begin_frame(snapper.snap(now - std::exchange(last, now), assumed_period));
    int steps = 0;
    while (clock.take_fixed_step()) ++steps;
    count += steps == 1;
  }
  return count;
}

TEST(FrameSnapper, JitterDoesNotDoubleOrSkipFixedSteps) {
  EXPECT_LT(frames_with_one_step(period, 0), 400);
  EXPECT_EQ(frames_with_one_step(period, period), 600);
  EXPECT_GE(frames_with_one_step(1 / 59.94, period), 598);
  EXPECT_GE(frames_with_one_step(1 / 60.6, period), 590);
}

TEST(FrameSnapper, AMissedVsyncIsTwoPeriods) {
  EXPECT_EQ(FrameSnapper().snap(0.034, period), 2 * period);
}

TEST(FrameSnapper, GameTimeStaysWithinAPeriodOfRealTime) {
  std::mt19937 random(2);
  for (const double longest : {0.002, 0.02, 0.04, 1.0}) {
    FrameSnapper snapper;
    double difference = 0;
    for (int frame = 0; frame < 1000; ++frame) {
      const double measured = std::uniform_real_distribution(0.0, longest)(random);
      difference += measured - snapper.snap(measured, period);
      ASSERT_LE(std::abs(difference), period * 1.001);
    }
  }
}

}  // namespace
}  // namespace gmr
