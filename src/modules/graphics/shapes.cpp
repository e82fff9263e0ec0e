#include "modules/graphics/shapes.hpp"

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "modules/graphics/convex_fill.hpp"
#include "modules/graphics/scanline_fill.hpp"
#include "modules/graphics/trapezoids.hpp"

namespace gmr::shapes {
namespace {

constexpr std::size_t max_polygon_points = 2000;

// An upright rect keeps hard edges, so that neighbours meet with no seam.
bool needs_smoothing(const Graphics& graphics, const Affine& m) {
  return graphics.antialias && (m.x.y != 0 || m.y.x != 0) && (m.x.x != 0 || m.y.y != 0);
}

// The corners are target pixels.
void fill(Graphics& graphics, const Order& order, const std::array<Vec2, 4>& corners, Color color) {
  if (!graphics.visible(bounds_of(corners))) return;
  graphics.add_quad(order, {}, corners, {}, color.premultiplied());
}

// An even number of sides that strays at most a fifth of a pixel from the circle.
int sides_for(const Rect& pixels) {
  const double radius = std::max(pixels.w, pixels.h) / 2;
  const double sides = std::numbers::pi * std::sqrt(radius / 0.4);
  return 2 * static_cast<int>(std::clamp(sides / 2 + 1, 4.0, 256.0));
}

Rect circle_bounds(const Placement& at, double radius) {
  not_negative(radius, "the radius");
  return at.to_pixels.bounds({-radius, -radius, 2 * radius, 2 * radius});
}

// Walks round the unit circle with no trigonometry per step, and closes it exactly.
class Rim {
 public:
  explicit Rim(int sides) : left_(sides), step_(Vec2::from_angle(360.0 / sides)) {}
  bool done() const { return left_ == 0; }
  Vec2 point() const { return point_; }
  Vec2 advance() {
    point_ = --left_ == 0 ? Vec2{1, 0} : step_ * point_.x + step_.perpendicular() * point_.y;
    return point_;
  }

 private:
  int left_;
  Vec2 step_;
  Vec2 point_{1, 0};
};

struct Edge {
  Vec2 top;
  Vec2 bottom;

  double x_at(double y) const {
    return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
  }
};

bool has_row(const Graphics& graphics, double top, double bottom) {
  constexpr double gpu_rounding = 1.0 / 16;  // GL promises only four bits of a pixel
  return top < bottom && std::ceil(top - 0.5 - gpu_rounding) <= bottom - 0.5 + gpu_rounding &&
         graphics.visible({0, top - 1, 1, bottom - top + 2});
}

// Cuts the polygon into level bands, at its corners and where edges cross, and fills each band
// between pairs of edges. A band that holds no visible row of pixel centres is skipped, so the work
// grows with the points times the rows, and never with the square of the points.
void fill_bands(Graphics& graphics, const Order& order, std::span<const Vec2> points, Color color) {
  std::vector<Edge> edges;
  std::vector<double> levels;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    if (a.y != b.y) edges.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
    levels.push_back(a.y);
  }
  std::sort(levels.begin(), levels.end());

  std::sort(edges.begin(), edges.end(),
            [](const Edge& a, const Edge& b) { return a.top.y < b.top.y; });

  std::vector<Edge> active;
  auto next_edge = edges.begin();
  for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
    const double end = levels[i + 1];
    if (!has_row(graphics, levels[i], end)) continue;
    for (; next_edge != edges.end() && next_edge->top.y <= levels[i]; ++next_edge)
      active.push_back(*next_edge);
    std::erase_if(active, [&](const Edge& edge) { return edge.bottom.y < end; });
    // A band of under a pixel is not cut further, which bounds the work.
    const double least = std::max(0.5, (end - levels[i]) / 1024);
    for (double top = levels[i], bottom = end; top < end; top = bottom, bottom = end) {
      const double probe = std::min(top + least / 2, (top + end) / 2);
      std::sort(active.begin(), active.end(),
                [&](const Edge& a, const Edge& b) { return a.x_at(probe) < b.x_at(probe); });
      for (std::size_t k = 0; k + 1 < active.size(); ++k) {
        const double gap = active[k + 1].x_at(probe) - active[k].x_at(probe);
        const double gap_at_end = active[k + 1].x_at(end) - active[k].x_at(end);
        if (gap_at_end >= 0) continue;
        const double crossing = probe + (end - probe) * gap / (gap - gap_at_end);
        bottom = std::min(bottom, std::max(crossing, top + least));
      }
      if (bottom <= top) bottom = end;
      for (std::size_t k = 0; k + 1 < active.size(); k += 2) {
        const Edge& left = active[k];
        const Edge& right = active[k + 1];
        fill(graphics, order,
             {Vec2{left.x_at(top), top}, Vec2{right.x_at(top), top},
              Vec2{right.x_at(bottom), bottom}, Vec2{left.x_at(bottom), bottom}},
             color);
      }
    }
  }
}

// Bands are quick for a few points, and are the way for an outline that crosses itself.
void fill_hard(Graphics& graphics, const Order& order, std::span<const Vec2> points, Color color) {
  constexpr std::size_t few_points = 64;
  const auto pieces = points.size() > few_points ? cut_into_trapezoids(points) : std::nullopt;
  if (!pieces) return fill_bands(graphics, order, points, color);
  for (const Trapezoid& piece : *pieces) fill(graphics, order, piece, color);
}

}  // namespace

void rect(Graphics& graphics, const Placement& at, const Rect& rect, Color color) {
  if (needs_smoothing(graphics, at.to_pixels)) [[unlikely]] {
    return fill_parallelogram_smoothly(
        graphics, at.order, at.to_pixels * Affine::placing(rect.position(), {1, 0}, rect.size()),
        color);
  }
  graphics.add_rect(at, rect, {}, {}, color.premultiplied());
}

void rect_outline(Graphics& graphics, const Placement& at, const Rect& rect, Color color) {
  const Rect r{std::min(rect.x, rect.right()), std::min(rect.y, rect.bottom()), std::abs(rect.w),
               std::abs(rect.h)};
  const double w = std::min(graphics.hairline() / at.to_pixels.x.length(), r.w / 2);
  const double h = std::min(graphics.hairline() / at.to_pixels.y.length(), r.h / 2);
  for (const Rect& side :
       {Rect{r.x, r.y, r.w, h}, Rect{r.x, r.bottom() - h, r.w, h},
        Rect{r.x, r.y + h, w, r.h - 2 * h}, Rect{r.right() - w, r.y + h, w, r.h - 2 * h}}) {
    shapes::rect(graphics, at, side, color);
  }
}

void circle(Graphics& graphics, const Placement& at, double radius, Color inner, Color outer) {
  const Rect pixels = circle_bounds(at, radius);
  if (!graphics.visible(pixels)) return;
  if (graphics.antialias) {
    std::vector<Vec2> outline;
    outline.reserve(sides_for(pixels));
    for (Rim rim(sides_for(pixels)); !rim.done();)
      outline.push_back(at.to_pixels.point(rim.advance() * radius));
    return fill_convex_smoothly(graphics, at.order, outline, inner, outer);
  }
  const auto vertex = [&](Vec2 unit, Color color) {
    const Vec2 p = at.to_pixels.point(unit * radius);
    return Vertex{static_cast<float>(p.x), static_cast<float>(p.y), 0, 0, color.premultiplied()};
  };
  for (Rim rim(sides_for(pixels)); !rim.done();) {
    graphics.list().add(at.order, {},
                        {vertex({}, inner), vertex(rim.point(), outer),
                         vertex(rim.advance(), outer), vertex(rim.advance(), outer)});
  }
}

void circle_outline(Graphics& graphics, const Placement& at, double radius, Color color) {
  const Rect pixels = circle_bounds(at, radius);
  if (!graphics.visible(pixels)) return;
  const double width = graphics.hairline();
  const Affine& m = at.to_pixels;
  // Two points that lie some pixels inside the circle, at a point of the unit circle.
  const auto edges = [&](Vec2 unit, double outer, double inner) {
    const Vec2 spoke = m.vector(unit * radius);
    Vec2 inwards = m.vector(unit.perpendicular()).perpendicular().normalized();
    if (inwards.dot(spoke) > 0) inwards = -inwards;
    return std::array{m.origin + spoke + inwards * std::min(outer, spoke.length()),
                      m.origin + spoke + inwards * std::min(inner, spoke.length())};
  };
  if (graphics.antialias) {
    const auto band = [&](double outer, double inner, Color outside, Color inside) {
      Rim rim(sides_for(pixels));
      for (auto from = edges(rim.point(), outer, inner); !rim.done();) {
        const auto to = edges(rim.advance(), outer, inner);
        graphics.list().add(at.order, {},
                            {plain_vertex(from[0], outside), plain_vertex(to[0], outside),
                             plain_vertex(to[1], inside), plain_vertex(from[1], inside)});
        from = to;
      }
    };
    const Color solid = color.premultiplied();
    band(-0.5, 0.5, transparent, solid);
    if (width > 1) band(0.5, width - 0.5, solid, solid);
    return band(width - 0.5, width + 0.5, solid, transparent);
  }
  for (Rim rim(sides_for(pixels)); !rim.done();) {
    const auto from = edges(rim.point(), 0, width);
    const auto to = edges(rim.advance(), 0, width);
    fill(graphics, at.order, {from[0], to[0], to[1], from[1]}, color);
  }
}

void hairline(Graphics& graphics, const Placement& at, Vec2 from, Vec2 to, Color color) {
  // It runs through the centres of the pixels that its ends name, and has both of them.
  const double half = graphics.hairline() / 2;
  const Vec2 a = at.to_pixels.point(from) + Vec2{half, half};
  const Vec2 b = at.to_pixels.point(to) + Vec2{half, half};
  const Vec2 along = (a == b ? Vec2{1, 0} : (b - a).normalized()) * half;
  const Vec2 side = along.perpendicular();
  if (const Affine square{b - a + along * 2, side * 2, a - along - side};
      needs_smoothing(graphics, square)) {
    return fill_parallelogram_smoothly(graphics, at.order, square, color);
  }
  fill(graphics, at.order, {a - along - side, b + along - side, b + along + side, a - along + side},
       color);
}

void line(Graphics& graphics, const Placement& at, Vec2 from, Vec2 to, double thickness,
          Color color) {
  not_negative(thickness, "the thickness");
  rect(graphics, at * Affine::placing(from, (to - from).normalized()),
       {0, -thickness / 2, from.distance_to(to), thickness}, color);
}

void polygon(Graphics& graphics, const Placement& at, std::span<const Vec2> points, Color color) {
  if (points.size() < 3) fail(Fault::argument, "a polygon needs 3 points, got ", points.size());
  if (points.size() > max_polygon_points) {
    fail(Fault::range, "a polygon is over the limit of ", max_polygon_points, " points");
  }
  const auto pixel = [&](std::size_t i) { return at.to_pixels.point(points[i]); };
  if (points.size() == 3 && graphics.antialias) {
    return fill_convex_smoothly(graphics, at.order, std::array{pixel(0), pixel(1), pixel(2)}, color,
                                color);
  }
  if (points.size() == 3) {
    return fill(graphics, at.order, {pixel(0), pixel(1), pixel(2), pixel(2)}, color);
  }
  std::vector<Vec2> pixels(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) pixels[i] = pixel(i);
  if (!graphics.visible(bounds_of(pixels))) return;
  if (!graphics.antialias) return fill_hard(graphics, at.order, pixels, color);
  ScanlineFill smooth(graphics, ScanlineFill::Rule::even_odd);
  smooth.add(pixels);
  smooth.draw(at.order, color);
}

void polygon_outline(Graphics& graphics, const Placement& at, std::span<const Vec2> points,
                     Color color) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    hairline(graphics, at, points[i], points[(i + 1) % points.size()], color);
  }
}

}  // namespace gmr::shapes
