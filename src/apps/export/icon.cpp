#include "apps/export/icon.hpp"

#include <algorithm>
#include <cmath>

#include "files/image_edits.hpp"

namespace gmr {
namespace {

Image clear_square(int side) {
  return {side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
}

std::uint8_t* pixel(Image& image, int x, int y) {
  return &image.pixels[(static_cast<std::size_t>(y) * image.width + x) * 4];
}

Image ruby_gem() {
  constexpr int side = 512;
  constexpr int top = 80;
  constexpr int girdle = 200;
  constexpr int tip = 464;
  Image image = clear_square(side);
  for (int y = top; y < tip; ++y) {
    const double half_width = y < girdle ? y + 40 : (tip - y) * 240.0 / (tip - girdle);
    for (int x = 0; x < side; ++x) {
      const double across = std::abs(x - (side - 1) / 2.0);
      if (across > half_width) continue;
      const int shade = (y < girdle ? 40 : 0) + (across < half_width / 2 ? 25 : 0);
      const std::array<int, 4> color{180 + shade, 10 + shade, 60 + shade, 255};
      std::copy(color.begin(), color.end(), pixel(image, x, y));
    }
  }
  return image;
}

}  // namespace

Image square_icon(const GameInfo& info, int side) {
  if (!info.icon) return resized(ruby_gem(), side, side);
  const Image& icon = *info.icon;
  const int longest = std::max(icon.width, icon.height);
  Image fitted = resized(icon, std::max(1, icon.width * side / longest),
                         std::max(1, icon.height * side / longest));
  Image square = clear_square(side);
  for (int y = 0; y < fitted.height; ++y) {
    std::copy_n(pixel(fitted, 0, y), 4 * fitted.width,
                pixel(square, (side - fitted.width) / 2, (side - fitted.height) / 2 + y));
  }
  return square;
}

}  // namespace gmr
