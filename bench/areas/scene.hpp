#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/shapes.hpp"

namespace gmr::bench {

// A square level of tiles or coins under one transform, and some probes that are not under it. Each
// frame reports every pair of a probe and a tile that overlap.
struct Scene {
  int probes = 20;
  bool probes_move = false;
  bool level_turns = false;
  // The tiles are round, and each of them listens for the probes.
  bool coins = false;

  physics::Shape tile_shape() const {
    return coins ? physics::Shape(physics::Circle{{}, 0.5}) : Rect{-0.5, -0.5, 1, 1};
  }
  static physics::Shape probe_shape() { return physics::Circle{{}, 0.6}; }

  static Vec2 tile_position(int index, int count) {
    const int side = static_cast<int>(std::sqrt(count));
    const int row = index / side;
    return Vec2{1.0 * (index % side), 1.0 * row} * 2 - Vec2{1, 1} * (side - side % 2);
  }
  static Vec2 probe_position(int index, int frame) {
    return Vec2::from_angle(index * 137.5 + frame * 0.4) * (8.3 + index * 0.9);
  }
  static double level_rotation(int frame) { return frame / 3.0; }
};

}  // namespace gmr::bench
