#include "apps/export/exe_icon.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace gmr {
namespace {

using namespace std::string_view_literals;

constexpr int side = 256;
constexpr std::size_t header_size = 40;
// A BITMAPINFOHEADER's size, width, height (doubled, for the mask), planes and bits per pixel.
constexpr auto header_start = "\x28\0\0\0\0\x01\0\0\0\x02\0\0\x01\0\x20\0"sv;

// The BGRA mean of what one pixel covers, with the image centred in a square.
std::array<char, 4> sample(const Image& image, int x, int y) {
  const int extent = std::max(image.width, image.height);
  const int left = x * extent / side - (extent - image.width) / 2;
  const int top = y * extent / side - (extent - image.height) / 2;
  const int span = std::max(1, extent / side);
  std::array<std::uint64_t, 3> sums{};
  std::uint64_t alpha = 0;
  for (int row = std::max(top, 0); row < std::min(top + span, image.height); ++row) {
    for (int column = std::max(left, 0); column < std::min(left + span, image.width); ++column) {
      const std::uint8_t* pixel = &image.pixels[(std::size_t{4} * row * image.width) + 4 * column];
      for (int i = 0; i < 3; ++i) sums[i] += pixel[i] * pixel[3];
      alpha += pixel[3];
    }
  }
  if (alpha == 0) return {};
  return {static_cast<char>(sums[2] / alpha), static_cast<char>(sums[1] / alpha),
          static_cast<char>(sums[0] / alpha), static_cast<char>(alpha / (span * span))};
}

}  // namespace

void replace_exe_icon(std::string& program, const Image& icon) {
  const std::size_t header = program.rfind(header_start);
  if (header == std::string::npos || program.size() - header < header_size + side * side * 4) {
    fail(Fault::file, "the Windows runtime is damaged: it has no icon");
  }
  char* out = &program[header + header_size];
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) out = std::copy_n(sample(icon, x, y).begin(), 4, out);
  }
}

}  // namespace gmr
