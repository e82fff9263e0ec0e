#include "modules/ui/brush.hpp"

#include <algorithm>

namespace gmr::ui {
namespace {

constexpr int most_segments = 24;

// The unit vectors of a quarter turn in `segments` steps, from left to up.
std::span<const Vec2> quarter_turn(int segments) {
  static const auto turns = [] {
    std::array<std::vector<Vec2>, most_segments + 1> all;
    for (int count = 1; count <= most_segments; ++count) {
      for (int i = 0; i <= count; ++i) {
        all[static_cast<std::size_t>(count)].push_back(Vec2::from_angle(180 + 90.0 * i / count));
      }
    }
    return all;
  }();
  return turns[static_cast<std::size_t>(segments)];
}

// Enough to stay within a sixth of a pixel of the true arc.
int segments_for(double radius) {
  return static_cast<int>(std::clamp<double>(std::ceil(std::sqrt(radius) * 1.4), 1, most_segments));
}

Vertex vertex(Vec2 point, Color color) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), 0, 0, color};
}

}  // namespace

Placement Brush::at(Vec2 point) const {
  Placement placement = origin_ * Affine::translation(point + offset);
  Vec2& corner = placement.to_pixels.origin;
  corner = {std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)};
  return placement;
}

Rect Brush::to_pixels(const Rect& rect) const {
  const Vec2 low = at(rect.position()).to_pixels.origin;
  const Vec2 high = at(rect.position() + rect.size()).to_pixels.origin;
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Rect Brush::on_grid(const Rect& rect) const {
  const Rect pixels = to_pixels(rect);
  const Vec2 corner = (pixels.position() - origin_.to_pixels.origin) * pixel();
  return {corner.x, corner.y, pixels.w * pixel(), pixels.h * pixel()};
}

Brush::Shape Brush::shape_of(const Rect& rect, double radius) const {
  const Rect pixels = to_pixels(rect);
  radius = std::min({radius / pixel(), pixels.w / 2, pixels.h / 2});
  return {pixels, radius, segments_for(radius)};
}

void Brush::trace_contour(const Shape& shape, double spread, Contour& contour) {
  spread = std::max(spread, -std::min(shape.rect.w, shape.rect.h) / 2);
  const double radius = shape.radius > 0 ? std::max(0.0, shape.radius + spread) : 0;
  const Rect centers = inset(shape.rect, radius - spread);
  const auto turn = quarter_turn(shape.segments);
  contour.clear();
  for (const Vec2 v : turn) contour.push_back(centers.position() + v * radius);
  for (const Vec2 v : turn) {
    contour.push_back(Vec2{centers.right(), centers.y} + v.perpendicular() * radius);
  }
  for (const Vec2 v : turn) contour.push_back(centers.position() + centers.size() - v * radius);
  for (const Vec2 v : turn) {
    contour.push_back(Vec2{centers.x, centers.bottom()} - v.perpendicular() * radius);
  }
}

void Brush::fill_inside(const Contour& contour, Color color) {
  for (std::size_t low = 0, high = contour.size() - 1; low + 1 < high; ++low, --high) {
    graphics_.list().add(origin_.order, {},
                         {vertex(contour[low], color), vertex(contour[low + 1], color),
                          vertex(contour[high - 1], color), vertex(contour[high], color)});
  }
}

void Brush::fill_between(const Contour& inner, Color inner_color, const Contour& outer,
                         Color outer_color) {
  for (std::size_t i = 0, before = inner.size() - 1; i < inner.size(); before = i++) {
    graphics_.list().add(origin_.order, {},
                         {vertex(inner[before], inner_color), vertex(outer[before], outer_color),
                          vertex(outer[i], outer_color), vertex(inner[i], inner_color)});
  }
}

void Brush::soft_box(const Shape& shape, double feather, Color color) {
  if (color.a == 0 || shape.rect.w <= 0 || shape.rect.h <= 0) return;
  const Color paint = faded(color).premultiplied();
  trace_contour(shape, -feather / 2, inner_);
  fill_inside(inner_, paint);
  if (feather == 0) return;
  trace_contour(shape, feather / 2, outer_);
  fill_between(inner_, paint, outer_, transparent);
}

void Brush::box(const Rect& rect, double radius, Color color) {
  const Shape shape = shape_of(rect, radius);
  soft_box(shape, shape.radius > 0 ? 1 : 0, color);
}

void Brush::shadow(const Rect& rect, double radius, double blur, Color color) {
  soft_box(shape_of(rect, std::max(radius, blur / 2)), blur / pixel(), color);
}

void Brush::outline(const Rect& rect, double radius, double thickness, Color color) {
  const Shape shape = shape_of(rect, radius);
  if (color.a == 0 || shape.rect.w <= 0 || shape.rect.h <= 0) return;
  const Color paint = faded(color).premultiplied();
  const double width = std::max(1.0, std::round(thickness / pixel()));
  trace_contour(shape, 0.5, outer_);
  trace_contour(shape, -0.5, inner_);
  fill_between(inner_, paint, outer_, transparent);
  trace_contour(shape, 0.5 - width, outer_);
  if (width > 1) fill_between(outer_, paint, inner_, paint);
  trace_contour(shape, -0.5 - width, inner_);
  fill_between(inner_, transparent, outer_, paint);
}

void Brush::fill(const Rect& rect, double radius, const Fill& with) {
  if (with.texture == nullptr) return box(rect, radius, with.color);
  draw_nine_slice(graphics_, *with.texture, with.source.value_or(with.texture->whole()),
                  with.border, with.scale, at(rect.position()), to_pixels(rect).size() * pixel(),
                  faded(with.color));
}

void Brush::arrow(Vec2 center, double size, Vec2 direction, Color color) {
  // It has a right angle at its tip. Moving its sides out by d moves its corners by these times d.
  constexpr double root_two = 1.4142135623730951;
  const Vec2 side = direction.perpendicular();
  const double half = std::max(2.0, std::round(size / pixel() / 2));
  const Vec2 base = at(center - direction * (half * pixel() / 2)).to_pixels.origin;
  const auto trace = [&](double spread, Contour& contour) {
    const Vec2 back = base - direction * spread;
    const Vec2 wing = side * (half + (1 + root_two) * spread);
    contour = {back - wing, base + direction * (half + root_two * spread), back + wing};
  };
  const Color paint = faded(color).premultiplied();
  trace(-0.5, inner_);
  trace(0.5, outer_);
  fill_inside(inner_, paint);
  fill_between(inner_, paint, outer_, transparent);
}

void Brush::image(const Texture& texture, const Rect& source, const Rect& rect, Color tint) {
  const Rect pixels = to_pixels(rect);
  if (pixels.w <= 0 || pixels.h <= 0) return;
  graphics_.draw(texture, source, {{}, origin_.order}, pixels, faded(tint));
}

}  // namespace gmr::ui
