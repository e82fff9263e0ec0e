#include "base/error.hpp"

#include <gtest/gtest.h>

#include <array>

namespace gmr {
namespace {

constexpr std::array<std::string_view, 5> names{"x", "rotation", "space", "scale_x", "red.png"};

TEST(Nearest, FindsSlipsOfTheHand) {
  EXPECT_EQ(nearest("rotaton", names), "rotation");
  EXPECT_EQ(nearest("spcae", names), "space");
  EXPECT_EQ(nearest("Red.PNG", names), "red.png");
}

TEST(Nearest, DoesNotGuessWildly) {
  EXPECT_EQ(nearest("velocity", names), "");
  EXPECT_EQ(nearest("q", names), "");
  EXPECT_EQ(nearest("", names), "");
}

TEST(Text, WritesNumbersShortly) { EXPECT_EQ(text("a", 0.1, " ", 3.0, " ", -7), "a0.1 3 -7"); }

}  // namespace
}  // namespace gmr
