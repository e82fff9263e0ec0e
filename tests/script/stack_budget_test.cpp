#include "script/stack_budget.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

namespace gmr::ruby {
namespace {

TEST(StackBudget, IsAShareOfTheCallingThreadsOwnStack) {
  // Far under the usual size, or the system could hand out an ended thread's larger stack.
  constexpr std::size_t size = std::size_t{1536} << 10;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  std::uintptr_t budget = 0;
  const auto measure = [](void* result) -> void* {
    *static_cast<std::uintptr_t*>(result) = stack_budget();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, measure, &budget), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  EXPECT_GT(budget, size / 4);
  EXPECT_LT(budget, size);
}

}  // namespace
}  // namespace gmr::ruby
