#pragma once

#include <array>
#include <vector>

#include "modules/tilemap/cell.hpp"

namespace gmr {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

// The pattern of a map's cells, in Tiled's terms.
struct Lattice {
  Orientation orientation = Orientation::orthogonal;
  // In a staggered or hexagonal map every other row is shifted, or else every other column.
  bool stagger_columns = false;
  bool stagger_even = false;
  int side = 0;  // pixels in the sides of a hexagon that run along the stagger axis
};

// Where cells lie, in a map's pixels, and which of them are neighbours.
//
// A step to a neighbour is numbered as on a square grid: 0 to 3 cross the sides towards +x, +y, -x
// and -y, and 4 + n crosses the corner between the sides n and n + 1. A staggered map's diamonds
// are numbered as an isometric map's. A hexagon has two more sides, in place of its corners.
class CellLayout {
 public:
  CellLayout() = default;
  CellLayout(const Lattice& lattice, int tile_width, int tile_height, Vec2 offset);

  Orientation orientation() const { return lattice_.orientation; }
  bool orthogonal() const { return orientation() == Orientation::orthogonal; }
  bool hexagonal() const { return orientation() == Orientation::hexagonal; }
  bool staggers() const { return hexagonal() || orientation() == Orientation::staggered; }
  bool staggers_columns() const { return staggers() && lattice_.stagger_columns; }
  // Whether the cell's row or column is one of those that are shifted.
  bool shifted(CellPosition cell) const {
    return staggers() &&
           ((lattice_.stagger_columns ? cell.x : cell.y) % 2 != 0) != lattice_.stagger_even;
  }

  // Of the upright box around a cell.
  Vec2 box_size() const { return size_; }
  Vec2 corner(CellPosition cell) const;
  Vec2 center(CellPosition cell) const { return corner(cell) + size_ / 2; }
  // Around all the cells of a map.
  Rect bounds(int columns, int rows) const;
  // A point that is very far away gives a cell that is outside every map.
  CellPosition cell_at(Vec2 pixel) const;
  // A cell's shape in the unit square of its box, clockwise.
  std::vector<Vec2> outline() const;
  // Takes the square from (x, y) to (x + 1, y + 1) to that cell. In a map that staggers, it only
  // comes near.
  const Affine& cells_to_pixels() const { return to_pixels_; }

  // A bit for each step that crosses a side, and for each that crosses a corner.
  unsigned side_steps() const;
  unsigned corner_steps() const { return hexagonal() ? 0 : 0xF0; }
  static unsigned opposite(unsigned step) { return step ^ 2U; }
  CellPosition neighbor(CellPosition cell, unsigned step) const {
    const CellPosition by = steps_[shifted(cell) ? 1 : 0][step];
    return {cell.x + by.x, cell.y + by.y};
  }
  // How far apart two cells are along the two axes of steps. For hexagons, x is the number of
  // steps, and y is 0.
  Vec2 steps_between(CellPosition a, CellPosition b) const;

 private:
  Lattice lattice_;
  Vec2 size_{1, 1};
  Affine to_pixels_;
  std::array<std::array<CellPosition, 8>, 2> steps_{};  // from a cell that is not shifted, and is
};

// A column or a row. One that is far outside every map stays so.
int cell_coordinate(double value);

}  // namespace gmr
