#include <gtest/gtest.h>

#include "base/error.hpp"
#include "maps.hpp"

namespace gmr {
namespace {

using Kind = CellCollision::Kind;

std::shared_ptr<TileCollider> shaped(std::vector<Vec2> points, TileFrame frame = {{8, 8}, {}},
                                     bool one_way = false) {
  const std::array outlines{TileOutline{std::move(points), one_way}};
  return std::make_shared<TileCollider>(outlines, frame, Vec2{8, 8});
}

bool covers(const CellCollision& collision, Vec2 point) {
  if (collision.kind != Kind::polygons) return collision.kind != Kind::none;
  for (const CellPolygon& polygon : collision.polygons) {
    bool inside = true;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
      const Vec2 a = polygon.points[i];
      inside &= (polygon.points[(i + 1) % polygon.points.size()] - a).cross(point - a) >= 0;
    }
    if (inside) return true;
  }
  return false;
}

struct Counter : ShapeWatch {
  void on_shape_changed() override { ++changes; }
  int changes = 0;
};

TEST(Tilemap, AdmitsTheLimitAndNoMore) {
  EXPECT_NO_THROW(check_map_size(4096, 4096));
  EXPECT_THROW(check_map_size(4097, 4096), Error);
  EXPECT_THROW(check_map_size(INT64_MAX, INT64_MAX), Error);
  EXPECT_THROW(check_map_size(0, 1), Error);
}

TEST(Tilemap, TellsBoxesPlatformsAndNothingApart) {
  auto map = map_of({"#.."});
  map->define(1, std::make_shared<TileCollider>(true));
  put(*map, 1, 0, Cell(1));
  put(*map, 2, 0, Cell(2));
  EXPECT_EQ(map->collision(0, 0).kind, Kind::solid);
  EXPECT_EQ(map->collision(1, 0).kind, Kind::one_way);
  EXPECT_EQ(map->collision(2, 0).kind, Kind::none);
  EXPECT_EQ(map->collision(-1, 0).kind, Kind::none);
  EXPECT_FALSE(map->solid(1, 0));
}

TEST(Tilemap, AShapeThatFillsItsCellIsABox) {
  auto map = map_of({"#"});
  map->define(0, shaped({{0, 0}, {0, 1}, {1, 1}, {1, 0.5}, {1, 0}}));
  EXPECT_EQ(map->collision(0, 0).kind, Kind::solid);
}

TEST(Tilemap, AConcaveShapeFollowsAllEightFlips) {
  auto map = map_of({"#"});
  map->define(0, shaped({{0, 0}, {0.25, 0}, {0.25, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}));
  for (unsigned flips = 0; flips < 8; ++flips) {
    put(*map, 0, 0, Cell(0, flips));
    for (double y = 0.05; y < 1; y += 0.125) {
      for (double x = 0.05; x < 1; x += 0.125) {
        EXPECT_EQ(covers(map->collision(0, 0), flip_matrix(flips).point({x, y})),
                  x < 0.25 || y > 0.5);
      }
    }
  }
}

TEST(Tilemap, AnOversizedTileCollidesInTheCellsThatItCovers) {
  auto map = map_of({"...", "#..", "..."});
  map->define(0, shaped({{0, 0}, {0.75, 0}, {0.75, 1}, {0, 1}}, {{16, 16}, {}}));
  map->define(1, shaped({{0.75, 0}, {1, 0}, {1, 1}, {0.75, 1}}));
  put(*map, 1, 1, Cell(1));
  EXPECT_EQ(map->collision(0, 0).kind, Kind::solid);
  EXPECT_TRUE(covers(map->collision(1, 0), {0.4, 0.5}));
  EXPECT_TRUE(covers(map->collision(1, 1), {0.4, 0.5}));
  EXPECT_FALSE(covers(map->collision(1, 1), {0.6, 0.5}));
  EXPECT_TRUE(covers(map->collision(1, 1), {0.9, 0.5}));
  put(*map, 0, 1, Cell());
  EXPECT_FALSE(covers(map->collision(1, 1), {0.4, 0.5}));
}

TEST(Tilemap, RefusesShapesThatAreNoPolygons) {
  EXPECT_THROW(shaped({{0, 0}, {1, 1}}), Error);
  EXPECT_THROW(shaped({{0, 0}, {1, 1}, {2, 2}}), Error);
  EXPECT_THROW(shaped({{0, 0}, {1, 1}, {1, 0}, {0, 2}}), Error);
  EXPECT_THROW(shaped({{0, 0}, {1e300, 0}, {0, 1e300}}), Error);
}

TEST(Tilemap, AnnouncesOnlyWhatCanChangeACollision) {
  auto map = map_of({"#."});
  Counter counter;
  counter.watch(map.get());
  put(*map, 0, 0, Cell(0));
  put(*map, 1, 0, Cell(5));
  EXPECT_EQ(counter.changes, 0);
  put(*map, 0, 0, Cell());
  EXPECT_EQ(counter.changes, 1);
  map->define(5, std::make_shared<TileCollider>(false));
  EXPECT_EQ(counter.changes, 2);
}

}  // namespace
}  // namespace gmr
