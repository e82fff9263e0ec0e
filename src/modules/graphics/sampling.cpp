#include "modules/graphics/sampling.hpp"

#include <algorithm>

namespace gmr {
namespace {

// Whether every pixel samples the very centre of a texel, where no filter reads a second one.
bool texel_for_pixel(const Affine& m) {
  const auto whole = [](Vec2 v) {
    return std::abs(v.x - std::rint(v.x)) + std::abs(v.y - std::rint(v.y)) < 1e-6;
  };
  return whole(m.x) && whole(m.y) && whole(m.origin) &&
         std::rint(m.x.length_squared() * m.y.length_squared()) == 1;
}

}  // namespace

UvRect uv_within(const Texture& texture, const Rect& source, Filter filter,
                 const Affine& to_pixels) {
  // The GPU rounds a corner to 1/256 of a pixel, and so samples up to that far outside. That is
  // many texels when the image is drawn small.
  const Affine& m = to_pixels;
  const double texels_per_pixel =
      std::sqrt(m.x.length_squared() + m.y.length_squared()) / std::abs(m.determinant());
  double border = std::max(1.0 / 128, texels_per_pixel / 256);
  if (filter == Filter::bilinear) border = texel_for_pixel(m) ? 0 : border + 0.5;

  const Vec2 size = texture.size().vec();
  const double x = source.w < size.x ? std::min(border, source.w / 2) : 0;
  const double y = source.h < size.y ? std::min(border, source.h / 2) : 0;
  const auto share = [](double texels, double side) {
    return static_cast<float>(std::clamp(texels / side, -1e9, 1e9));
  };
  return {share(source.x + x, size.x), share(source.y + y, size.y),
          share(source.right() - x, size.x), share(source.bottom() - y, size.y)};
}

}  // namespace gmr
