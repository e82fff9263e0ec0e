#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gmr {

constexpr int max_image_side = 16384;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;  // RGBA with straight alpha, from the top row down
};

// Reads any of the formats in image_formats.hpp, told apart by content. `name` is for errors, which
// have Fault::file.
Image decode_image(std::string_view bytes, std::string_view name);

// An 8-bit RGBA PNG, made quickly rather than small.
std::string encode_png(const Image& image);

}  // namespace gmr
