#include "files/image_edits.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::int64_t max_new_pixels = std::int64_t{8192} * 8192;

std::size_t offset_of(const Image& image, int x, int y) {
  return (static_cast<std::size_t>(y) * image.width + x) * 4;
}

Image blank(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

void check_new_size(int width, int height) {
  if (width < 1 || height < 1) {
    fail(Fault::argument, "an image's sides must be at least 1, got ", width, " by ", height);
  }
  if (std::max(width, height) > max_image_side || std::int64_t{width} * height > max_new_pixels) {
    fail(Fault::range, width, " by ", height, " is over the limit of ", max_image_side,
         " pixels a side and ", max_new_pixels, " in all");
  }
}

Color straight(Color color) {
  if (color.a == 255) return color;
  if (color.a == 0) return transparent;
  const auto divide = [&](int channel) {
    return static_cast<std::uint8_t>(std::min(255, (channel * 255 + color.a / 2) / color.a));
  };
  return {divide(color.r), divide(color.g), divide(color.b), color.a};
}

// Visits the old pixels that new pixel `index` covers along one axis, each with its weight.
template <class Visit>
void each_covered(int index, int old_size, int new_size, Visit visit) {
  const int from = index * old_size;
  const int to = from + old_size;
  for (int old = from / new_size; old * new_size < to; ++old) {
    visit(old, static_cast<std::uint64_t>(std::min(to, (old + 1) * new_size) -
                                          std::max(from, old * new_size)));
  }
}

}  // namespace

Image filled_image(int width, int height, Color color) {
  check_new_size(width, height);
  Image image = blank(width, height);
  for (int y = 0; y < height && color != transparent; ++y) {
    for (int x = 0; x < width; ++x) set_pixel(image, x, y, color);
  }
  return image;
}

Color pixel_at(const Image& image, int x, int y) {
  const std::uint8_t* p = &image.pixels[offset_of(image, x, y)];
  return {p[0], p[1], p[2], p[3]};
}

void set_pixel(Image& image, int x, int y, Color color) {
  std::uint8_t* p = &image.pixels[offset_of(image, x, y)];
  p[0] = color.r;
  p[1] = color.g;
  p[2] = color.b;
  p[3] = color.a;
}

Image resized(const Image& image, int width, int height) {
  check_new_size(width, height);
  Image result = blank(width, height);
  const std::uint64_t area = static_cast<std::uint64_t>(image.width) * image.height;
  const auto average = [](std::uint64_t sum, std::uint64_t weight) {
    return static_cast<std::uint8_t>((sum + weight / 2) / weight);
  };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::array<std::uint64_t, 4> sum{};
      Color last;
      each_covered(y, image.height, height, [&](int old_y, std::uint64_t high) {
        each_covered(x, image.width, width, [&](int old_x, std::uint64_t wide) {
          last = pixel_at(image, old_x, old_y);
          const std::uint64_t weight = high * wide * last.a;
          sum = {sum[0] + weight * last.r, sum[1] + weight * last.g, sum[2] + weight * last.b,
                 sum[3] + weight};
        });
      });
      set_pixel(result, x, y,
                sum[3] == 0 ? last
                            : Color{average(sum[0], sum[3]), average(sum[1], sum[3]),
                                    average(sum[2], sum[3]), average(sum[3], area)});
    }
  }
  return result;
}

Image cropped(const Image& image, int x, int y, int width, int height) {
  if (x < 0 || y < 0 || width < 1 || height < 1 || width > image.width - x ||
      height > image.height - y) {
    fail(Fault::argument, "the rect ", x, ", ", y, ", ", width, ", ", height, " is not inside the ",
         image.width, "x", image.height, " image");
  }
  Image result = blank(width, height);
  for (int row = 0; row < height; ++row) {
    std::copy_n(&image.pixels[offset_of(image, x, y + row)], 4 * width,
                &result.pixels[offset_of(result, 0, row)]);
  }
  return result;
}

Image oriented(Image image, int orientation) {
  if (orientation == 1) return image;
  const bool swaps = orientation >= 5;
  const bool mirrors_x = orientation % 4 >= 2;
  const bool mirrors_y = orientation % 4 == 3 || orientation % 4 == 0;
  Image result = swaps ? blank(image.height, image.width) : blank(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int across = swaps ? y : x;
      const int down = swaps ? x : y;
      set_pixel(result, mirrors_x ? result.width - 1 - across : across,
                mirrors_y ? result.height - 1 - down : down, pixel_at(image, x, y));
    }
  }
  return result;
}

bool premultiply(Image& image) {
  bool exact = true;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Color color = pixel_at(image, x, y);
      if (color.a == 255) continue;
      exact = exact && straight(color.premultiplied()) == color;
      set_pixel(image, x, y, color.premultiplied());
    }
  }
  return exact;
}

void unpremultiply(Image& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) set_pixel(image, x, y, straight(pixel_at(image, x, y)));
  }
}

}  // namespace gmr
