#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math/vec2.hpp"

namespace gmr {

// A convex part of one cell. Its points are from 0 to 1 and run clockwise, with y pointing down.
struct CellPolygon {
  std::vector<Vec2> points;
  bool one_way = false;
};

// What is solid in one cell.
struct CellCollision {
  enum class Kind : std::uint8_t {
    none,
    solid,     // the whole cell
    one_way,   // the whole cell, as a platform that holds only from above
    polygons,  // those below, of which there is at least one
  };
  Kind kind = Kind::none;
  std::span<const CellPolygon> polygons;
};

// Cells that collide, as the narrow phase sees a tilemap.
class CollisionGrid {
 public:
  virtual int columns() const = 0;
  virtual int rows() const = 0;
  // Nothing outside the grid. The polygons are good until the grid next changes.
  virtual CellCollision collision(int x, int y) const = 0;

 protected:
  ~CollisionGrid() = default;
};

}  // namespace gmr
