#pragma once

#include <span>
#include <vector>

#include "modules/graphics/graphics.hpp"

namespace gmr {

// Fills outlines that may overlap and cross, so that no pixel is drawn twice. It finds the runs of
// pixels that they cover, row by row, and with Graphics::antialias how much of each pixel. The work
// grows with the length of the outlines that is in view.
class ScanlineFill {
 public:
  enum class Rule : std::uint8_t {
    any,       // inside any outline; each must not cross itself
    even_odd,  // inside an odd number of times
  };

  ScanlineFill(Graphics& graphics, Rule rule) : graphics_(graphics), rule_(rule) {}

  // A closed outline in target pixels, wound either way.
  void add(std::span<const Vec2> outline);
  void draw(const Order& order, Color color);

 private:
  // Rows are those of samples, of which a row of pixels has one or several.
  struct Edge {
    Vec2 top;
    double slope;
    int first_row;
    int end_row;
    int winding;
    double x = 0;
  };
  // From pixel `x` on, the coverage changes by `amount`.
  struct Step {
    int x;
    int amount;
  };
  // Pixels of equal coverage, which may go on for several rows.
  struct Span {
    int left;
    int right;
    int coverage;
    int top;
  };

  int samples() const { return graphics_.antialias ? 8 : 1; }
  void sample_row(int row);
  void add_step(double x, int sign);
  void end_pixel_row(int y, const Order& order, Color color);

  Graphics& graphics_;
  Rule rule_;
  std::vector<Edge> edges_;
  std::vector<Edge> active_;
  std::vector<Step> steps_;
  std::vector<Span> open_spans_;
  std::vector<Span> row_spans_;
};

}  // namespace gmr
