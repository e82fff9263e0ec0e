#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace gmr::video {

using Rgb = std::array<std::uint8_t, 3>;

struct Quantized {
  std::vector<Rgb> palette;
  // One for each pixel.
  std::vector<std::uint8_t> indices;
};

// Chooses at most `most` colours, which is at most 256. Pixels that have no more than that keep
// theirs exactly. Nothing is dithered, since noise compresses badly and flickers.
Quantized quantize(std::span<const Rgb> pixels, std::size_t most);

}  // namespace gmr::video
