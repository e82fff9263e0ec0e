#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math/affine.hpp"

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

  // Nothing if all polygons are within their cells. Otherwise this holds any cell's polygons, from
  // that cell's corner, and `placement` takes them there.
  virtual std::optional<Rect> overhang() const { return std::nullopt; }
  virtual Affine placement(int /*x*/, int /*y*/) const { return {}; }
  // Holds everything that collides, in cell units.
  Rect extent() const {
    const Rect cell = overhang().value_or(Rect{0, 0, 1, 1});
    return {cell.x, cell.y, cell.w + columns() - 1, cell.h + rows() - 1};
  }

 protected:
  ~CollisionGrid() = default;
};

}  // namespace gmr
