#include "backends/gl/gl_thread.hpp"

#include <gtest/gtest.h>

namespace gmr {
namespace {

// A driver that may allow its context only on the thread that made it.
struct Driver final : GlSurface {
  bool make_current(bool current) override {
    if (current && main_only && std::this_thread::get_id() != main) return false;
    holder = current ? std::this_thread::get_id() : std::thread::id();
    return true;
  }
  bool present() override { return true; }

  bool main_only = false;
  std::thread::id main = std::this_thread::get_id();
  std::thread::id holder = main;
};

TEST(GlThread, AContextThatCannotMoveStaysWithTheCaller) {
  Driver driver;
  driver.main_only = true;
  GlThread thread(driver);
  EXPECT_FALSE(thread.lend());
  EXPECT_EQ(driver.holder, driver.main);
  driver.main_only = false;
  EXPECT_FALSE(thread.lend());
}

TEST(GlThread, AFailedJobBringsTheContextBackForGood) {
  Driver driver;
  GlThread thread(driver);
  ASSERT_TRUE(thread.lend());
  EXPECT_NE(driver.holder, driver.main);
  thread.start([] { return false; });
  EXPECT_FALSE(thread.lend());
  EXPECT_EQ(driver.holder, driver.main);
}

}  // namespace
}  // namespace gmr
