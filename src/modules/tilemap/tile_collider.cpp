#include "modules/tilemap/tile_collider.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/convex_parts.hpp"

namespace gmr {
namespace {

using Kind = CellCollision::Kind;
using Points = std::vector<Vec2>;

// In cells.
constexpr double tiny = 1e-9;

double turn(Vec2 a, Vec2 b, Vec2 c) { return (b - a).cross(c - b); }

// Positive for points that run clockwise.
double area_of(const Points& points) {
  double twice = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    twice += points[i].cross(points[(i + 1) % points.size()]);
  }
  return twice / 2;
}

// Drops repeated points, and those in the middle of a straight side.
Points tidied(Points points) {
  for (std::size_t i = 0; i < points.size() && points.size() >= 3;) {
    const std::size_t n = points.size();
    if (std::abs(turn(points[(i + n - 1) % n], points[i], points[(i + 1) % n])) > tiny) {
      ++i;
    } else {
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    }
  }
  return points;
}

// Keeps the part of a convex polygon whose `axis` is on the `side` of `line`.
Points clipped(const Points& points, double Vec2::*axis, double line, double side) {
  Points kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    const double from = (a.*axis - line) * side;
    const double to = (b.*axis - line) * side;
    if (from >= 0) kept.push_back(a);
    if (from * to >= 0) continue;
    kept.push_back(a.lerp(b, from / (from - to)));
    kept.back().*axis = line;
  }
  return kept;
}

// The part of a convex polygon that is in one cell, from that cell's corner, running clockwise.
Points within_cell(Points points, CellPosition cell) {
  for (Vec2& point : points) point -= Vec2{1.0 * cell.x, 1.0 * cell.y};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    points = clipped(clipped(points, axis, 0, 1), axis, 1, -1);
  }
  points = tidied(std::move(points));
  if (area_of(points) < 0) std::reverse(points.begin(), points.end());
  return points;
}

void add_to_cell(std::vector<TileCollider::Part>& parts, CellPosition step, CellPolygon polygon) {
  const double area = area_of(polygon.points);
  if (area < tiny) return;
  auto part = std::find_if(parts.begin(), parts.end(), [&](auto& it) { return it.step == step; });
  if (part == parts.end()) part = parts.insert(part, {step, Kind::polygons, {}});
  if (part->kind == Kind::solid) return;
  const bool whole = area > 1 - tiny;
  if (whole && !polygon.one_way) {
    part->kind = Kind::solid;
  } else {
    part->kind = whole && part->polygons.empty() ? Kind::one_way : Kind::polygons;
  }
  part->polygons.push_back(std::move(polygon));
}

// Returns how many cells it tried.
int add_piece(std::vector<TileCollider::Part>& parts, const Points& piece, bool one_way) {
  Vec2 low = piece.front();
  Vec2 high = low;
  for (const Vec2 point : piece) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  constexpr int reach = TileCollider::max_reach;
  if (!(std::min(low.x, low.y) >= -reach && std::max(high.x, high.y) <= reach + 1)) {
    fail(Fault::argument, "a tile's shape reaches past the limit of ", reach, " cells");
  }
  const CellRange cells = CellRange{-reach, -reach, reach + 1, reach + 1}.overlapping(
      {low.x, low.y, high.x - low.x, high.y - low.y});
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) {
      add_to_cell(parts, {x, y}, {within_cell(piece, {x, y}), one_way});
    }
  }
  return (cells.right - cells.left) * (cells.bottom - cells.top);
}

std::vector<Points> convex_pieces(const Points& outline) {
  if (outline.size() > TileCollider::max_points) {
    fail(Fault::argument, "a tile's shape has more points than the limit of ",
         TileCollider::max_points);
  }
  std::vector<Points> pieces;
  for (const geometry::ConvexPart& part : geometry::convex_parts(outline)) {
    Points& piece = pieces.emplace_back();
    for (const std::uint32_t index : part) piece.push_back(outline[index]);
  }
  return pieces;
}

}  // namespace

Affine TileFrame::placement(unsigned flips, double cell_height) const {
  const Vec2 turned = (flips & Cell::flip_diagonal) != 0 ? Vec2{size.y, size.x} : size;
  return Affine::placing(offset + Vec2{0, cell_height - turned.y}, {1, 0}, turned) *
         flip_matrix(flips);
}

TileCollider::TileCollider(bool one_way) : solid_(!one_way) {
  for (std::vector<Part>& parts : parts_) {
    add_to_cell(parts, {}, {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, one_way});
  }
}

TileCollider::TileCollider(std::span<const TileOutline> outlines, const TileFrame& frame,
                           Vec2 cell_size) {
  for (const TileOutline& outline : outlines) {
    solid_ |= !outline.one_way;
    for (const Points& piece : convex_pieces(outline.points)) {
      for (unsigned flips = 0; flips < parts_.size(); ++flips) {
        const Affine to_pixels = frame.placement(flips, cell_size.y);
        Points placed;
        for (const Vec2 point : piece) {
          const Vec2 pixel = to_pixels.point(point);
          placed.push_back({pixel.x / cell_size.x, pixel.y / cell_size.y});
        }
        polygons_ += static_cast<std::size_t>(add_piece(parts_[flips], placed, outline.one_way));
        if (area_of(placed) < 0) std::reverse(placed.begin(), placed.end());
        uncut_[flips].push_back({std::move(placed), outline.one_way});
        if (polygons_ > max_polygons) {
          fail(Fault::argument, "a tile's shape is past the limit of ", max_polygons, " pieces");
        }
      }
    }
  }
}

}  // namespace gmr
