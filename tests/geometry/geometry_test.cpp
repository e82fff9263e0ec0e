#include <gtest/gtest.h>

#include "base/error.hpp"
#include "modules/physics/stage.hpp"
#include "modules/tilemap/maps.hpp"

namespace gmr::physics {
namespace {

// The reference knows a shape only as its outline, and a curve as many short edges.
using Outlined = std::vector<Vec2>;

Outlined outline_of(const Shape& shape, const Affine& matrix) {
  Outlined points;
  if (const auto* rect = std::get_if<Rect>(&shape)) points = Polygon(*rect).points();
  if (const auto* polygon = std::get_if<Polygon>(&shape)) points = polygon->points();
  if (const auto* segment = std::get_if<Segment>(&shape)) points = {segment->a, segment->b};
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    for (int i = 0; i < 72; ++i) {
      points.push_back(circle->center + Vec2::from_angle(i * 5) * circle->radius);
    }
  }
  for (Vec2& point : points) point = matrix.point(point);
  return points;
}

// How far along a-b it crosses c-d, from 0 to 1.
std::optional<double> crossing(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double spread = (b - a).cross(d - c);
  if (std::abs(spread) < 1e-12) return std::nullopt;
  const double along = (c - a).cross(d - c) / spread;
  const double other = (c - a).cross(b - a) / spread;
  return along >= 0 && along <= 1 && other >= 0 && other <= 1 ? std::optional(along) : std::nullopt;
}

std::optional<double> first_crossing(const Outlined& outline, Vec2 from, Vec2 to, int* count) {
  std::optional<double> first;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (const auto at = crossing(from, to, outline[i], outline[(i + 1) % outline.size()])) {
      first = std::min(*at, first.value_or(1));
      if (count != nullptr) ++*count;
    }
  }
  return first;
}

bool encloses(const Outlined& outline, Vec2 point) {
  int crossings = 0;
  first_crossing(outline, point, {97, 31.7}, &crossings);
  return crossings % 2 == 1;
}

bool outlines_overlap(const Outlined& a, const Outlined& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (first_crossing(b, a[i], a[(i + 1) % a.size()], nullptr)) return true;
  }
  return encloses(a, b[0]) || encloses(b, a[0]);
}

struct Placed {
  explicit Placed(Dice& dice)
      : shape(dice.shape()),
        matrix(
            Affine::placing(dice.point(1.2), Vec2::from_angle(dice.between(0, 360)), dice.scale()) *
            Affine::placing({}, Vec2::from_angle(dice.between(0, 360)))) {}
  WorldShape moved(Vec2 by = {}) const {
    return WorldShape(shape, Affine::translation(by) * matrix);
  }

  Shape shape;
  Affine matrix;
};

// The reference's curves are this much too small, at most.
constexpr double curve_error = 0.005;

TEST(Geometry, OverlapAgreesWithCrossingOutlines) {
  Dice dice(1);
  Depenetration depenetration;
  int overlaps = 0;
  for (int i = 0; i < 2500; ++i) {
    const Placed a(dice);
    const Placed b(dice);
    const bool found = overlap(a.moved(), b.moved());
    ASSERT_EQ(found, overlap(b.moved(), a.moved())) << i;
    overlaps += found ? 1 : 0;
    if (found == outlines_overlap(outline_of(a.shape, a.matrix), outline_of(b.shape, b.matrix))) {
      continue;
    }
    ASSERT_TRUE(found) << i;
    ASSERT_LT(contact_between(a.moved(), b.moved(), depenetration).depth, curve_error) << i;
  }
  EXPECT_GT(overlaps, 500);
}

TEST(Geometry, TheContactIsTheShortestMoveThatParts) {
  Dice dice(2);
  Depenetration depenetration;
  for (int i = 0; i < 4000; ++i) {
    const Placed a(dice);
    const Placed b(dice);
    const WorldShape other = b.moved();
    if (!overlap(a.moved(), other)) continue;
    const auto [normal, depth] = contact_between(a.moved(), other, depenetration);
    ASSERT_NEAR(normal.length(), 1, 1e-12) << i;
    ASSERT_FALSE(overlap(a.moved(normal * (depth + 1e-10)), other)) << i;
    // A curve that is caught between the corners of a concave shape may be led a little far.
    const auto is_round = [](const WorldShape& s) { return s.is_convex() && s.convex().round(); };
    const bool is_exact = !(is_round(other) && !a.moved().is_convex()) &&
                          !(is_round(a.moved()) && !other.is_convex());
    const double shorter = depth * (is_exact ? 1 - 1e-6 : 0.9) - 1e-7;
    for (int degrees = 0; shorter > 0 && degrees < 360; degrees += 10) {
      ASSERT_TRUE(overlap(a.moved(normal.rotated(degrees) * shorter), other)) << i;
    }
  }
}

TEST(Geometry, PointsAndRaysAgreeWithOutlines) {
  Dice dice(3);
  int hits = 0;
  for (int i = 0; i < 4000; ++i) {
    const Placed placed(dice);
    const WorldShape shape = placed.moved();
    const Outlined outline = outline_of(placed.shape, placed.matrix);
    const Vec2 from = dice.point(3);
    const Vec2 to = dice.point(3);
    const bool is_round = std::holds_alternative<Circle>(placed.shape);
    if (contains(shape, from) != encloses(outline, from)) {
      ASSERT_TRUE(is_round && contains(shape, from)) << i;
    }
    if (contains(shape, from)) continue;
    const Vec2 way = (to - from).normalized();
    const auto entry = ray_entry(shape, from, way, from.distance_to(to));
    const auto expected = first_crossing(outline, from, to, nullptr);
    if (!expected) {
      ASSERT_TRUE(!entry || is_round) << i;
      continue;
    }
    ++hits;
    ASSERT_TRUE(entry) << i;
    ASSERT_NEAR(entry->distance, *expected * from.distance_to(to), is_round ? 0.15 : 1e-9) << i;
    ASSERT_LE(entry->normal.dot(way), 0) << i;
    ASSERT_FALSE(contains(shape, from + way * entry->distance + entry->normal * 1e-6)) << i;
  }
  EXPECT_GT(hits, 500);
}

TEST(Geometry, ACastStopsAtTheFirstTouch) {
  Dice dice(4);
  for (int i = 0; i < 3000; ++i) {
    const Placed a(dice);
    const WorldShape other = Placed(dice).moved();
    const Vec2 from = Vec2::from_angle(dice.between(0, 360)) * 9;
    const Vec2 travel = dice.point(2) - from * 2;
    const auto impact = first_impact(a.moved(), from, travel, other, -1e-7);
    const double clear = impact ? impact->share - 1e-5 : 1;
    for (int step = 1; step <= 40; ++step) {
      ASSERT_FALSE(overlap(a.moved(from + travel * (clear * step / 40)), other)) << i;
    }
    if (impact) {
      ASSERT_TRUE(near_contact(a.moved(from + travel * impact->share), other, 1e-6)) << i;
    }
  }
}

TEST(Geometry, ConvexPartsCoverAPolygonExactly) {
  const auto area_of = [](const std::vector<Vec2>& points) {
    double twice = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      twice += points[i].cross(points[(i + 1) % points.size()]);
    }
    return twice / 2;
  };
  Dice dice(5);
  for (int i = 0; i < 400; ++i) {
    // A skyline on a grid has many points in line.
    std::vector<Vec2> skyline{{12, 0}, {0, 0}};
    for (double x = 0; x < 12; ++x) {
      const double height = 1 + dice.below(3);
      skyline.insert(skyline.end(), {{x, height}, {x + 1, height}});
    }
    const Polygon polygon = i % 2 == 0 ? dice.star(3 + dice.below(40), 5) : Polygon(skyline);
    double sum = 0;
    for (const ConvexPart& part : polygon.parts()) {
      std::vector<Vec2> points;
      for (const std::uint32_t index : part) points.push_back(polygon.points()[index]);
      for (std::size_t j = 0; j < points.size(); ++j) {
        const Vec2 corner = points[(j + 1) % points.size()];
        ASSERT_GE((corner - points[j]).cross(points[(j + 2) % points.size()] - corner), -1e-12);
      }
      sum += area_of(points);
    }
    ASSERT_NEAR(sum, std::abs(area_of(polygon.points())), 1e-9) << i;
  }
}

TEST(Geometry, RefusesPolygonsThatAreNotSimple) {
  const auto reason = [](std::vector<Vec2> points) -> std::string {
    try {
      return text(Polygon(std::move(points)).parts().size(), " parts");
    } catch (const Error& error) {
      return error.what();
    }
  };
  const auto npos = std::string::npos;
  EXPECT_NE(reason({{0, 0}, {1, 1}, {1, 1}}).find("three"), npos);
  EXPECT_NE(reason({{0, 0}, {1, 1}, {3, 3}}).find("one line"), npos);
  EXPECT_NE(reason({{0, 0}, {2, 2}, {2, 0}, {0, 2}}).find("crosses itself"), npos);
  EXPECT_NE(reason({{0, 0}, {4, 0}, {2, 0}, {2, 2}}).find("crosses itself"), npos);
  EXPECT_EQ(reason({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 0}}), "1 parts");
}

TEST(Geometry, JointsBetweenTilesAreInside) {
  const auto map = map_of({"....", "####", "####", "####", "####"});
  WorldShape tiles;
  tiles.place(*map, {});
  EXPECT_TRUE(contains(tiles, {2, 2}));
  EXPECT_TRUE(overlap(WorldShape(Segment{{2, 1.5}, {2, 2.5}}), tiles));
  EXPECT_FALSE(overlap(WorldShape(Segment{{1, 1}, {3, 1}}), tiles));

  Depenetration depenetration;
  const Contact contact =
      contact_between(WorldShape(Rect{1.9, 1.2, 0.2, 0.2}), tiles, depenetration);
  EXPECT_EQ(contact.normal, (Vec2{0, -1}));
  EXPECT_NEAR(contact.depth, 0.4, 1e-12);

  for (const Vec2 way : {Vec2{0, 1}, Vec2{1, 1}.normalized(), Vec2{-1, 1}.normalized()}) {
    const auto entry = ray_entry(tiles, Vec2{2, 1} - way, way, 5);
    ASSERT_TRUE(entry);
    EXPECT_EQ(entry->normal, (Vec2{0, -1}));
  }
  EXPECT_FALSE(ray_entry(tiles, {0.5, 2.5}, {1, 0}, 9));
}

TEST(Geometry, ATilemapIsTheSumOfItsCells) {
  Dice dice(6);
  std::mt19937 random(6);
  for (int i = 0; i < 600; ++i) {
    const auto map = random_map(random, 6, 4);
    const Affine matrix = Placed(dice).matrix * Affine::translation({-3, -3});
    WorldShape tiles;
    tiles.place(*map, matrix);
    const WorldShape probe = Placed(dice).moved();
    const Vec2 from = dice.point(9);
    bool overlaps = false;
    double first = 2;
    for (int cell = 0; cell < 36; ++cell) {
      const int row = cell / 6;
      if (!map->solid(cell % 6, row)) continue;
      const WorldShape tile(Rect{1.0 * (cell % 6), 1.0 * row, 1, 1}, matrix);
      overlaps |= overlap(probe, tile);
      if (const auto impact = first_impact(probe, from, -from * 2, tile, -1e-7)) {
        first = std::min(first, impact->share);
      }
    }
    ASSERT_EQ(overlap(probe, tiles), overlaps) << i;
    ASSERT_EQ(overlap(tiles, probe), overlaps) << i;
    const auto impact = first_impact(probe, from, -from * 2, tiles, -1e-7);
    ASSERT_NEAR(impact ? impact->share : 2, first, 1e-6) << i;
  }
}

}  // namespace
}  // namespace gmr::physics
