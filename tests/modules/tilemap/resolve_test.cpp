#include "modules/tilemap/resolve.hpp"

#include <gtest/gtest.h>

#include <random>

#include "maps.hpp"

namespace gmr {
namespace {

TileResolution in_room(const Rect& box, Vec2 velocity) {
  const auto room = map_of({"######",  //
                            "#....#",  //
                            "#....#",  //
                            "#...##",  //
                            "######"});
  return resolve_box(*room, 8, box, velocity);
}

TEST(Resolve, RunsOverJointsWithoutCatching) {
  const TileResolution result = in_room({1.01, 3.25, 1, 1}, {5, 1});
  EXPECT_EQ(result.x, 1.01);
  EXPECT_EQ(result.y, 3);
  EXPECT_EQ(result.vx, 5);
  EXPECT_EQ(result.vy, 0);
  EXPECT_TRUE(result.bottom);
}

TEST(Resolve, AStepIsAWallToABoxThatWalksIntoIt) {
  const TileResolution result = in_room({3.125, 3.01, 1, 1}, {5, 0.5});
  EXPECT_EQ(result.x, 3);
  EXPECT_EQ(result.y, 3);
  EXPECT_TRUE(result.right && result.bottom);
  EXPECT_EQ(result.vx, 0);
}

TEST(Resolve, SlidesDownAWall) {
  const TileResolution result = in_room({0.875, 1.5, 1, 1}, {-5, 9});
  EXPECT_EQ(result.x, 1);
  EXPECT_EQ(result.y, 1.5);
  EXPECT_EQ(result.vy, 9);
  EXPECT_TRUE(result.left && !result.bottom);
}

TEST(Resolve, LandsOnTheVeryEdgeOfAStep) {
  const TileResolution result = in_room({3.0625, 2.25, 1, 1}, {0, 20});
  EXPECT_EQ(result.x, 3.0625);
  EXPECT_EQ(result.y, 2);
}

TEST(Resolve, BumpsTheCeiling) {
  const TileResolution result = in_room({2.5, 0.75, 1, 1}, {0, -9});
  EXPECT_EQ(result.y, 1);
  EXPECT_TRUE(result.top && result.vy == 0);
}

TEST(Resolve, RestingCountsUnlessTheBoxRises) {
  EXPECT_TRUE(in_room({1.5, 3.3, 0.7, 0.7}, {0, 0}).bottom);
  EXPECT_FALSE(in_room({1.5, 3, 1, 1}, {0, -1}).bottom);
  EXPECT_EQ(in_room({1.5, 3.01, 1, 1}, {0, -8}).vy, -8);
}

TEST(Resolve, NeverLeavesABoxInATileAndNeverMovesAFreeOne) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  for (int round = 0; round < 3000; ++round) {
    const auto map = random_map(random, 8, 3);
    const auto is_free = [&](Rect box) {
      bool free = true;
      for (int i = 0; i < 64; ++i) {
        const int row = i / 8;
        const Rect tile{i % 8 + 1e-6, row + 1e-6, 1 - 2e-6, 1 - 2e-6};
        free &= !map->solid(i % 8, row) || !box.overlaps(tile);
      }
      return free;
    };
    const Rect box{between(-1, 8), between(-1, 8), between(0.1, 2), between(0.1, 2)};
    const TileResolution result = resolve_box(*map, 8, box, {between(-9, 9), between(-9, 9)});
    ASSERT_TRUE(is_free({result.x, result.y, box.w, box.h})) << round;
    ASSERT_EQ(is_free(box), result.x == box.x && result.y == box.y) << round;
  }
}

}  // namespace
}  // namespace gmr
