// Variance-based splitting: all colours start in one box, and the box with the greatest squared
// error is cut at its mean, across the channel that varies most, until there are enough boxes.

#include "devtools/video/palette.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gmr::video {
namespace {

// How much an error in red, green and blue is seen.
constexpr std::array<double, 3> importance{3, 4, 2};

struct Shade {
  Rgb color;
  std::uint32_t number = 0;  // its place in the histogram, before the boxes reorder that
  double weight = 0;
};

struct Histogram {
  std::vector<Shade> shades;
  std::vector<std::uint32_t> shade_of_pixel;
};

Histogram count_shades(std::span<const Rgb> pixels) {
  Histogram histogram;
  auto& [shades, shade_of_pixel] = histogram;
  shade_of_pixel.reserve(pixels.size());
  // A hash table with open addressing, of each shade's number plus one.
  std::vector<std::uint32_t> slots(
      std::bit_ceil(2 * std::min<std::size_t>(pixels.size(), 1 << 24)));
  const std::size_t mask = slots.size() - 1;
  for (const Rgb& color : pixels) {
    const auto bits = static_cast<std::uint64_t>(color[0] << 16 | color[1] << 8 | color[2]);
    auto at = static_cast<std::size_t>(bits * 0x9E3779B97F4A7C15 >> 32) & mask;
    while (slots[at] != 0 && shades[slots[at] - 1].color != color) at = (at + 1) & mask;
    if (slots[at] == 0) {
      shades.push_back({color, static_cast<std::uint32_t>(shades.size())});
      slots[at] = static_cast<std::uint32_t>(shades.size());
    }
    ++shades[slots[at] - 1].weight;
    shade_of_pixel.push_back(slots[at] - 1);
  }
  // By plain counts, a wide gradient would leave no colours for the small sprites before it.
  for (Shade& shade : shades) shade.weight = std::sqrt(shade.weight);
  return histogram;
}

struct Box {
  explicit Box(std::span<Shade> its_shades) : shades(its_shades) {
    double weight = 0;
    std::array<double, 3> squares{};
    for (const Shade& shade : shades) {
      weight += shade.weight;
      for (std::size_t c = 0; c < 3; ++c) {
        mean[c] += shade.weight * shade.color[c];
        squares[c] += shade.weight * shade.color[c] * shade.color[c];
      }
    }
    for (std::size_t c = 0; c < 3; ++c) {
      mean[c] /= weight;
      squares[c] = (squares[c] - weight * mean[c] * mean[c]) * importance[c];
      if (squares[c] > squares[widest]) widest = c;
      if (shades.size() > 1) error += squares[c];
    }
  }

  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::size_t widest = 0;
  double error = 0;
};

std::vector<Box> split(std::span<Shade> shades, std::size_t most) {
  std::vector<Box> boxes{Box(shades)};
  while (boxes.size() < std::min(most, shades.size())) {
    Box& worst = *std::max_element(boxes.begin(), boxes.end(),
                                   [](const Box& a, const Box& b) { return a.error < b.error; });
    const std::span<Shade> whole = worst.shades;
    const auto middle = std::partition(whole.begin(), whole.end(), [&](const Shade& shade) {
      return shade.color[worst.widest] < worst.mean[worst.widest];
    });
    const auto lower = static_cast<std::size_t>(middle - whole.begin());
    worst = Box(whole.first(lower));
    boxes.emplace_back(whole.subspan(lower));
  }
  return boxes;
}

}  // namespace

Quantized quantize(std::span<const Rgb> pixels, std::size_t most) {
  Quantized result;
  if (pixels.empty()) return result;
  Histogram histogram = count_shades(pixels);
  std::vector<std::uint8_t> index_of_shade(histogram.shades.size());
  for (const Box& box : split(histogram.shades, most)) {
    for (const Shade& shade : box.shades) {
      index_of_shade[shade.number] = static_cast<std::uint8_t>(result.palette.size());
    }
    Rgb& color = result.palette.emplace_back();
    std::transform(box.mean.begin(), box.mean.end(), color.begin(),
                   [](double mean) { return static_cast<std::uint8_t>(std::lround(mean)); });
  }
  result.indices.reserve(pixels.size());
  for (const std::uint32_t shade : histogram.shade_of_pixel) {
    result.indices.push_back(index_of_shade[shade]);
  }
  return result;
}

}  // namespace gmr::video
