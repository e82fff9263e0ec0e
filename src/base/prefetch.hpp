#pragma once

#include <cstddef>

namespace gmr {

// Asks for memory that a loop is about to need. A crowd of objects is too large for the cache, and
// waiting for each in turn takes longer than the work on it. Any address is safe.
inline void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t line = 64;
  for (std::size_t offset = 0; offset < bytes; offset += line) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
  }
#ifndef __clang__
  asm volatile("");  // or GCC drops the call of a function that only prefetches
#endif
}

}  // namespace gmr
