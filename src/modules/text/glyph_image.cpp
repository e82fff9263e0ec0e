#include "modules/text/glyph_image.hpp"

#include <algorithm>
#include <array>

namespace gmr {
namespace {

// A weighted sum of premultiplied colours.
struct ColorSum {
  std::array<double, 4> channels{};

  void add(Color color, double weight) {
    channels[0] += color.r * weight;
    channels[1] += color.g * weight;
    channels[2] += color.b * weight;
    channels[3] += color.a * weight;
  }
  Color color() const {
    const auto byte = [&](int i) {
      return static_cast<std::uint8_t>(std::lround(std::min(channels[i], 255.0)));
    };
    return {byte(0), byte(1), byte(2), byte(3)};
  }
};

// The texels along one axis that a pixel covers, and by how much of the pixel.
struct Coverage {
  Coverage(double pixel, double texels_per_pixel, double texels)
      : from(std::max(0.0, pixel * texels_per_pixel)),
        to(std::min(texels, (pixel + 1) * texels_per_pixel)),
        scale(1 / texels_per_pixel) {}

  int first() const { return static_cast<int>(from); }
  double weight(int texel) const {
    return (std::min(to, texel + 1.0) - std::max(from, 1.0 * texel)) * scale;
  }

  double from;
  double to;
  double scale;
};

bool is_inside(const GlyphImage& image, int x, int y) {
  const auto solid = [&](int column, int row) {
    return column >= 0 && row >= 0 && column < image.width && row < image.height &&
           image.at(column, row).a == 255;
  };
  return solid(x, y) && solid(x - 1, y) && solid(x + 1, y) && solid(x, y - 1) && solid(x, y + 1);
}

}  // namespace

GlyphImage GlyphImage::blank(int left, int top, int width, int height) {
  if (std::min(width, height) <= 0 || std::max(width, height) > longest_side) return {};
  return {left, top, width, height,
          std::vector<Color>(static_cast<std::size_t>(width) * height, transparent)};
}

GlyphImage resampled(const Image& image, const Rect& source, const Rect& to) {
  constexpr double farthest = 1e5;
  constexpr double slack = 1e-6;
  const bool is_sane =
      to.w > 0 && to.h > 0 && to.size().length() + to.position().length() < farthest;
  if (!is_sane || source.w < 1 || source.h < 1) return {};
  const auto down = [&](double edge) { return static_cast<int>(std::floor(edge + slack)); };
  const auto up = [&](double edge) { return static_cast<int>(std::ceil(edge - slack)); };
  GlyphImage out = GlyphImage::blank(down(to.x), down(to.y), up(to.right()) - down(to.x),
                                     up(to.bottom()) - down(to.y));
  for (int y = 0; y < out.height; ++y) {
    const Coverage rows(out.top + y - to.y, source.h / to.h, source.h);
    for (int x = 0; x < out.width; ++x) {
      const Coverage columns(out.left + x - to.x, source.w / to.w, source.w);
      ColorSum sum;
      for (int row = rows.first(); row < rows.to; ++row) {
        for (int column = columns.first(); column < columns.to; ++column) {
          const auto texel =
              static_cast<std::size_t>((source.y + row) * image.width + source.x + column);
          const std::uint8_t* p = &image.pixels[texel * 4];
          sum.add(Color{p[0], p[1], p[2], p[3]}.premultiplied(),
                  rows.weight(row) * columns.weight(column));
        }
      }
      out.at(x, y) = sum.color();
    }
  }
  return out;
}

GlyphImage emboldened(const GlyphImage& image, double pixels) {
  const int reach = static_cast<int>(std::ceil(pixels));
  GlyphImage out = GlyphImage::blank(image.left, image.top, image.width + reach, image.height);
  for (int y = 0; y < out.height; ++y) {
    for (int x = 0; x < out.width; ++x) {
      ColorSum sum;
      for (int step = std::max(0, x - image.width + 1); step <= std::min(reach, x); ++step) {
        sum.add(image.at(x - step, y), std::min(1.0, pixels + 1 - step));
        if (sum.channels[3] >= 255) break;
      }
      out.at(x, y) = sum.color();
    }
  }
  return out;
}

GlyphImage dilated(const GlyphImage& image, double radius, bool square) {
  if (image.pixels.empty()) return {};
  const int reach = static_cast<int>(std::ceil(radius));
  const int side = 2 * reach + 1;
  GlyphImage out = GlyphImage::blank(image.left - reach, image.top - reach, image.width + 2 * reach,
                                     image.height + 2 * reach);
  if (out.pixels.empty()) return {};

  // A pixel's coverage says how far the edge lies within it, so the grown shape's coverage at some
  // distance is that plus what is left of the radius.
  std::vector<int> gains;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const double distance =
          square ? std::max(std::abs(x), std::abs(y)) : std::sqrt(x * x + y * y);
      gains.push_back(static_cast<int>(std::lround((radius - distance) * 255)));
    }
  }
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int coverage = image.at(x, y).a;
      constexpr int faintest = 16;
      if (coverage < faintest) continue;
      const int skipped = is_inside(image, x, y) ? reach : 0;
      for (int row = skipped; row < side - skipped; ++row) {
        for (int column = skipped; column < side - skipped; ++column) {
          Color& pixel = out.at(x + column, y + row);
          const auto alpha = static_cast<std::uint8_t>(
              std::clamp<int>(coverage + gains[row * side + column], pixel.a, 255));
          pixel = {alpha, alpha, alpha, alpha};
        }
      }
    }
  }
  return out;
}

}  // namespace gmr
