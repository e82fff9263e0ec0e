#pragma once

#include <chrono>

namespace gmr {

// Seconds since some fixed moment. It differs in each run, so no result of a game may depend on it.
inline double real_time() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace gmr
