#pragma once

#include <cstdint>

namespace gmr::jit {

enum class Mode : std::uint8_t {
  off,
  // Hot code is compiled, a little in each frame.
  on,
  // Code is compiled as soon as it has run once, which is slow and meant for tests.
  always,
};

// Running totals, but for the last two.
struct Statistics {
  std::int64_t compilations = 0;
  std::int64_t exits = 0;
  double seconds_compiling = 0;
  std::int64_t units = 0;
  std::int64_t code_bytes = 0;
};

}  // namespace gmr::jit
