#pragma once

#include <optional>
#include <span>

#include "modules/graphics/graphics.hpp"

// Lines with joins, arcs and rounded rects. With no thickness, a line is a hairline. Angles are in
// degrees, clockwise from the x axis.
namespace gmr::shapes {

enum class Join : std::uint8_t { miter, bevel, round };
enum class Cap : std::uint8_t { butt, square, round };

struct StrokeStyle {
  Join join = Join::miter;
  Cap cap = Cap::butt;
  bool closed = false;
};

// No pixel is blended twice, even where the line crosses itself.
void polyline(Graphics& graphics, const Placement& at, std::span<const Vec2> points, Color color,
              std::optional<double> thickness, const StrokeStyle& style);

// Both are centred on the placement's origin. An arc's thickness lies on both sides of the radius.
void arc(Graphics& graphics, const Placement& at, double radius, double from, double to,
         Color color, std::optional<double> thickness);
void pie(Graphics& graphics, const Placement& at, double radius, double from, double to,
         Color color);

// Both start at the placement's origin. The outline lies inside.
void rounded_rect(Graphics& graphics, const Placement& at, double w, double h, double radius,
                  Color color);
void rounded_rect_outline(Graphics& graphics, const Placement& at, double w, double h,
                          double radius, Color color, std::optional<double> thickness);

}  // namespace gmr::shapes
