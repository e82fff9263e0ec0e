#pragma once

#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// A box after it was pushed out of a map's tiles, and which of its sides met one.
struct TileResolution {
  double x = 0;
  double y = 0;
  double vx = 0;
  double vy = 0;
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;
};

// Pushes a box that has already moved out of solid cells, vertically first, and stops its motion
// into them. The box and its velocity are in the map's local units.
TileResolution resolve_box(const Tilemap& map, double pixels_per_unit, const Rect& box,
                           Vec2 velocity);

}  // namespace gmr
