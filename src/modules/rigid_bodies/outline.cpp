#include "modules/rigid_bodies/outline.hpp"

#include <numbers>

namespace gmr::rigid {

using namespace geometry;

namespace {

constexpr int round_corners = 24;

// The matrix that makes a round piece of the unit circle.
Affine round_matrix(const Convex& piece) {
  if (piece.axes != nullptr) return {piece.axes[0], piece.axes[1], piece.points[0]};
  return {{piece.radius, 0}, {0, piece.radius}, piece.points[0]};
}

}  // namespace

void each_piece(const WorldShape& shape, FunctionRef<void(const Convex&)> visit) {
  shape.each_piece({shape.bounds(), {}}, Sweep::whole, [&](const Piece& piece) {
    visit(piece.convex);
    return Sweep::whole;
  });
}

Outline outline_of(const Convex& piece, const Affine& matrix) {
  Outline outline;
  if (piece.round()) {
    const Affine from_circle = matrix * round_matrix(piece);
    for (int i = 0; i < round_corners; ++i) {
      outline.push_back(from_circle.point(Vec2::from_angle(360.0 * i / round_corners)));
    }
  } else {
    for (const Vec2 point : piece.points) outline.push_back(matrix.point(point));
  }
  return outline;
}

Outline clipped(const Outline& outline, Vec2 normal, double distance) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 from = outline[i];
    const Vec2 to = outline[(i + 1) % outline.size()];
    const double start = normal.dot(from) - distance;
    const double end = normal.dot(to) - distance;
    if (start <= 0) kept.push_back(from);
    if ((start < 0 && end > 0) || (start > 0 && end < 0)) {
      const Vec2 crossing = from.lerp(to, start / (start - end));
      // Put back on the line, from which the rounding of a very long side would take it.
      const Vec2 along = normal.perpendicular();
      kept.push_back(normal * distance + along * along.dot(crossing));
    }
  }
  return kept;
}

Outline simplified(const Outline& outline, double tolerance) {
  const auto is_corner = [&](Vec2 before, Vec2 point, Vec2 after) {
    if (point.distance_to(before) <= tolerance) return false;
    const Vec2 chord = after - before;
    const bool turns_back = (point - before).dot(after - point) < 0;
    const double height = (point - before).cross(chord);
    return height > tolerance * chord.length() || (turns_back && height > 0);
  };
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 before = kept.empty() ? outline.back() : kept.back();
    const Vec2 after = i + 1 < outline.size() ? outline[i + 1] : kept.empty() ? before : kept[0];
    if (is_corner(before, outline[i], after)) kept.push_back(outline[i]);
  }
  if (kept.size() > 1 && kept.back().distance_to(kept.front()) <= tolerance) kept.pop_back();
  return kept;
}

Outline inset(const Outline& outline, double distance) {
  Outline inner = outline;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 normal =
        (outline[i] - outline[(i + 1) % outline.size()]).perpendicular().normalized();
    inner = clipped(inner, normal, normal.dot(outline[i]) - distance);
  }
  return inner;
}

void MassSum::add(const Convex& piece) {
  if (piece.round()) {
    const Affine round = round_matrix(piece);
    const double area = std::numbers::pi * round.determinant();
    area_ += area;
    moment_ += round.origin * area;
    second_moment_ += area * ((round.x.length_squared() + round.y.length_squared()) / 4 +
                              round.origin.length_squared());
    return;
  }
  const Vec2 a = piece.points[0];
  for (std::size_t i = 2; i < piece.points.size(); ++i) {
    const Vec2 b = piece.points[i - 1];
    const Vec2 c = piece.points[i];
    const double area = (b - a).cross(c - a) / 2;
    area_ += area;
    moment_ += (a + b + c) * (area / 3);
    second_moment_ += area / 6 * (a.dot(a + b + c) + b.dot(b + c) + c.dot(c));
  }
}

}  // namespace gmr::rigid
