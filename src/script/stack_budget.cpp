#include "script/stack_budget.hpp"

#include <algorithm>
#include <optional>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <pthread.h>
#include <sys/resource.h>
#endif

namespace gmr::ruby {

#ifdef __EMSCRIPTEN__

// Calls also fill the browser's own stack, which cannot be seen and is far smaller than ours.
std::uintptr_t stack_budget() { return std::uintptr_t{480} << 10; }

#else

namespace {

// The bytes of this thread's stack that lie below an address in it.
std::optional<std::uintptr_t> room_below(std::uintptr_t here) {
#if defined(_WIN32)
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return here - low;
#elif defined(__APPLE__)
  const auto high = reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  return here - (high - pthread_get_stacksize_np(pthread_self()));
#else
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* low = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    return here - reinterpret_cast<std::uintptr_t>(low);
  }
  // That fails only for the main thread, where there is no /proc.
  if (rlimit limit{}; getrlimit(RLIMIT_STACK, &limit) == 0) return limit.rlim_cur;
  return std::nullopt;
#endif
}

}  // namespace

std::uintptr_t stack_budget() {
  // A larger stack is not used, so that recursion ends at much the same depth everywhere.
  constexpr std::uintptr_t most = std::uintptr_t{8} << 20;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return std::min<std::uintptr_t>(room_below(here).value_or(most), most) / 4 * 3;
}

#endif

}  // namespace gmr::ruby
