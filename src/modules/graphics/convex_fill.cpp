#include "modules/graphics/convex_fill.hpp"

#include <algorithm>

#include "modules/graphics/scanline_fill.hpp"

namespace gmr {
namespace {

// What an outline's corners and size say of it.
struct Measure {
  explicit Measure(std::span<const Vec2> outline) {
    Vec2 before = (outline.front() - outline.back()).normalized();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
      const double length = side.length();
      area += (outline[i] - outline[0]).cross(side) / 2;
      perimeter += length;
      centre += outline[i] / static_cast<double>(outline.size());
      sharpest = length > 0 ? std::min(sharpest, before.dot(side / length)) : -1;
      if (length > 0) before = side / length;
    }
  }

  double area = 0;  // positive if clockwise
  double perimeter = 0;
  double sharpest = 1;  // the cosine of the largest turn
  Vec2 centre;
};

void feather(Graphics& graphics, const Order& order, std::span<const Vec2> outline,
             const Measure& measure, Color middle, Color rim) {
  const std::size_t count = outline.size();
  const auto inwards = [&](std::size_t side) {
    const Vec2 along = (outline[(side + 1) % count] - outline[side]).normalized();
    return measure.area > 0 ? along.perpendicular() : -along.perpendicular();
  };
  Vec2 before = inwards(count - 1);
  // Half a pixel inside both of a corner's sides, and as far outside. Corners are asked in order.
  const auto corner = [&](std::size_t i) {
    const Vec2 after = inwards(i);
    const Vec2 step = (before + after) * (0.5 / std::max(0.01, 1 + before.dot(after)));
    before = after;
    return std::array{plain_vertex(outline[i] + step, rim.premultiplied()),
                      plain_vertex(outline[i] - step, transparent)};
  };
  const Vertex centre = plain_vertex(measure.centre, middle.premultiplied());
  const auto first = corner(0);
  auto from = first;
  for (std::size_t i = 1; i <= count; ++i) {
    const auto to = i == count ? first : corner(i);
    graphics.list().add(order, {}, {from[0], from[1], to[1], to[0]});
    graphics.list().add(order, {}, {centre, from[0], to[0], to[0]});
    from = to;
  }
}

}  // namespace

Rect bounds_of(std::span<const Vec2> points) {
  Vec2 low = points.front();
  Vec2 high = low;
  for (const Vec2 p : points) {
    if (!p.finite()) return {-2, -2, 0, 0};
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

void fill_convex(Graphics& graphics, const Order& order, std::span<const Vec2> outline,
                 Color color) {
  if (!graphics.visible(bounds_of(outline))) return;
  for (std::size_t i = 1; i + 1 < outline.size(); i += 2) {
    graphics.add_quad(
        order, {},
        {outline[0], outline[i], outline[i + 1], outline[std::min(i + 2, outline.size() - 1)]}, {},
        color.premultiplied());
  }
}

void fill_convex_smoothly(Graphics& graphics, const Order& order, std::span<const Vec2> outline,
                          Color middle, Color rim) {
  if (!graphics.visible(bounds_of(outline))) return;
  const Measure measure(outline);
  // The strip would turn a thin shape inside out, and make a spike of a corner under 30 degrees.
  if (2 * std::abs(measure.area) > measure.perimeter && measure.sharpest > -0.87) {
    return feather(graphics, order, outline, measure, middle, rim);
  }
  ScanlineFill fill(graphics, ScanlineFill::Rule::any);
  fill.add(outline);
  fill.draw(order, middle);
}

void fill_parallelogram_smoothly(Graphics& graphics, const Order& order, Affine square,
                                 Color color) {
  const double area = std::abs(square.determinant());
  if (!std::isnormal(area)) return;
  const Vec2 centre = square.point({0.5, 0.5});
  const double wide = std::min(1.0, area / square.y.length());
  const double high = std::min(1.0, area / square.x.length());
  const Vec2 x = square.x / (2 * wide);
  const Vec2 y = square.y / (2 * high);
  const std::array outline{centre - x - y, centre + x - y, centre + x + y, centre - x + y};
  if (!graphics.visible(bounds_of(outline))) return;
  const Color faint = color.faded(wide * high);
  feather(graphics, order, outline, Measure(outline), faint, faint);
}

}  // namespace gmr
