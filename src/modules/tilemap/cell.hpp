#pragma once

#include <cstdint>

#include "base/math/affine.hpp"

namespace gmr {

// A tile's index with one of its eight orientations, or nothing.
class Cell {
 public:
  // The diagonal flip swaps x and y, and comes before the other two.
  static constexpr unsigned flip_x = 4;
  static constexpr unsigned flip_y = 2;
  static constexpr unsigned flip_diagonal = 1;
  static constexpr int max_index = (1 << 28) - 2;

  constexpr Cell() = default;
  // `index` is from -1, which is empty, to max_index.
  constexpr explicit Cell(int index, unsigned flips = 0)
      : bits_(index < 0 ? 0 : static_cast<std::uint32_t>(index + 1) << 3U | flips) {}
  // The same, but throws for an index outside that range.
  static Cell checked(std::int64_t index, unsigned flips = 0);

  friend constexpr bool operator==(Cell, Cell) = default;
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int index() const { return static_cast<int>((bits_ & ~third_turn) >> 3U) - 1; }
  constexpr unsigned flips() const { return bits_ & 7U; }

  // In a hexagonal map a tile turns in sixths, after its other flips. The diagonal flip stands for
  // one sixth, and this adds two.
  constexpr Cell turned_a_third() const {
    Cell turned = *this;
    if (!empty()) turned.bits_ |= third_turn;
    return turned;
  }
  constexpr unsigned sixths() const { return (bits_ & flip_diagonal) + (bits_ >> 31U) * 2; }

 private:
  static constexpr std::uint32_t third_turn = 1U << 31U;

  std::uint32_t bits_ = 0;
};

// Where the flips take each point of the unit square.
constexpr Affine flip_matrix(unsigned flips) {
  Affine matrix;
  if ((flips & Cell::flip_diagonal) != 0) matrix = {{0, 1}, {1, 0}, {}};
  if ((flips & Cell::flip_x) != 0) matrix = Affine{{-1, 0}, {0, 1}, {1, 0}} * matrix;
  if ((flips & Cell::flip_y) != 0) matrix = Affine{{1, 0}, {0, -1}, {0, 1}} * matrix;
  return matrix;
}

// A column and a row.
struct CellPosition {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(CellPosition, CellPosition) = default;
};

// Columns from `left` and rows from `top`, up to but not including `right` and `bottom`.
struct CellRange {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  constexpr bool empty() const { return left >= right || top >= bottom; }
  CellRange within(const CellRange& other) const;
  // The cells of this range that a rect in cell units overlaps.
  CellRange overlapping(const Rect& rect) const;
};

inline constexpr std::int64_t max_tilemap_cells = std::int64_t{4096} * 4096;
inline constexpr int max_tile_side = 16384;

// Each throws unless the size is positive and within its limit.
void check_map_size(std::int64_t columns, std::int64_t rows);
void check_tile_size(std::int64_t width, std::int64_t height);

}  // namespace gmr
