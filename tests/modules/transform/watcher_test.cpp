#include <gtest/gtest.h>

#include <memory>

#include "modules/transform/transform.hpp"

namespace gmr {

namespace {

template <int Kind>
struct Counter final : TransformWatcher {
  Counter(Transform& transform, int& moves)
      : TransformWatcher(transform, &watcher_kind<Counter>), moves(moves) {}
  void will_move() override { ++moves; }
  void transform_destroyed() override { delete this; }
  int& moves;
};

TEST(TransformWatcher, SeveralWatchOneTransformAndLeaveInAnyOrder) {
  TransformWorld world;
  Transform transform(world);
  std::array<int, 3> moves{};
  auto* first = new Counter<0>(transform, moves[0]);
  auto second = std::make_unique<Counter<1>>(transform, moves[1]);
  auto* third = new Counter<2>(transform, moves[2]);
  transform.set_x(1);
  second.reset();
  transform.set_rotation(90);

  EXPECT_EQ(moves, (std::array{2, 1, 2}));
  EXPECT_EQ(transform.watcher<Counter<0>>(), first);
  EXPECT_EQ(transform.watcher<Counter<1>>(), nullptr);
  EXPECT_EQ(transform.watcher<Counter<2>>(), third);
}

}  // namespace

}  // namespace gmr
