#pragma once

#include <array>

#include "base/function_ref.hpp"
#include "geometry/collision_grid.hpp"
#include "geometry/convex.hpp"
#include "geometry/shapes.hpp"

namespace gmr::geometry {

// One convex part of a shape. It is good only during the visit that it is given to.
struct Piece {
  Convex convex;
  Box box;
  bool one_way = false;  // a platform tile
  // Tells it from the shape's other pieces, wherever the shape is placed.
  std::uint64_t id = 0;
};

// A shape placed in the world, as the convex pieces that the narrow phase works on. Placing it
// again allocates nothing.
class WorldShape {
 public:
  WorldShape() = default;
  explicit WorldShape(const Shape& shape, const Affine& matrix = {}) { place(shape, matrix); }

  void place(const Shape& shape, const Affine& matrix);
  // The cells are read as they are needed, so the map must outlive this placement.
  void place(const CollisionGrid& map, const Affine& cells_to_world);

  const Box& bounds() const { return bounds_; }
  // Made of one piece.
  bool is_convex() const { return kind_ < Kind::pieces; }
  bool is_concave_polygon() const { return kind_ == Kind::pieces; }
  Convex convex() const {
    if (kind_ == Kind::one_piece) return {many_->points};
    return {{few_.data(), count_}, radius_, kind_ == Kind::ellipse ? &few_[1] : nullptr};
  }

  // Visits at least the pieces that the sweep touches, and returns the last reach.
  using Visit = FunctionRef<double(const Piece&)>;
  double each_piece(const Sweep& sweep, double reach, Visit visit) const;

 private:
  enum class Kind : std::uint8_t { few_points, ellipse, one_piece, pieces, tiles };
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
    Box box;
  };
  struct Many {
    std::vector<Vec2> points;
    std::vector<Run> runs;
    const CollisionGrid* map = nullptr;
    Affine cells_to_world;
  };

  void place_few(std::span<const Vec2> points, const Affine& matrix, bool flat);
  void place_round(const Affine& matrix);
  void place_polygon(const Polygon& polygon, const Affine& matrix);
  Many& many();

  Kind kind_ = Kind::few_points;
  std::uint8_t count_ = 1;
  double radius_ = 0;
  Box bounds_;
  std::array<Vec2, 4> few_{};
  std::unique_ptr<Many> many_;
};

// Maps a convex polygon's points so that they stay clockwise. If `flat`, only its ends are left.
// Returns the points that count.
std::span<const Vec2> place_points(std::span<Vec2> points, const Affine& matrix, bool flat);

}  // namespace gmr::geometry
