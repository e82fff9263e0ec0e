#include "geometry/tile_pieces.hpp"

namespace gmr::geometry {
namespace {

constexpr std::array<Vec2, 4> whole_cell{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

// The cells from 0 up to `count` that a span of cell units touches, in the order of `way`.
struct Lane {
  Lane(double low, double high, int count, double way) {
    const auto cell = [&](double v) {
      return v > 0 ? static_cast<int>(std::min(v, 1.0 * count)) : 0;
    };
    const int from = cell(low);
    const int to = std::max(from, cell(high + 1));
    first = way < 0 ? to - 1 : from;
    end = way < 0 ? from - 1 : to;
    step = way < 0 ? -1 : 1;
  }

  int first;
  int end;
  int step;
};

class TileWalk {
 public:
  TileWalk(const CollisionGrid& map, const Affine& matrix, double reach,
           const WorldShape::Visit& visit)
      : map_(map),
        overhang_(map.overhang()),
        matrix_(matrix),
        flat_(flattens(matrix)),
        reach_(reach),
        visit_(visit) {}

  double run(const Sweep& sweep) {
    const auto inverse = flat_ ? std::nullopt : matrix_.inverse();
    if (inverse) {
      Box box = sweep.box.mapped(*inverse).grown(1e-9);
      if (overhang_) {
        box = {box.low + Vec2{1 - overhang_->right(), 1 - overhang_->bottom()},
               box.high - overhang_->position()};
      }
      walk({box, inverse->vector(sweep.travel)});
    } else if (matrix_.point({1, 1}).finite()) {
      halve(sweep, {0, 0, map_.columns(), map_.rows()});
    }
    return reach_;
  }

 private:
  // The sweep is in cell units.
  void walk(const Sweep& sweep) {
    const auto& [box, travel] = sweep;
    const Box all = box.stretched(travel * reach_);
    const Lane rows(all.low.y, all.high.y, map_.rows(), travel.y);
    for (int y = rows.first; y != rows.end; y += rows.step) {
      // The shares of the travel between which the box is in this row.
      double from = 0;
      double to = reach_;
      if (travel.y != 0) {
        const double one = (y - box.high.y) / travel.y;
        const double other = (y + 1 - box.low.y) / travel.y;
        from = std::max(from, std::min(one, other));
        to = std::min(to, std::max(one, other));
        if (from > reach_) return;
      }
      const Box row = box.moved(travel * from).joined(box.moved(travel * to));
      const Lane columns(row.low.x, row.high.x, map_.columns(), travel.x);
      for (int x = columns.first; x != columns.end; x += columns.step) {
        const double ahead = travel.x < 0 ? box.low.x - (x + 1) : x - box.high.x;
        if (ahead > std::abs(travel.x) * reach_) break;
        visit_cell(x, y);
        if (reach_ < 0) return;
      }
    }
  }

  // A flat map has no way back from the world, so its halves are tried in turn.
  void halve(const Sweep& sweep, const std::array<int, 4>& cells) {
    const auto [left, top, right, bottom] = cells;
    const Rect cell = overhang_.value_or(Rect{0, 0, 1, 1});
    const Box box =
        Box{{left + cell.x, top + cell.y}, {right - 1 + cell.right(), bottom - 1 + cell.bottom()}}
            .mapped(matrix_);
    // Of a map that is one point, one piece stands for all.
    const bool seen = visited_ && matrix_.x == Vec2{} && matrix_.y == Vec2{};
    if (reach_ < 0 || seen || !sweep.touches(box, reach_)) return;
    if (right - left > bottom - top) {
      halve(sweep, {left, top, (left + right) / 2, bottom});
      halve(sweep, {(left + right) / 2, top, right, bottom});
    } else if (bottom - top > 1) {
      halve(sweep, {left, top, right, (top + bottom) / 2});
      halve(sweep, {left, (top + bottom) / 2, right, bottom});
    } else {
      visit_cell(left, top);
    }
  }

  void visit_cell(int x, int y) {
    using Kind = CellCollision::Kind;
    const CellCollision cell = map_.collision(x, y);
    if (cell.kind == Kind::none) return;
    const Vec2 corner{1.0 * x, 1.0 * y};
    next_id_ = (static_cast<std::uint64_t>(y) * map_.columns() + x) << 20;
    if (overhang_) placement_ = map_.placement(x, y);
    if (cell.kind != Kind::polygons) return visit(whole_cell, corner, cell.kind == Kind::one_way);
    for (const CellPolygon& polygon : cell.polygons) {
      if (reach_ >= 0) visit(polygon.points, corner, polygon.one_way);
    }
  }

  void visit(std::span<const Vec2> outline, Vec2 corner, bool one_way) {
    if (outline.size() > few_.size()) many_.resize(outline.size());
    const std::span<Vec2> points(outline.size() > few_.size() ? many_.data() : few_.data(),
                                 outline.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = corner + (overhang_ ? placement_.point(outline[i]) : outline[i]);
    }
    const auto placed = place_points(points, matrix_, flat_);
    visited_ = true;
    reach_ = visit_({{placed}, Box::around(placed), one_way, next_id_++});
  }

  const CollisionGrid& map_;
  std::optional<Rect> overhang_;
  Affine placement_;  // of the cell that is being visited
  const Affine& matrix_;
  std::uint64_t next_id_ = 0;
  bool flat_;
  bool visited_ = false;
  double reach_;
  const WorldShape::Visit& visit_;
  std::array<Vec2, 24> few_;
  std::vector<Vec2> many_;
};

}  // namespace

double each_tile_piece(const CollisionGrid& map, const Affine& cells_to_world, const Sweep& sweep,
                       double reach, WorldShape::Visit visit) {
  return TileWalk(map, cells_to_world, reach, visit).run(sweep);
}

}  // namespace gmr::geometry
