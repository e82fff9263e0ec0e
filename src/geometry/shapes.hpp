#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/convex_parts.hpp"

// The shapes that a game names. All are immutable values.

namespace gmr::geometry {

struct Circle {
  Vec2 center;
  double radius = 0;

  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

// The image of the unit circle.
struct Ellipse {
  Affine matrix;

  friend constexpr bool operator==(const Ellipse&, const Ellipse&) = default;
  // The longer comes first.
  Vec2 radii() const;
  // The unit vector along the longer radius.
  Vec2 axis() const;
};

struct Segment {
  Vec2 a;
  Vec2 b;

  friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

// Concave or not, and wound either way. Copies share their points.
class Polygon {
 public:
  // Throws, with the reason, unless the points outline a simple polygon.
  explicit Polygon(std::vector<Vec2> points);
  // Clockwise from the top left corner. A side may be zero.
  explicit Polygon(const Rect& rect);

  friend bool operator==(const Polygon& a, const Polygon& b) {
    return a.data_->points == b.data_->points;
  }
  const std::vector<Vec2>& points() const { return data_->points; }
  const std::vector<ConvexPart>& parts() const { return data_->parts; }
  // Its image, which may be flat.
  Polygon mapped(const Affine& matrix) const;

 private:
  struct Data {
    std::vector<Vec2> points;
    std::vector<ConvexPart> parts;
  };
  Polygon() = default;

  std::shared_ptr<const Data> data_;
};

using Shape = std::variant<Rect, Circle, Ellipse, Segment, Polygon>;

// Throws for a negative size.
void check_shape(const Shape& shape);
Box bounds_of(const Shape& shape);
// A Rect becomes a Polygon, and a Circle under an uneven scale an Ellipse.
Shape mapped(const Shape& shape, const Affine& matrix);

}  // namespace gmr::geometry
