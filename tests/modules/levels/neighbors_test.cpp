#include "modules/levels/neighbors.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gmr::maps {
namespace {

TEST(NeighborIndex, FindsWhatALookAtEveryLevelDoes) {
  std::mt19937 random(1);
  const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
  std::vector<LevelPlace> places;
  for (int i = 0; i < 300; ++i) {
    places.push_back(
        {std::to_string(i), "id", i < 200 ? "A" : "B", static_cast<int>(below(3)),
         Rect{below(40) - 20, below(40), 1 + below(i % 50 == 0 ? 30 : 4), 1 + below(4)}});
  }
  const NeighborIndex index(places);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Rect& a = places[i].bounds;
    std::vector<std::string> expected;
    for (const LevelPlace& other : places) {
      const Rect& b = other.bounds;
      const bool touch =
          b.x <= a.right() && b.right() >= a.x && b.y <= a.bottom() && b.bottom() >= a.y;
      const int apart = std::abs(other.depth - places[i].depth);
      if (&other == &places[i] || other.world != places[i].world) continue;
      if (apart == 0 ? touch : apart == 1 && a.overlaps(b)) expected.push_back(other.name);
    }
    std::vector<std::string> found;
    for (const Neighbor& neighbor : index.of(i)) found.push_back(neighbor.name);
    ASSERT_EQ(found, expected) << i;
  }
}

}  // namespace
}  // namespace gmr::maps
