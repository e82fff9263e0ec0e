#include "modules/graphics/effects/patterns.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

// Where the three slices of one axis begin, and where the last ends.
std::array<double, 4> cuts(double length, double before, double after) {
  const double fit = before + after > length ? length / (before + after) : 1;
  return {0, before * fit, length - after * fit, length};
}

}  // namespace

Rect part_in_view(const Graphics& graphics, const Placement& at, const Rect& rect) {
  const Rect view = graphics.visible_rect(at).value_or(Rect{});
  const Vec2 low{std::max(rect.x, view.x), std::max(rect.y, view.y)};
  const Vec2 high{std::min(rect.right(), view.right()), std::min(rect.bottom(), view.bottom())};
  if (!(low.x < high.x && low.y < high.y)) return {};
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

void draw_tiled(Graphics& graphics, const Texture& texture, const Placement& at, const Rect& rect,
                Color tint) {
  const Rect seen = part_in_view(graphics, at, rect);
  if (seen.w == 0) return;
  // Whole copies are taken off in doubles, so the picture stays sharp far from the origin.
  const Vec2 size = texture.size().vec();
  Sampler sampler = graphics.sampler_for(texture);
  sampler.repeats = true;
  // The copies go on the pixel grid, and the rect stays where it is.
  const Affine& m = at.to_pixels;
  const Vec2 step =
      graphics.on_grid(at, texture.whole(), sampler.filter).to_pixels.origin - m.origin;
  const Vec2 first = seen.position() - m.inverse().value_or(Affine{}).vector(step);
  const Vec2 start{std::fmod(first.x, size.x), std::fmod(first.y, size.y)};
  const auto copies = [](double pixels, double side) {
    return static_cast<float>(std::min(pixels / side, 1e9));
  };
  graphics.add_rect(at, seen, sampler,
                    {copies(start.x, size.x), copies(start.y, size.y),
                     copies(start.x + seen.w, size.x), copies(start.y + seen.h, size.y)},
                    tint.premultiplied());
}

void draw_endless(Graphics& graphics, const Texture& texture, const Placement& at, Axes axes,
                  Color tint) {
  const Rect view = graphics.visible_rect(at).value_or(Rect{});
  const Rect across = axes == Axes::y ? texture.whole() : view;
  const Rect down = axes == Axes::x ? texture.whole() : view;
  draw_tiled(graphics, texture, at, {across.x, down.y, across.w, down.h}, tint);
}

void draw_nine_slice(Graphics& graphics, const Texture& texture, const Rect& source,
                     const Border& border, double scale, const Placement& at, Vec2 size,
                     Color tint) {
  not_negative(size.x, "the width");
  not_negative(size.y, "the height");
  not_negative(std::min({border.left, border.top, border.right, border.bottom}), "the border");
  if (border.left + border.right >= source.w || border.top + border.bottom >= source.h) {
    fail(Fault::argument, "the border leaves no middle in an image of ", source.w, "x", source.h);
  }
  const auto us = cuts(source.w, border.left, border.right);
  const auto vs = cuts(source.h, border.top, border.bottom);
  const auto xs = cuts(size.x, border.left * scale, border.right * scale);
  const auto ys = cuts(size.y, border.top * scale, border.bottom * scale);
  const Sampler sampler = graphics.sampler_for(texture);
  const Affine m = graphics.on_grid(at, {0, 0, size.x, size.y}, sampler.filter).to_pixels;
  if (!graphics.visible(m.bounds({0, 0, size.x, size.y}))) return;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      const double left = xs[column];
      const double right = xs[column + 1];
      if (!(left < right && ys[row] < ys[row + 1])) continue;
      const Rect slice{source.x + us[column], source.y + vs[row], us[column + 1] - us[column],
                       vs[row + 1] - vs[row]};
      const Affine texels =
          m * stretching(slice.size(), {left, ys[row], right - left, ys[row + 1] - ys[row]});
      // Neighbours get the very same corners, so no crack opens between them.
      graphics.add_quad(at.order, sampler,
                        {m.point({left, ys[row]}), m.point({right, ys[row]}),
                         m.point({right, ys[row + 1]}), m.point({left, ys[row + 1]})},
                        uv_within(texture, slice, sampler.filter, texels), tint.premultiplied());
    }
  }
}

}  // namespace gmr
