#include <gtest/gtest.h>

#include "lifetime/reload.hpp"

namespace gmr {

namespace {

TEST(Reload, ReplacesWhatAnEarlierBootSetUpAndNothingOfPlay) {
  Reload reload;
  const auto boot = [&](bool succeeds) {
    reload.begin_boot();
    const Generation stamp = reload.generation();
    reload.end_boot(succeeds);
    return stamp;
  };
  const Generation first = boot(true);
  const Generation play = reload.generation();
  const Generation second = boot(true);
  const Generation failed = boot(false);

  reload.begin_boot();
  EXPECT_TRUE(reload.under_way());
  EXPECT_TRUE(Reload::replaces(reload.generation(), first));
  EXPECT_FALSE(Reload::replaces(reload.generation(), play));
  EXPECT_FALSE(Reload::replaces(reload.generation(), reload.generation()));
  EXPECT_FALSE(Reload::replaces(play, first));
  EXPECT_FALSE(reload.repeats(first));
  EXPECT_TRUE(reload.repeats(second));
  EXPECT_TRUE(reload.repeats(failed));
}

}  // namespace

}  // namespace gmr
