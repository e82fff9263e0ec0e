#pragma once

#include <span>

#include "modules/graphics/graphics.hpp"

// Shapes of plain colour, in a placement's space. An outline is a hairline at any zoom.
namespace gmr::shapes {

void rect(Graphics& graphics, const Placement& at, const Rect& rect, Color color);
// The line lies inside the rect.
void rect_outline(Graphics& graphics, const Placement& at, const Rect& rect, Color color);

// Centred on the placement's origin.
void circle(Graphics& graphics, const Placement& at, double radius, Color inner, Color outer);
void circle_outline(Graphics& graphics, const Placement& at, double radius, Color color);

void hairline(Graphics& graphics, const Placement& at, Vec2 from, Vec2 to, Color color);
void line(Graphics& graphics, const Placement& at, Vec2 from, Vec2 to, double thickness,
          Color color);

// Concave ones too, wound either way. One that crosses itself is filled by the even-odd rule.
void polygon(Graphics& graphics, const Placement& at, std::span<const Vec2> points, Color color);
void polygon_outline(Graphics& graphics, const Placement& at, std::span<const Vec2> points,
                     Color color);

}  // namespace gmr::shapes
