#include "modules/lighting/shadow_map.hpp"

#include <gtest/gtest.h>

#include <random>

#include "geometry/contact.hpp"

namespace gmr::lighting {
namespace {

using namespace geometry;

constexpr Vec2 center{100, -50};
constexpr double radius = 10;

// Shapes of each kind, turned and stretched, of which none holds the centre.
std::vector<WorldShape> random_shapes(std::mt19937& random) {
  const auto within = [&](double size) { return (random() % 20001 / 10000.0 - 1) * size; };
  std::vector<WorldShape> shapes;
  while (shapes.size() < 9) {
    const std::array<Shape, 3> kinds{Rect{-1, -1, 2, 2}, Circle{{}, 1}, Segment{{-2, 0}, {2, 1}}};
    const Vec2 place = center + Vec2{within(radius), within(radius)};
    const Vec2 axis = Vec2::from_angle(within(180));
    const Vec2 scale{1.2 + within(1), 1.2 + within(1)};
    WorldShape shape(kinds[shapes.size() % 3], Affine::placing(place, axis, scale));
    if (!contains(shape, center)) shapes.push_back(std::move(shape));
  }
  return shapes;
}

TEST(ShadowMap, AgreesWithRaycastsAndLiesWithinItsOutline) {
  std::mt19937 random(1);
  ShadowCaster caster;
  ShadowMap map;
  for (int scene = 0; scene < 60; ++scene) {
    const int rays = 186 + scene * 14;
    const auto shapes = random_shapes(random);
    caster.begin(center, radius, rays);
    for (const WorldShape& shape : shapes) caster.add(shape.convex());
    caster.finish(map);
    ASSERT_EQ(std::ssize(map.walls), rays);
    const Octagon outline = lit_outline(map, 0.05, 1);

    for (int ray = 0; ray < rays; ++ray) {
      const Vec2 way = Vec2::from_angle((ray + 0.5) * 360 / rays);
      double nearest = radius;
      for (const WorldShape& shape : shapes) {
        const auto hit = ray_entry(shape, center, way, radius);
        if (hit) nearest = std::min(nearest, hit->distance);
      }
      const ShadowMap::Wall wall = map.walls[ray];
      ASSERT_NEAR(wall.entry * radius, nearest, 1e-3) << "scene " << scene << ", ray " << ray;
      ASSERT_GE(wall.exit, wall.entry);
      const Vec2 end = way * std::min(wall.entry + 0.05, 1.0);
      for (std::size_t i = 0; i < outline.size(); ++i) {
        ASSERT_GE((outline[(i + 1) % 8] - outline[i]).cross(end - outline[i]), -1e-9);
      }
    }
  }
}

TEST(ShadowMap, JoinsPiecesThatTouchAndNoOthers) {
  ShadowCaster caster;
  caster.begin({}, radius, 1000);
  for (const double x : {7, 4, 3, 2}) caster.add(WorldShape(Rect{x, -1, 1, 2}).convex());
  ShadowMap map;
  caster.finish(map);
  EXPECT_NEAR(map.walls[0].entry, 0.2, 1e-4);
  EXPECT_NEAR(map.walls[0].exit, 0.5, 1e-4);
}

}  // namespace
}  // namespace gmr::lighting
