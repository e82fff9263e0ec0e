#include <gtest/gtest.h>

#include "base/check.hpp"
#include "lifetime/managed.hpp"

namespace gmr {

namespace {

TEST(Trace, TheSelfCheckFindsARefThatTraceLeavesOut) {
  if (!checks_on) GTEST_SKIP() << "a release build has no self-checks";
  struct Forgetful : Managed {
    void trace(Tracer& tracer) const override { tracer.mark(remembered); }
    Ref<Managed> remembered;
    Ref<Managed> forgotten;
  } holder;
  Managed one;
  Managed other;
  holder.remembered = &one;
  EXPECT_EQ(find_untraced_ref(holder, &holder, sizeof holder), nullptr);
  holder.forgotten = &other;
  EXPECT_EQ(find_untraced_ref(holder, &holder, sizeof holder), &other);
}

}  // namespace

}  // namespace gmr
