#include <gtest/gtest.h>

#include "modules/physics/stage.hpp"
#include "modules/tilemap/maps.hpp"

namespace gmr::physics {
namespace {

// Runs for boxes and for balls.
class BodyTest : public testing::TestWithParam<bool>, public Stage {
 protected:
  BodyTest() {
    bodies.set_gravity({0, 30});
    world.set_pixels_per_unit(8);
  }

  Body& hero(Vec2 at, Vec2 velocity = {}) { return body(GetParam() ? ball : box, at, velocity); }
  bool grounded(const Body& body) { return bodies.touches(body, Surface::ground); }
  void run(Body& body, double speed, int frames) {
    for (int i = 0; i < frames; ++i) {
      body.velocity.x = speed;
      step();
      ASSERT_TRUE(grounded(body)) << "frame " << i << " at x " << position_of(body).x;
    }
  }
  static void expect_at(const Body& body, Vec2 at, double within = 1e-6) {
    EXPECT_NEAR(position_of(body).x, at.x, within);
    EXPECT_NEAR(position_of(body).y, at.y, within);
  }
};

INSTANTIATE_TEST_SUITE_P(Shapes, BodyTest, testing::Bool(),
                         [](const auto& info) { return info.param ? "ball" : "box"; });

TEST_P(BodyTest, RunsOverTileJointsAtAnyTilt) {
  const std::string row(60, '#');
  Area& floor = solid(&keep(map_of({row, row})));
  for (const double degrees : {0.0, 0.01, 17.0, -33.0}) {
    floor.transform().set_rotation(degrees);
    Body& body = hero(floor.transform().to_world({10, -1}));
    step(30);
    const double start = position_of(body).x;
    run(body, 7, 120);
    run(body, -3, 60);
    EXPECT_NEAR(position_of(body).x - start, 11, 1e-4) << degrees;
    body.area().end();
  }
}

TEST_P(BodyTest, SlidesAlongAWallOfTilesFromTopDown) {
  bodies.set_gravity({});
  for (int x = 0; x < 30; ++x) solid(Rect{0, 0, 1, 1}, {1.0 * x, 0});
  Body& body = hero({1.5, 0});
  for (int frame = 0; frame < 60; ++frame) {
    body.velocity = {15, 15};
    step();
  }
  expect_at(body, {16.5, 0});
}

TEST_P(BodyTest, FitsAGapOfItsOwnSize) {
  solid(&keep(map_of({"..####..", "........", "########"})));
  Body& body = hero({0.5, 2});
  step();
  run(body, 6, 70);
  expect_at(body, {7.5, 2});
}

TEST_P(BodyTest, KeepsToAHillAndStandsStillOnIt) {
  solid(Polygon({{-9, 0}, {0, 0}, {3, -3}, {5, -3}, {6, -4}, {10, 0}, {30, 0}, {30, 1}, {-9, 1}}));
  Body& body = hero({-2, 0});
  step();
  run(body, 9, 24);
  const Vec2 on_slope = position_of(body);
  run(body, 0, 30);
  expect_at(body, on_slope);
  run(body, 9, 76);
  expect_at(body, {13, 0}, 0.05);
  run(body, -30, 32);
  expect_at(body, {-3, 0}, 0.3);
}

TEST_P(BodyTest, CannotClimbASteepSlope) {
  solid(Rect{-9, 0, 30, 1});
  solid(Polygon({{2, 0}, {4, -6}, {4, 0}}));
  Body& body = hero({0, 0});
  step();
  run(body, 9, 60);
  EXPECT_NEAR(position_of(body).y, 0, 1e-6);
  EXPECT_TRUE(bodies.touches(body, Surface::wall));
}

TEST_P(BodyTest, StandsInAPitOfSteepSlopes) {
  solid(Polygon({{-3, -9}, {0, 0}, {3, -9}, {3, 1}, {-3, 1}}));
  Body& body = hero({0.3, -6});
  body.on_land.emplace_back();
  step(90);
  run(body, 0, 10);
  EXPECT_EQ(hit_events.size(), 1U);
}

TEST_P(BodyTest, JumpsAsHighAtAnyFrameRate) {
  solid(Rect{-9, 0, 30, 1});
  for (const int rate : {20, 60, 250}) {
    Body& body = hero({0, 0});
    step(2, 1.0 / rate);
    body.velocity.y = -15;
    step(rate / 2, 1.0 / rate);
    expect_at(body, {0, -3.75});
  }
}

TEST_P(BodyTest, FallsOffALedge) {
  solid(Rect{-9, 0, 10, 1});
  solid(Rect{1, 1, 30, 1});
  Body& body = hero({0, 0});
  step();
  body.velocity.x = 20;
  step(2, 0.05);
  EXPECT_FALSE(grounded(body));
}

TEST_P(BodyTest, PassesAOneWayPlatformOnlyFromBelow) {
  solid(Rect{-9, 0, 30, 1});
  solid(Segment{{-2, -2}, {2, -2}}).set_one_way(true);
  Body& body = hero({0, 0}, {0, -15});
  step(90);
  expect_at(body, {0, -2});
  body.drop_through();
  step(60);
  expect_at(body, {0, 0});
}

TEST_P(BodyTest, RidesAPlatformInEveryDirection) {
  for (const bool one_way : {false, true}) {
    Area& platform = solid(Rect{-2, 0, 4, 0.25});
    platform.set_one_way(one_way);
    Body& body = hero({1, 0});
    step();
    for (int frame = 0; frame < 120; ++frame) {
      platform.transform().set_position(Vec2::from_angle(frame * 9) * 9 - Vec2{9, 0});
      run(body, 0, 1);
    }
    expect_at(body, platform.transform().position() + Vec2{1, 0});
    platform.end();
  }
}

TEST_P(BodyTest, RidesAPlatformThatTurns) {
  for (const bool one_way : {false, true}) {
    Area& platform = solid(Rect{-6, 0, 12, 0.25});
    platform.set_one_way(one_way);
    Body& body = hero({4, 0});
    step();
    for (int frame = 0; frame <= 240; ++frame) {
      platform.transform().set_rotation(30 * Vec2::from_angle(frame * 3).y);
      run(body, 0, 1);
    }
    expect_at(body, {4, 0}, 0.05);
    platform.end();
  }
}

TEST_P(BodyTest, IsNotCarriedTwiceByItsOwnParent) {
  Area& platform = solid(Rect{-2, 0, 4, 1});
  Body& body = hero({1, 0});
  body.area().transform().set_parent(&platform.transform());
  step();
  for (int frame = 1; frame <= 30; ++frame) {
    platform.transform().set_position({frame * 0.7, frame * -0.4});
    run(body, 0, 1);
  }
  expect_at(body, {22, -12});
}

TEST_P(BodyTest, IsCaughtByARisingOneWayPlatform) {
  Area& lift = solid(Rect{-2, 0, 4, 0.1}, {0, 6});
  lift.set_one_way(true);
  Body& body = hero({0, 0});
  for (int frame = 0; frame < 40; ++frame) {
    lift.transform().set_y(lift.transform().y() - 0.7);
    step();
  }
  expect_at(body, {0, -22});
}

TEST_P(BodyTest, IsPushedByAWallAndHeldByAnother) {
  bodies.set_gravity({});
  Area& piston = solid(Rect{-0.1, -5, 0.1, 10}, {-2, 0});
  Body& body = hero({0, 0});
  for (int frame = 0; frame <= 10; ++frame) {
    piston.transform().set_x(-2 + frame * 0.8);
    step();
  }
  expect_at(body, {6.5, 0});
}

TEST_P(BodyTest, MeetsSolidsThatAppearInTheOpen) {
  bodies.set_gravity({});
  Area& door = solid(Rect{0, -5, 1, 10}, {90, 0});
  Body& body = hero({0, 0}, {6, 0});
  step(2);
  door.transform().set_x(1);
  step(20);
  expect_at(body, {0.5, 0});
  door.set_solid(false);
  body.velocity = {-6, 0};
  step(20);
  door.transform().set_x(-3.2);
  step();
  door.set_solid(true);
  step(20);
  expect_at(body, {-1.7, 0});
}

TEST_P(BodyTest, LeavesAWallThatItStartsIn) {
  bodies.set_gravity({});
  const std::string row(80, '#');
  solid(&keep(map_of(std::vector<std::string_view>(80, row))));
  Body& shallow = hero({40.2, 2.3});
  Body& deep = hero({55.5, 40});
  step();
  expect_at(shallow, {40.2, 0});
  expect_at(deep, {80.5, 40});
}

TEST_P(BodyTest, TellsOfEachSurfaceOnce) {
  solid(&keep(map_of({"..........#", "..........#", "###########"})));
  Body& body = hero({1, 1});
  body.on_hit.emplace_back();
  body.on_land.emplace_back();
  step(30);
  run(body, 9, 90);
  ASSERT_EQ(hit_events.size(), 3U);
  EXPECT_EQ(hit_events[1].kind, HitEvent::Kind::landing);
  EXPECT_EQ(hit_events[2].normal, (Vec2{-1, 0}));
  EXPECT_EQ(hit_events[2].velocity.x, 9);
}

TEST_P(BodyTest, MeetsWhatItPassesInOrder) {
  bodies.set_gravity({});
  Area& far = area(transform({80, 0}), Segment{{0, -3}, {0, 3}});
  Area& near = area(transform({30, 0}), Circle{{}, 0.2});
  area(transform({45, 2}), Circle{{}, 0.2});
  Body& oncoming = hero({150, 0}, {-9000, 0});
  // It keeps its distance, though its trail lies along the other's.
  hero({20, 0}, {6000, 0});
  Body& body = hero({0, 0}, {6000, 0});
  body.area().listen({EventKind::enter});
  body.area().listen({EventKind::exit});
  step(2);
  ASSERT_EQ(heard.size(), 6U);
  EXPECT_EQ(heard[0].other, &near);
  EXPECT_EQ(heard[1].other, &oncoming.area());
  EXPECT_EQ(heard[2].other, &far);
  EXPECT_EQ(heard[3].kind, EventKind::exit);
}

// Any shape, at any speed, among any others, in a room with walls of no thickness.
TEST(Bodies, NeverEndInASolidOrOutsideTheRoom) {
  for (unsigned seed = 1; seed <= 60; ++seed) {
    Dice dice(seed);
    Stage stage;
    stage.bodies.set_gravity({0, seed % 2 * 30.0});
    Transform& room = stage.transform({.rotation = dice.between(0, 90)});
    Vec2 corner{12, 12};
    for (int i = 0; i < 4; ++i, corner = corner.perpendicular()) {
      stage.solid(Segment{corner, corner.perpendicular()}, {.parent = &room});
    }
    for (int i = 0; i < 12; ++i) {
      const Vec2 at = Vec2::from_angle(i * 30) * dice.between(5.5, 11);
      const Vec2 scale = dice.scale();
      stage.solid(dice.shape(), {at.x, at.y, 0, dice.between(0, 360), scale.x, scale.y});
    }
    Body& body = stage.body(dice.shape(), {});
    body.area().transform().set_scale(dice.scale());
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 10 == 0) body.velocity = dice.point(dice.one_in(3) ? 1e5 : 40);
      stage.step();
      const Vec2 at = room.to_local(body.area().world_shape().bounds().center());
      ASSERT_LT(std::max(std::abs(at.x), std::abs(at.y)), 12.5) << seed << " " << frame;
      for (Area* other : stage.world.overlapping(body.area(), any_tag)) {
        ASSERT_LT(stage.world.contact(body.area(), *other)->depth, 1e-5) << seed << " " << frame;
      }
    }
  }
}

}  // namespace
}  // namespace gmr::physics
