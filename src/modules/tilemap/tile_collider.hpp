#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/collision_grid.hpp"
#include "modules/tilemap/cell.hpp"

namespace gmr {

// A simple polygon, concave or not, in the unit square of a tile's picture.
struct TileOutline {
  std::vector<Vec2> points;
  bool one_way = false;
};

// Where a tile's picture lies, in pixels. It stands on the bottom left corner of its cell.
struct TileFrame {
  Vec2 size;
  Vec2 offset;

  // Takes the picture's unit square to pixels from the top left corner of the cell.
  Affine placement(unsigned flips, double cell_height) const;
};

// How one kind of tile collides, in each of its orientations.
class TileCollider {
 public:
  // The share of a tile that lies in one cell, `step` away from its own.
  struct Part {
    CellPosition step;
    CellCollision::Kind kind = CellCollision::Kind::polygons;
    std::vector<CellPolygon> polygons;
  };
  static constexpr int max_points = 256;
  // How many cells a shape may reach beyond its own.
  static constexpr int max_reach = 32;
  // Of all orientations together.
  static constexpr std::size_t max_polygons = 65536;

  // The whole cell.
  explicit TileCollider(bool one_way);
  // Throws for an outline that crosses itself, has no area, or is past a limit.
  TileCollider(std::span<const TileOutline> outlines, const TileFrame& frame, Vec2 cell_size);

  // False for a tile that is only a platform.
  bool solid() const { return solid_; }
  std::span<const Part> parts(unsigned flips) const { return parts_[flips]; }
  // For maps that are not orthogonal: its polygons uncut, in the unit square of the cell's box. A
  // tile that fills its cell has none.
  std::span<const CellPolygon> uncut(unsigned flips) const { return uncut_[flips]; }
  // At least as many as it has.
  std::size_t polygons() const { return polygons_; }

 private:
  std::array<std::vector<Part>, 8> parts_;
  std::array<std::vector<CellPolygon>, 8> uncut_;
  std::size_t polygons_ = 8;
  bool solid_ = false;
};

}  // namespace gmr
