#pragma once

#include <cstdint>

namespace gmr::ruby {

// How many bytes of the calling thread's C stack scripts may use, from the caller's frame down. The
// rest is for the deepest call into a library.
std::uintptr_t stack_budget();

}  // namespace gmr::ruby
