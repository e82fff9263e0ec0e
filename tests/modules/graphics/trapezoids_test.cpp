#include "modules/graphics/trapezoids.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gmr {
namespace {

bool is_inside(std::span<const Vec2> outline, Vec2 p) {
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i];
    const Vec2 b = outline[(i + 1) % outline.size()];
    if ((a.y > p.y) != (b.y > p.y)) inside ^= p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
  }
  return inside;
}

// Points on a small grid give many level edges, shared corners and crossings.
TEST(Trapezoids, AnyResultCoversTheEvenOddInsideOnce) {
  std::mt19937 random(1);
  const auto number = [&](unsigned below) { return static_cast<double>(random() % below); };
  int results = 0;
  for (int round = 0; round < 4000; ++round) {
    std::vector<Vec2> points(3 + random() % 6);
    for (Vec2& point : points) point = {number(6), number(6)};
    const auto pieces = cut_into_trapezoids(points);
    if (!pieces) continue;
    ++results;
    for (int probe = 0; probe < 40; ++probe) {
      const Vec2 p{number(500) / 100 + 0.001234, number(500) / 100 + 0.005791};
      const auto holds = [&](const Trapezoid& piece) { return is_inside(piece, p); };
      ASSERT_EQ(std::count_if(pieces->begin(), pieces->end(), holds), is_inside(points, p))
          << round;
    }
  }
  EXPECT_GT(results, 800);
}

TEST(Trapezoids, AStarOrACombHasFewerPiecesThanTwiceItsPoints) {
  std::vector<Vec2> star;
  std::vector<Vec2> comb{{1997, -1}, {0, -1}};
  for (int i = 0; i < 1998; ++i) {
    star.push_back(Vec2::from_angle(i * 360.0 / 1998) * (i % 2 == 0 ? 300 : 20));
    const int height = (i + 1) / 2 % 2 * 100;
    comb.push_back({i - i % 2 + 0.0, height + 0.0});
  }
  for (const auto& points : {star, comb}) {
    const auto pieces = cut_into_trapezoids(points);
    ASSERT_TRUE(pieces);
    EXPECT_LT(pieces->size(), 2 * points.size());
  }
}

}  // namespace
}  // namespace gmr
