#pragma once

#include <span>

#include "modules/graphics/graphics.hpp"

// Convex shapes in target pixels. A smooth edge is a strip, one pixel wide, that fades to nothing.
namespace gmr {

// The box around some points. It is out of view if any of them is not finite.
Rect bounds_of(std::span<const Vec2> points);

// The point must be near enough to the view for a float, and `color` is premultiplied.
inline Vertex plain_vertex(Vec2 point, Color color) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), 0, 0, color};
}

// With hard edges.
void fill_convex(Graphics& graphics, const Order& order, std::span<const Vec2> outline,
                 Color color);
// With smooth edges. The colour runs from `middle` to `rim`.
void fill_convex_smoothly(Graphics& graphics, const Order& order, std::span<const Vec2> outline,
                          Color middle, Color rim);
// The same for the image of a unit square. One that is thinner than a pixel is drawn fainter.
void fill_parallelogram_smoothly(Graphics& graphics, const Order& order, Affine square,
                                 Color color);

}  // namespace gmr
