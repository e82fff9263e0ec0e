#include "modules/tilemap/cell_layout.hpp"

#include <algorithm>

namespace gmr {
namespace {

constexpr std::array<CellPosition, 8> square_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Vec2 vec(CellPosition cell) { return {1.0 * cell.x, 1.0 * cell.y}; }
Vec2 swapped_if(bool swap, Vec2 v) { return swap ? Vec2{v.y, v.x} : v; }

}  // namespace

int cell_coordinate(double value) {
  return value > -1e9 ? static_cast<int>(std::min(std::floor(value), 1e9)) : -1'000'000'000;
}

CellLayout::CellLayout(const Lattice& lattice, int tile_width, int tile_height, Vec2 offset)
    : lattice_(lattice),
      size_(vec({tile_width, tile_height})),
      to_pixels_{{size_.x, 0}, {0, size_.y}, offset},
      steps_{square_steps, square_steps} {
  if (orientation() == Orientation::isometric) {
    to_pixels_ = {size_ / 2, Vec2{-size_.x, size_.y} / 2, offset + Vec2{size_.x / 2, 0}};
  }
  if (!staggers()) return;

  // Tiled rounds these cells down to even sizes.
  size_ = vec({std::max(2, tile_width & ~1), std::max(2, tile_height & ~1)});
  const bool columns = lattice.stagger_columns;
  const int length = static_cast<int>(columns ? size_.x : size_.y);
  lattice_.side = hexagonal() ? std::clamp(lattice.side, 0, length) : 0;
  const int pitch = (length - lattice_.side) / 2 + lattice_.side;
  (columns ? to_pixels_.x.x : to_pixels_.y.y) = pitch;
  (columns ? to_pixels_.y.y : to_pixels_.x.x) = columns ? size_.y : size_.x;
  for (std::size_t shift = 0; shift < 2; ++shift) {
    for (std::size_t step = 0; step < 8; ++step) {
      const auto [u, v] = square_steps[step];
      CellPosition by{u - v, u + v};
      int& halves = columns ? by.y : by.x;
      halves = (halves + static_cast<int>(shift) + 2) / 2 - 1;
      steps_[shift][step] = by;
    }
  }
}

Vec2 CellLayout::corner(CellPosition cell) const {
  const Vec2 point = to_pixels_.point(vec(cell));
  if (orientation() == Orientation::isometric) return {point.x - size_.x / 2, point.y};
  if (!shifted(cell)) return point;
  return point + (lattice_.stagger_columns ? Vec2{0, size_.y / 2} : Vec2{size_.x / 2, 0});
}

Rect CellLayout::bounds(int columns, int rows) const {
  Rect all = to_pixels_.bounds({0, 0, 1.0 * columns, 1.0 * rows});
  if (!staggers()) return all;
  const bool across = lattice_.stagger_columns;
  const bool any_shifted = (across ? columns : rows) > 1 || lattice_.stagger_even;
  const Vec2 shift = any_shifted ? size_ / 2 : Vec2{};
  all.w += across ? size_.x - to_pixels_.x.x : shift.x;
  all.h += across ? shift.y : size_.y - to_pixels_.y.y;
  return all;
}

CellPosition CellLayout::cell_at(Vec2 pixel) const {
  const Vec2 from = pixel - to_pixels_.origin;
  if (!staggers()) {
    const Vec2 at{from.x / size_.x, from.y / size_.y};
    if (orthogonal()) return {cell_coordinate(at.x), cell_coordinate(at.y)};
    return {cell_coordinate(at.y + at.x), cell_coordinate(at.y - at.x)};
  }
  // Worked as if rows were staggered. Only the pointed top of a row overlaps the row before it.
  const bool swap = lattice_.stagger_columns;
  const Vec2 at = swapped_if(swap, from);
  const Vec2 size = swapped_if(swap, size_);
  const double pitch = swap ? to_pixels_.x.x : to_pixels_.y.y;
  const auto along = [&](int row) { return at.x / size.x - (shifted({row, row}) ? 0.5 : 0); };
  int row = cell_coordinate(at.y / pitch);
  const double off_center = std::abs(along(row) - std::floor(along(row)) - 0.5) * 2;
  if (at.y - row * pitch < off_center * (size.y - pitch)) --row;
  const int column = cell_coordinate(along(row));
  return swap ? CellPosition{row, column} : CellPosition{column, row};
}

std::vector<Vec2> CellLayout::outline() const {
  if (orthogonal()) return {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const bool swap = lattice_.stagger_columns;
  const double end = swap ? to_pixels_.x.x / size_.x : to_pixels_.y.y / size_.y;
  if (!hexagonal() || end <= 0.5) return {{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};
  if (end >= 1) return {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const double start = 1 - end;
  if (swap) return {{start, 0}, {end, 0}, {1, 0.5}, {end, 1}, {start, 1}, {0, 0.5}};
  return {{0.5, 0}, {1, start}, {1, end}, {0.5, 1}, {0, end}, {0, start}};
}

unsigned CellLayout::side_steps() const {
  if (!hexagonal()) return 0x0F;
  return lattice_.stagger_columns ? 0x5F : 0xAF;
}

Vec2 CellLayout::steps_between(CellPosition a, CellPosition b) const {
  Vec2 apart = vec(b) - vec(a);
  if (!staggers()) return {std::abs(apart.x), std::abs(apart.y)};
  apart = swapped_if(lattice_.stagger_columns, apart);
  const double halves = std::abs(2 * apart.x + (shifted(b) ? 1 : 0) - (shifted(a) ? 1 : 0));
  const double rows = std::abs(apart.y);
  if (hexagonal()) return {rows + std::max(0.0, (halves - rows) / 2), 0};
  return {(halves + rows) / 2, std::abs(halves - rows) / 2};
}

}  // namespace gmr
