#pragma once

#include <array>
#include <cstddef>

namespace gmr::audio {

constexpr int output_rate = 48'000;

// Sound is mixed in blocks of about 5 ms. Every change of level glides across one, since a jump
// would click.
constexpr std::size_t block_frames = 256;
constexpr double block_seconds = static_cast<double>(block_frames) / output_rate;

// Pairs of left and right.
using Block = std::array<float, 2 * block_frames>;

// The level at one of a block's frames, on the way from `from` to `to`.
inline float glide(float from, float to, std::size_t frame, std::size_t frames = block_frames) {
  if (frame + 1 >= frames) return to;
  return from + (to - from) * (static_cast<float>(frame + 1) / static_cast<float>(frames));
}

}  // namespace gmr::audio
