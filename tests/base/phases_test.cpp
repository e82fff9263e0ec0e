#include <gtest/gtest.h>

#include <array>
#include <string>

#include "base/phases.hpp"

namespace gmr {

namespace {

TEST(Phases, WorkRunsInItsOwnPhaseInTheOrderThatItJoined) {
  Phases phases;
  phases.declare(std::to_array<std::string_view>({"early", "late"}));
  std::string log;
  phases.join("late", [&](double dt) { log += dt == 0.5 ? "c" : "?"; });
  phases.join("early", [&](double) { log += "a"; });
  phases.join("early", [&](double) { log += "b"; });
  phases.run("early", 1);
  phases.run("late", 0.5);
  EXPECT_EQ(log, "abc");
  EXPECT_THROW(phases.join("erly", [](double) {}), std::logic_error);
}

}  // namespace

}  // namespace gmr
