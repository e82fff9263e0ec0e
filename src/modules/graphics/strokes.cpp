#include "modules/graphics/strokes.hpp"

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "modules/graphics/convex_fill.hpp"
#include "modules/graphics/scanline_fill.hpp"

namespace gmr::shapes {
namespace {

constexpr std::size_t max_polyline_points = 10'000;
// A miter that would be longer than this many thicknesses is cut to a bevel.
constexpr double miter_limit = 4;

using Outline = std::vector<Vec2>;

double pixels_in_unit(const Affine& m) { return std::max(m.x.length(), m.y.length()); }

// Adds points in pixels along an arc, which stray at most a tenth of a pixel from it. It starts at
// `centre + spoke`.
void add_arc(Outline& out, const Affine& m, Vec2 centre, Vec2 spoke, double degrees) {
  const double pixels = spoke.length() * pixels_in_unit(m);
  const double in_a_turn = pixels < 1e4 ? std::numbers::pi * std::sqrt(pixels / 0.2) + 4 : 720;
  const int sides = 1 + static_cast<int>(in_a_turn * std::abs(degrees) / 360);
  const Vec2 step = Vec2::from_angle(degrees / sides);
  const Vec2 last = spoke.rotated(degrees);
  for (int i = 0; i < sides && pixels > 0; ++i) {
    out.push_back(m.point(centre + spoke));
    spoke = spoke * step.x + spoke.perpendicular() * step.y;
  }
  out.push_back(m.point(centre + last));
}

// Cuts a thick line into convex pieces, which overlap.
class Stroker {
 public:
  Stroker(Graphics& graphics, const Placement& at, Color color, double thickness)
      : graphics_(graphics),
        at_(at),
        color_(color),
        half_(thickness / 2),
        fill_(graphics, ScanlineFill::Rule::any) {}

  // No two neighbours of `points` are equal.
  void draw(std::span<const Vec2> points, const StrokeStyle& style) {
    const std::size_t count = points.size();
    const bool closed = style.closed && count > 2;
    const auto direction = [&](std::size_t i) {
      return count == 1 ? Vec2{1, 0} : (points[(i + 1) % count] - points[i]).normalized();
    };
    const std::size_t segments = closed ? count : count - 1;
    for (std::size_t i = 0; i < segments; ++i) {
      segment(points[i], points[(i + 1) % count], direction(i));
      if (closed || i > 0)
        join(points[i], direction((i + count - 1) % count), direction(i), style.join);
    }
    if (!closed) {
      cap(points.front(), -direction(0), style.cap);
      cap(points.back(), direction(count > 1 ? count - 2 : 0), style.cap);
    }
    fill_.draw(at_.order, color_);
  }

 private:
  // Its ends are corners too, as they are of the joins, so that no crack opens between them.
  void segment(Vec2 from, Vec2 to, Vec2 along) {
    const Vec2 side = along.perpendicular() * half_;
    piece({from - side, to - side, to, to + side, from + side, from});
  }

  void join(Vec2 point, Vec2 before, Vec2 after, Join kind) {
    const double turn = before.cross(after);
    const double cosine = before.dot(after);
    if (turn == 0 && cosine > 0) return;
    const double outwards = turn > 0 ? -half_ : half_;
    const Vec2 from = before.perpendicular() * outwards;
    const Vec2 to = after.perpendicular() * outwards;
    if (kind == Join::round) {
      const double degrees = Vec2{cosine, std::abs(turn)}.angle();
      return wedge(point, from, to, turn > 0 ? degrees : -degrees);
    }
    if (kind == Join::miter && (1 + cosine) * miter_limit * miter_limit > 2) {
      return piece({point, point + from, point + (from + to) / (1 + cosine), point + to});
    }
    piece({point, point + from, point + to});
  }

  void cap(Vec2 point, Vec2 outwards, Cap kind) {
    const Vec2 side = outwards.perpendicular() * half_;
    if (kind == Cap::square) segment(point, point + outwards * half_, outwards);
    if (kind == Cap::round) wedge(point, -side, side, 180);
  }

  void wedge(Vec2 centre, Vec2 from, Vec2 to, double degrees) {
    outline_.assign(1, at_.to_pixels.point(centre));
    add_arc(outline_, at_.to_pixels, centre, from, degrees);
    outline_.back() = at_.to_pixels.point(centre + to);
    finish_piece();
  }

  void piece(std::initializer_list<Vec2> corners) {
    outline_.clear();
    for (const Vec2 corner : corners) outline_.push_back(at_.to_pixels.point(corner));
    finish_piece();
  }

  // Solid, hard pieces look the same however they overlap, so the GPU can have them as they are.
  void finish_piece() {
    if (color_.a == 255 && !graphics_.antialias) {
      fill_convex(graphics_, at_.order, outline_, color_);
    } else if (graphics_.visible(bounds_of(outline_))) {
      fill_.add(outline_);
    }
  }

  Graphics& graphics_;
  Placement at_;
  Color color_;
  double half_;
  ScanlineFill fill_;
  Outline outline_;
};

void stroke(Graphics& graphics, const Placement& at, Outline points, Color color, double thickness,
            const StrokeStyle& style) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (style.closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
  const bool is_finite = std::all_of(points.begin(), points.end(), [](Vec2 point) {
    return std::abs(point.x) < 1e150 && std::abs(point.y) < 1e150;
  });
  if (points.empty() || thickness == 0 || !is_finite) return;
  Stroker(graphics, at, color, thickness).draw(points, style);
}

// The part of a ring between two angles.
void sector(Graphics& graphics, const Placement& at, double inner, double outer, double from,
            double to, Color color) {
  if (!graphics.visible(at.to_pixels.bounds({-outer, -outer, 2 * outer, 2 * outer}))) return;
  const double degrees = std::clamp(to - from, -360.0, 360.0);
  const Vec2 start = Vec2::from_angle(from);
  Outline outline;
  add_arc(outline, at.to_pixels, {}, start * outer, degrees);
  add_arc(outline, at.to_pixels, {}, start.rotated(degrees) * inner, -degrees);
  ScanlineFill fill(graphics, ScanlineFill::Rule::even_odd);
  fill.add(outline);
  fill.draw(at.order, color);
}

Rect upright(double w, double h) {
  return {std::min(w, 0.0), std::min(h, 0.0), std::abs(w), std::abs(h)};
}

Outline rounded_outline(const Affine& m, const Rect& r, double radius) {
  radius = std::clamp(radius, 0.0, std::min(r.w, r.h) / 2);
  if (radius * pixels_in_unit(m) < 0.75) radius = 0;
  Outline outline;
  add_arc(outline, m, {r.x + radius, r.y + radius}, {-radius, 0}, 90);
  add_arc(outline, m, {r.right() - radius, r.y + radius}, {0, -radius}, 90);
  add_arc(outline, m, {r.right() - radius, r.bottom() - radius}, {radius, 0}, 90);
  add_arc(outline, m, {r.x + radius, r.bottom() - radius}, {0, radius}, 90);
  // Two corners meet where a side has no straight part.
  const auto meet = [](Vec2 a, Vec2 b) { return (a - b).length_squared() < 1e-6; };
  outline.erase(std::unique(outline.begin(), outline.end(), meet), outline.end());
  if (outline.size() > 1 && meet(outline.front(), outline.back())) outline.pop_back();
  return outline;
}

}  // namespace

void polyline(Graphics& graphics, const Placement& at, std::span<const Vec2> points, Color color,
              std::optional<double> thickness, const StrokeStyle& style) {
  if (points.size() > max_polyline_points) {
    fail(Fault::range, "a polyline is over the limit of ", max_polyline_points, " points");
  }
  Outline path(points.begin(), points.end());
  if (thickness) {
    return stroke(graphics, at, std::move(path), color, not_negative(*thickness, "the thickness"),
                  style);
  }
  // As in `hairline`, it runs through the centres of the pixels that its points name.
  const double width = graphics.hairline();
  for (Vec2& point : path) point = at.to_pixels.point(point) + Vec2{width, width} / 2;
  stroke(graphics, {{}, at.order}, std::move(path), color, width,
         {style.join, Cap::square, style.closed});
}

void arc(Graphics& graphics, const Placement& at, double radius, double from, double to,
         Color color, std::optional<double> thickness) {
  not_negative(radius, "the radius");
  if (thickness) {
    const double half = not_negative(*thickness, "the thickness") / 2;
    return sector(graphics, at, std::max(0.0, radius - half), radius + half, from, to, color);
  }
  if (from == to) return;
  Outline path;
  add_arc(path, at.to_pixels, {}, Vec2::from_angle(from) * radius,
          std::clamp(to - from, -360.0, 360.0));
  stroke(graphics, {{}, at.order}, std::move(path), color, graphics.hairline(), {});
}

void pie(Graphics& graphics, const Placement& at, double radius, double from, double to,
         Color color) {
  sector(graphics, at, 0, not_negative(radius, "the radius"), from, to, color);
}

void rounded_rect(Graphics& graphics, const Placement& at, double w, double h, double radius,
                  Color color) {
  not_negative(radius, "the radius");
  if (!graphics.visible(at.to_pixels.bounds(upright(w, h)))) return;
  const Outline outline = rounded_outline(at.to_pixels, upright(w, h), radius);
  if (graphics.antialias) return fill_convex_smoothly(graphics, at.order, outline, color, color);
  fill_convex(graphics, at.order, outline, color);
}

void rounded_rect_outline(Graphics& graphics, const Placement& at, double w, double h,
                          double radius, Color color, std::optional<double> thickness) {
  not_negative(radius, "the radius");
  const Affine& m = at.to_pixels;
  const Vec2 line = thickness ? Vec2{1, 1} * not_negative(*thickness, "the thickness")
                              : Vec2{1 / m.x.length(), 1 / m.y.length()} * graphics.hairline();
  const Rect outer = upright(w, h);
  if (!graphics.visible(m.bounds(outer))) return;
  const Rect inner{outer.x + line.x, outer.y + line.y, outer.w - 2 * line.x, outer.h - 2 * line.y};
  ScanlineFill fill(graphics, ScanlineFill::Rule::even_odd);
  fill.add(rounded_outline(m, outer, radius));
  if (inner.w > 0 && inner.h > 0) fill.add(rounded_outline(m, inner, radius - line.x));
  fill.draw(at.order, color);
}

}  // namespace gmr::shapes
