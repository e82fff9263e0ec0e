#pragma once

#include "engine/engine.hpp"

namespace gmr {

struct TestRunDef {
  Project project;
  // Runs only the files whose path has this in it, or if there are none, the tests whose name has.
  std::string only;
  // Saves screenshots as the right ones, and does not compare them.
  bool update = false;
  ruby::Stress stress = ruby::Stress::none;
  jit::Mode jit = jit::Mode::on;
};

// Runs the project's test/**/*_test.rb, each test on a fresh game with an empty data root, and
// prints the results. Returns the exit status.
int run_tests(Host& host, const TestRunDef& def);

}  // namespace gmr
