#pragma once

#include "modules/ui/style.hpp"

namespace gmr::ui {

// Draws the UI's shapes, in its units. Straight edges go on the pixel grid, and curved ones fade
// out over one pixel, so both are sharp at any scale with no texture.
class Brush {
 public:
  explicit Brush(Graphics& graphics) : graphics_(graphics), origin_(graphics.place(Vec2{})) {}

  // The length of one of the target's pixels.
  double pixel() const { return 1 / origin_.to_pixels.x.x; }
  bool sees(const Rect& rect) const { return graphics_.visible(origin_.to_pixels.bounds(rect)); }
  // With its origin on the pixel grid.
  Placement at(Vec2 point) const;
  // With its edges on the pixel grid.
  Rect on_grid(const Rect& rect) const;
  Color faded(Color color) const { return opacity < 1 ? color.faded(opacity) : color; }

  void box(const Rect& rect, double radius, Color color);
  // A line just inside the edge of a box, and at least a pixel thick.
  void outline(const Rect& rect, double radius, double thickness, Color color);
  // A box whose edge fades out over `blur`.
  void shadow(const Rect& rect, double radius, double blur, Color color);
  // The radius is for a plain colour.
  void fill(const Rect& rect, double radius, const Fill& with);
  // A triangle that points along `direction`, a unit vector.
  void arrow(Vec2 center, double size, Vec2 direction, Color color);
  void image(const Texture& texture, const Rect& source, const Rect& rect, Color tint);

  // For all that is drawn from now on.
  double opacity = 1;
  Vec2 offset;

 private:
  // A rounded rect, in pixels.
  struct Shape {
    Rect rect;
    double radius;
    int segments;  // of each corner
  };
  // The outline of a shape that has grown by `spread` pixels, clockwise from its top left corner.
  using Contour = std::vector<Vec2>;

  Rect to_pixels(const Rect& rect) const;
  Shape shape_of(const Rect& rect, double radius) const;
  static void trace_contour(const Shape& shape, double spread, Contour& contour);
  void soft_box(const Shape& shape, double feather, Color color);
  // Colours are premultiplied.
  void fill_inside(const Contour& contour, Color color);
  void fill_between(const Contour& inner, Color inner_color, const Contour& outer,
                    Color outer_color);

  Graphics& graphics_;
  Placement origin_;
  Contour inner_;
  Contour outer_;
};

}  // namespace gmr::ui
