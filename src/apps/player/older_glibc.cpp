// A static libstdc++ asks glibc for arc4random, which came in 2.36. Without this one function in
// its place, a program built on Debian 12 would not start on Ubuntu 22.04, which has 2.35.

#include <unistd.h>

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name
extern "C" std::uint32_t __wrap_arc4random() {
  std::uint32_t number = 0;
  if (getentropy(&number, sizeof number) != 0) std::abort();  // as glibc's own does
  return number;
}
