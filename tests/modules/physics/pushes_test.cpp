#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>

#include "modules/physics/stage.hpp"
#include "modules/tilemap/maps.hpp"

namespace gmr::physics {
namespace {

std::vector<std::size_t> shuffled(std::size_t count, Dice& dice) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[dice.below(i)]);
  return order;
}

// Runs at each frame rate, and with gravity in each of four directions. The scenes are written for
// gravity that points down, and are turned to suit. Bodies are made in a random order.
class PushesTest : public testing::TestWithParam<std::tuple<int, int>>, public Stage {
 protected:
  PushesTest() {
    bodies.set_gravity(turned({0, 40}));
    world.set_pixels_per_unit(8);
  }

  static int rate() { return std::get<0>(GetParam()); }
  static double degrees() { return std::get<1>(GetParam()); }
  static Vec2 turned(Vec2 v) {
    for (int i = 0; i < std::get<1>(GetParam()) / 90; ++i) v = v.perpendicular();
    return v;
  }

  Area& wall(const Outline& outline, Vec2 at = {}) {
    return solid(outline, {turned(at).x, turned(at).y, 0, degrees()});
  }
  Body& hero(Vec2 at, const Shape& shape = box) {
    Body& made = body(shape, turned(at));
    made.area().transform().set_rotation(degrees());
    made.on_crush.emplace_back();
    return made;
  }
  std::vector<Body*> crates(const std::vector<Vec2>& places) {
    std::vector<Body*> made(places.size());
    for (const std::size_t i : shuffled(places.size(), dice_)) {
      made[i] = &hero(places[i]);
      made[i]->area().set_solid(true);
    }
    return made;
  }

  template <class Update>
  void play(double seconds, Update update) {
    for (int i = 0; i < std::lround(seconds * rate()); ++i) {
      update(1.0 / rate());
      step(1, 1.0 / rate());
    }
  }
  void wait(double seconds) {
    play(seconds, [](double) {});
  }
  static void shift(Area& area, Vec2 by) {
    area.transform().set_position(area.transform().position() + turned(by));
  }
  void drive(Area& area, Vec2 velocity, double seconds) {
    play(seconds, [&](double dt) { shift(area, velocity * dt); });
  }
  static void steer(Body& body, double speed) {
    const Vec2 right = turned({1, 0});
    body.velocity += right * (speed - body.velocity.dot(right));
  }

  static void expect_at(const Body& body, Vec2 at, double within = 1e-5) {
    EXPECT_NEAR(position_of(body).x, turned(at).x, within);
    EXPECT_NEAR(position_of(body).y, turned(at).y, within);
  }
  static void expect_moved(const std::vector<Body*>& all, const std::vector<Vec2>& places,
                           Vec2 by) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      SCOPED_TRACE(i);
      expect_at(*all[i], places[i] + by);
      EXPECT_NE(all[i]->ground(), nullptr);
    }
  }

  const std::vector<Vec2> pyramid{{-1, 0}, {0, 0}, {1, 0}, {-0.5, -1}, {0.5, -1}, {0, -2}, {0, -3}};

 private:
  Dice dice_{static_cast<unsigned>(rate() + std::get<1>(GetParam()))};
};

INSTANTIATE_TEST_SUITE_P(RatesAndGravities, PushesTest,
                         testing::Combine(testing::Values(30, 60, 240),
                                          testing::Values(0, 90, 180, 270)));

TEST_P(PushesTest, APileRidesALiftEveryWay) {
  for (const bool one_way : {false, true}) {
    Area& lift = wall(Rect{-3, 0, 6, 0.5});
    lift.set_one_way(one_way);
    const auto pile = crates(pyramid);
    wait(0.1);
    Vec2 gone;
    for (const Vec2 velocity : {Vec2{0, -3}, {6, 0}, {-50, -70}, {9, 40}}) {
      drive(lift, velocity, 0.2);
      expect_moved(pile, pyramid, gone += velocity * 0.2);
      EXPECT_LT(pile.back()->ground_velocity().distance_to(turned(velocity)), 1e-4);
    }
    lift.end();
    for (Body* crate : pile) crate->area().end();
  }
  EXPECT_TRUE(hit_events.empty());
}

TEST_P(PushesTest, APileRidesATilemapAndALiftThatIsABody) {
  Area& raft = wall(&keep(map_of({"######"})), {-3, 0});
  const auto pile = crates(pyramid);
  wait(0.1);
  Body& engine = keep(std::make_unique<Body>(raft));
  engine.gravity_scale = 0;
  engine.velocity = turned({4, -2});
  things.start(engine, {});
  bodies.add(engine);
  wait(1);
  expect_moved(pile, pyramid, {4, -2});
}

TEST_P(PushesTest, AWalkerCarriesAPileOverAHillAndThroughAJump) {
  wall(Polygon({{-9, 0}, {1, 0}, {5, -2}, {7, -2}, {11, 0}, {30, 0}, {30, 1}, {-9, 1}}));
  const std::vector<Vec2> places{{0, 0}, {0, -1}, {0, -2}};
  const auto pile = crates(places);
  wait(0.1);
  play(1, [&](double) { steer(*pile[0], 4); });
  expect_moved(pile, places, {4, -1.75});
  play(1.5, [&](double) { steer(*pile[0], 4); });
  expect_moved(pile, places, {10, -0.75});
  pile[0]->velocity = turned({0, -20});
  wait(0.5);
  expect_at(*pile[2], {10, -7.75});
  wait(1);
  expect_moved(pile, places, {10, -0.75});
}

TEST_P(PushesTest, BodiesThatFallOrWalkTogetherDoNotStopEachOther) {
  wall(Rect{-9, 5, 30, 1});
  const std::vector<Vec2> places{{0, 0}, {0, -1}, {0, -2}, {3, 5}, {4, 5}, {5, 5}};
  const auto all = crates(places);
  for (int i = 3; i < 6; ++i) steer(*all[i], 5);
  wait(0.4);
  for (int i = 0; i < 6; ++i) expect_at(*all[i], places[i] + (i < 3 ? Vec2{0, 3.2} : Vec2{2, 0}));
}

TEST_P(PushesTest, ARowIsPushedToAWallAndCrushedThere) {
  wall(&keep(map_of({"............#", "............#", "#############"})), {-3, -2});
  Area& piston = wall(Rect{-20, -2, 20, 2}, {-0.5, 0});
  const std::vector<Vec2> places{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {0, -1}, {1, -1}, {3, -1}};
  const auto row = crates(places);
  wait(0.1);
  drive(piston, {5, 0}, 1);
  expect_moved(row, places, {5, 0});
  EXPECT_TRUE(hit_events.empty());

  drive(piston, {2, 0}, 0.6);
  for (int i = 0; i < 4; ++i) {
    expect_at(*row[i], places[i] + Vec2{5.5, 0});
    EXPECT_TRUE(row[i]->crushed());
  }
  EXPECT_EQ(hit_events.size(), 4U);
  drive(piston, {-2, 0}, 1);
  for (Body* crate : row) EXPECT_FALSE(crate->crushed());
  expect_at(*row[0], {5.5, 0});
}

TEST_P(PushesTest, ARowIsPushedUpASlope) {
  wall(Polygon({{-9, 0}, {3, 0}, {23, -5}, {23, 1}, {-9, 1}}));
  Area& piston = wall(Rect{-1, -9, 1, 9}, {-0.5, 0});
  Body& rider = hero({2, -1});
  Body& first = hero({0, 0});
  const auto row = crates({{1, 0}, {2, 0}});
  drive(piston, {5, 0}, 1);
  expect_at(rider, {7, -2.125});
  expect_at(first, {5, -0.625});
  expect_at(*row[1], {7, -1.125});
  EXPECT_TRUE(hit_events.empty());
}

TEST_P(PushesTest, APressHoldsABodyOnAThinFloorUntilItWalksOut) {
  wall(Segment{{-9, 0}, {9, 0}});
  Area& press = wall(Rect{-1, -3, 2, 3}, {0, -2});
  Body& body = hero({0.7, 0});
  drive(press, {0, 2}, 1.5);
  expect_at(body, {0.7, 0});
  ASSERT_EQ(hit_events.size(), 1U);
  EXPECT_EQ(hit_events[0].other, &press);
  EXPECT_TRUE(body.crushed());
  play(1, [&](double) { steer(body, -3); });
  expect_at(body, {-2.3, 0});
  EXPECT_FALSE(body.crushed());
}

TEST_P(PushesTest, APileThatIsLiftedIntoACeilingComesDownWhole) {
  wall(Segment{{-9, -4}, {9, -4}});
  Area& lift = wall(Rect{-2, 0, 4, 0.2});
  const std::vector<Vec2> places{{0, 0}, {0, -1}, {0, -2}};
  const auto pile = crates(places);
  drive(lift, {0, -1.9}, 1);
  expect_moved(pile, places, {0, -1});
  EXPECT_EQ(hit_events.size(), 3U);
  drive(lift, {0, 1.9}, 1);
  wait(0.5);
  expect_moved(pile, places, {});
}

TEST_P(PushesTest, TwoPressesHoldABodyBetweenThem) {
  wall(Rect{-9, 0, 18, 1});
  Area& left = wall(Rect{-0.2, -3, 0.2, 3}, {-2, 0});
  Area& right = wall(Rect{0, -3, 0.2, 3}, {2, 0});
  Body& body = hero({1, 0});
  for (const double speed : {1.9, -1.9}) {
    play(1, [&](double dt) {
      shift(left, {speed * dt, 0});
      shift(right, {-speed * dt, 0});
    });
    expect_at(body, {0, 0}, 0.4);
    EXPECT_EQ(body.crushed(), speed > 0);
  }
  EXPECT_EQ(hit_events.size(), 1U);
}

TEST_P(PushesTest, ABodyThatOutgrowsATunnelStaysInIt) {
  wall(&keep(map_of({"#########", ".........", "#########"})), {-4.5, -2});
  Body& body = hero({0, 0});
  wait(0.1);
  Transform& transform = body.area().transform();
  play(0.5, [&](double dt) { transform.set_scale(transform.scale() + Vec2{0, dt}); });
  expect_at(body, {0, 0});
  EXPECT_TRUE(body.crushed());
}

TEST_P(PushesTest, APileUnderAParentIsHeldBackByAWallOutsideIt) {
  Area& ship = wall(Rect{-9, 0, 18, 1});
  wall(Segment{{2.5, -5}, {2.5, -0.1}});
  const std::vector<Vec2> places{{0, 0}, {1, 0}, {1, -1}};
  const auto pile = crates(places);
  for (std::size_t i = 0; i < pile.size(); ++i) {
    Transform& transform = pile[i]->area().transform();
    transform.set_parent(&ship.transform());
    transform.set_position(places[i]);
    transform.set_rotation(0);
  }
  wait(0.1);
  drive(ship, {6, 0}, 1);
  expect_moved(pile, places, {1, 0});
}

TEST_P(PushesTest, APileStaysOnAPlatformThatTilts) {
  Area& seesaw = wall(Rect{-6, 0, 12, 0.25});
  const std::vector<Vec2> places{{3, 0}, {3, -1}, {3, -2}};
  const auto pile = crates(places);
  wait(0.1);
  double time = 0;
  play(2, [&](double dt) {
    seesaw.transform().set_rotation(degrees() + 20 * Vec2::from_angle((time += dt) * 180).y);
    for (Body* crate : pile) EXPECT_NE(crate->ground(), nullptr);
  });
  for (int i = 0; i < 3; ++i) expect_at(*pile[i], places[i], 0.05);
  EXPECT_TRUE(hit_events.empty());
}

TEST_P(PushesTest, AOneWayPlatformHoldsABodyThatGrowsAndTilts) {
  wall(Segment{{-5, 0}, {5, 0}}).set_one_way(true);
  Body& body = hero({0, -0.5}, Rect{-0.5, -0.5, 1, 1});
  Transform& transform = body.area().transform();
  wait(0.1);
  transform.set_scale({3, 3});
  wait(0.1);
  expect_at(body, {0, -1.5});
  play(1, [&](double dt) {
    transform.set_rotation(transform.rotation() + 90 * dt);
    EXPECT_NE(body.ground(), nullptr);
  });
  expect_at(body, {0, -1.5});
}

TEST_P(PushesTest, AOneWayPlatformCatchesASpinningBody) {
  wall(Segment{{-5, 0}, {5, 0}}).set_one_way(true);
  std::vector<Body*> all(40);
  double height = 1;
  for (Body*& body : all) body = &hero({0, -(height += 0.07)}, Rect{-0.5, -0.5, 1, 1});
  play(1, [&](double dt) {
    for (Body* body : all) {
      Transform& transform = body->area().transform();
      transform.set_rotation(transform.rotation() + 400 * dt);
    }
  });
  for (Body* body : all) EXPECT_NE(body->ground(), nullptr);
}

TEST_P(PushesTest, ABodyThatGrowsLiftsItsRider) {
  for (const bool one_way : {false, true}) {
    const double x = one_way ? 9 : 0;
    wall(Segment{{x - 2, 0}, {x + 2, 0}}).set_one_way(one_way);
    const auto pile = crates({{x, 0}, {x, -1}});
    Area& grower = pile[0]->area();
    wait(0.1);
    double size = 1;
    play(0.5, [&](double dt) {
      size += 2 * dt;
      grower.set_outline(Rect{-0.5, -0.5 - size / 2, 1, size});
    });
    expect_at(*pile[0], {x, -0.5});
    expect_at(*pile[1], {x, -2});
  }
  EXPECT_TRUE(hit_events.empty());
}

TEST_P(PushesTest, ABodyDropsThroughOneMovingOrSlopingPlatform) {
  wall(Segment{{-90, 40}, {90, 40}}).set_one_way(true);
  for (const double lift_speed : {0, 3, -3}) {
    for (const double pace : {0, 6, -6}) {
      for (const double rise : {0, 10}) {
        Area& platform = wall(Segment{{-20, -rise}, {20, rise}});
        platform.set_one_way(true);
        Body& body = hero({0, -0.3});
        wait(0.2);
        steer(body, pace);
        drive(platform, {0, lift_speed}, 0.1);
        ASSERT_NE(body.ground(), nullptr);
        body.drop_through();
        drive(platform, {0, lift_speed}, 2);
        EXPECT_NEAR(position_of(body).dot(turned({0, 1})), 40, 1e-5)
            << lift_speed << " " << pace << " " << rise;
        platform.end();
        body.area().end();
      }
    }
  }
}

TEST_P(PushesTest, ASteeredBodySlidesDownASteepSlopeAsAFreeOneDoes) {
  wall(Polygon({{0, 0}, {100, 200}, {0, 200}}));
  Body& free = hero({1.5, 2});
  Body& still = hero({1.5, 2});
  Body& climbing = hero({1.5, 2});
  play(1, [&](double) {
    steer(still, 0);
    steer(climbing, -6);
  });
  for (const Body* body : {&free, &still, &climbing}) expect_at(*body, {9.5, 18}, 1e-4);
}

TEST_P(PushesTest, AWalkerKeepsToSmallStairs) {
  for (int i = 0; i < 6; ++i) wall(Rect{-1, 0, 2, 1}, {2.0 * i, 0.2 * i});
  Body& body = hero({0, 0});
  wait(0.1);
  play(2, [&](double) {
    steer(body, 5);
    EXPECT_NE(body.ground(), nullptr);
  });
  expect_at(body, {10, 1});
}

TEST_P(PushesTest, ABodyLandsWithTheSpeedOfItsFall) {
  wall(Rect{-9, 4.05, 18, 1});
  hero({0, 0}).on_land.emplace_back();
  wait(1);
  ASSERT_EQ(hit_events.size(), 1U);
  EXPECT_LT(hit_events[0].velocity.distance_to(turned({0, 18})), 1e-5);
}

// A closed room of thin walls, with ledges, presses, paddles and a crowd of bodies.
class RandomLevel : public Stage {
 public:
  explicit RandomLevel(unsigned seed) : dice_(seed) {
    const std::array<Vec2, 5> gravities{{{0, 40}, {0, 40}, {0, -25}, {30, 0}, {}}};
    bodies.set_gravity(gravities[dice_.below(gravities.size())]);
    world.set_pixels_per_unit(8);
    build_room();
    for (int i = 0; i < 4; ++i) {
      Area& ledge = solid(dice_.shape(), {dice_.between(-4, 4), dice_.between(-4, 4)});
      ledge.set_one_way(dice_.one_in(3));
      ledges_.push_back(&ledge);
    }
    for (int i = 0; i < 3; ++i) {
      const Vec2 half{dice_.between(0.1, 4), dice_.between(0.1, 1.5)};
      Area& area = solid(Rect{-half.x, -half.y, 2 * half.x, 2 * half.y});
      area.set_one_way(dice_.one_in(5));
      const Vec2 swing = Vec2::from_angle(dice_.one_in(3) ? dice_.between(0, 180) : i * 90) * 6;
      presses_.push_back({&area, dice_.point(3), swing, dice_.between(40, 240),
                          dice_.one_in(3) ? dice_.between(-120, 120) : 0});
    }
    move_presses(0);
    while (crowd_.size() < 12) add_body();
  }

  // Says whether every body stayed in the room, and out of its ledges.
  bool play(double seconds) {
    const int rate = std::array{30, 60, 144, 240}[dice_.below(4)];
    for (int frame = 1; frame <= seconds * rate; ++frame) {
      move_presses(1.0 * frame / rate);
      for (Body* body : crowd_) {
        if (dice_.one_in(rate / 2)) body->velocity = dice_.point(dice_.one_in(9) ? 300 : 15);
        if (dice_.one_in(rate * 2)) body->drop_through();
      }
      step(1, 1.0 / rate);
      for (Body* body : crowd_) {
        if (!(body->area().world_shape().bounds().magnitude() < half_room + 1e-4)) return false;
        if (is_in_a_still_solid(*body)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr int half_room = 6;
  struct Press {
    Area* area;
    Vec2 middle;
    Vec2 swing;
    double pace;
    double spin;
  };

  bool is_in_a_still_solid(const Body& body) {
    return std::any_of(ledges_.begin(), ledges_.end(), [&](Area* ledge) {
      const auto contact = ledge->one_way() ? std::nullopt : world.contact(body.area(), *ledge);
      return contact && contact->depth > 1e-5;
    });
  }

  void build_room() {
    if (dice_.one_in(2)) {
      const std::string edge(2 * half_room + 2, '#');
      const std::string inner = "#" + std::string(edge.size() - 2, '.') + "#";
      std::vector<std::string_view> rows(edge.size(), inner);
      rows.front() = rows.back() = edge;
      solid(&keep(map_of(rows)), {-half_room - 1, -half_room - 1});
      return;
    }
    Vec2 corner{half_room, half_room};
    for (int i = 0; i < 4; ++i, corner = corner.perpendicular()) {
      solid(Segment{corner, corner.perpendicular()});
    }
  }

  // It may start inside other bodies, but not inside the level.
  void add_body() {
    const Shape shape = dice_.one_in(2) ? box : dice_.shape();
    const Vec2 at = dice_.point(half_room - 2);
    for (const Area* other : world.within(mapped(shape, Affine::translation(at)), any_tag)) {
      if (other->body() == nullptr) return;
    }
    Body& made = body(shape, at);
    made.area().set_solid(!dice_.one_in(4));
    if (dice_.one_in(10)) made.gravity_scale = dice_.one_in(2) ? 0 : -1;
    crowd_.push_back(&made);
  }

  void move_presses(double time) {
    for (const auto& [area, middle, swing, pace, spin] : presses_) {
      area->transform().set_position(middle + swing * Vec2::from_angle(time * pace).x);
      area->transform().set_rotation(time * spin);
    }
  }

  Dice dice_;
  std::vector<Area*> ledges_;
  std::vector<Press> presses_;
  std::vector<Body*> crowd_;
};

// GMR_LEVELS asks for a longer run.
TEST(Pushes, NoRandomLevelLosesABody) {
  const char* wanted = std::getenv("GMR_LEVELS");
  const unsigned long levels = wanted != nullptr ? std::stoul(wanted) : 100;
  for (unsigned seed = 1; seed <= levels; ++seed) EXPECT_TRUE(RandomLevel(seed).play(3)) << seed;
}

}  // namespace
}  // namespace gmr::physics
