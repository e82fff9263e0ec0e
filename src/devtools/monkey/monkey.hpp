#pragma once

#include "engine/engine.hpp"

namespace gmr {

struct MonkeyDef {
  static constexpr double default_seconds = 60;

  // Of these, the project, the strictness, the JIT and the limit for a frame count.
  EngineDef engine{.frame_time_limit = 3};
  // It stops at whichever comes first, and with neither after the default time.
  std::optional<double> seconds;
  std::optional<std::int64_t> frames;
  // A fresh one, if there is none.
  std::optional<std::uint64_t> seed;
  std::string output = "monkey.input";
};

// Plays the game at random on a headless host. If that finds an error, it prints a short test that
// has it and writes the same as an input script. Returns the exit status.
int run_monkey(Host& host, const MonkeyDef& def);

}  // namespace gmr
