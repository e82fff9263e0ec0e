#include "base/check.hpp"

#include <cstdio>
#include <cstdlib>

namespace gmr {

void check_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: a self-check of the engine failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace gmr
