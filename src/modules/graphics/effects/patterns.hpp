#pragma once

#include "modules/graphics/graphics.hpp"

// Ways to cover more room with an image than its own size.

namespace gmr {

// The part of `rect` within the bounds of the view. It has no size if there is none.
Rect part_in_view(const Graphics& graphics, const Placement& at, const Rect& rect);

// Fills `rect` with copies of a texture. `at` is in its pixels, and one copy starts at the origin.
void draw_tiled(Graphics& graphics, const Texture& texture, const Placement& at, const Rect& rect,
                Color tint);

enum class Axes : std::uint8_t { x, y, both };
// The same, to the edges of the view.
void draw_endless(Graphics& graphics, const Texture& texture, const Placement& at, Axes axes,
                  Color tint);

// In an image's pixels.
struct Border {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

// Stretches `source` to `size`, but for its border, whose pixels each measure `scale`. A border
// that has no room shrinks.
void draw_nine_slice(Graphics& graphics, const Texture& texture, const Rect& source,
                     const Border& border, double scale, const Placement& at, Vec2 size,
                     Color tint);

}  // namespace gmr
