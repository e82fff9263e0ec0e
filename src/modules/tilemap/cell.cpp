#include "modules/tilemap/cell.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

// NaN counts as `low`.
int clamped(double value, int low, int high) {
  if (value >= high) return high;
  return value > low ? static_cast<int>(value) : low;
}

}  // namespace

Cell Cell::checked(std::int64_t index, unsigned flips) {
  if (index < -1) fail(Fault::argument, "a tile index is 0 or more, or -1 for none, not ", index);
  if (index > max_index) {
    fail(Fault::range, "the tile index ", index, " is over the limit of ", max_index);
  }
  return Cell(static_cast<int>(index), flips);
}

CellRange CellRange::within(const CellRange& other) const {
  return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
          std::min(bottom, other.bottom)};
}

CellRange CellRange::overlapping(const Rect& rect) const {
  return {clamped(std::floor(rect.x), left, right), clamped(std::floor(rect.y), top, bottom),
          clamped(std::ceil(rect.right()), left, right),
          clamped(std::ceil(rect.bottom()), top, bottom)};
}

void check_map_size(std::int64_t columns, std::int64_t rows) {
  if (columns < 1 || rows < 1) {
    fail(Fault::argument, "columns and rows must be positive, not ", columns, " by ", rows);
  }
  if (columns > max_tilemap_cells / rows) {
    fail(Fault::argument, "a tilemap of ", columns, " by ", rows, " is over the limit of ",
         max_tilemap_cells, " cells");
  }
}

void check_tile_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    fail(Fault::argument, "the tile size must be positive, not ", width, " by ", height);
  }
  if (std::max(width, height) > max_tile_side) {
    fail(Fault::argument, "a tile of ", width, " by ", height, " is over the limit of ",
         max_tile_side, " pixels a side");
  }
}

}  // namespace gmr
