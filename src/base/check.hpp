#pragma once

#include <cstddef>

namespace gmr {

// Self-checks are on in debug and sanitizer builds. They catch faults of the engine; what a game
// can get wrong is an Error, in every build.
#ifdef NDEBUG
inline constexpr bool checks_on = false;
#else
inline constexpr bool checks_on = true;
#endif

// Prints the place and aborts.
[[noreturn]] void check_failed(const char* condition, const char* file, int line);

// Asserts a condition. A release build compiles it, and does not evaluate it.
#define GMR_CHECK(condition)                   \
  ((!::gmr::checks_on || (condition)) ? void() \
                                      : ::gmr::check_failed(#condition, __FILE__, __LINE__))

// Spaces out a validator that walks a whole structure, so that it adds a constant to each frame.
// A small structure is validated every time.
class ValidationPace {
 public:
  bool is_due(std::size_t items) {
    if (!checks_on || (credit_ += items_per_call) < items) return false;
    credit_ = 0;
    return true;
  }

 private:
  static constexpr std::size_t items_per_call = 256;
  std::size_t credit_ = 0;
};

}  // namespace gmr
