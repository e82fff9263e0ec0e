#pragma once

#include <cstdint>
#include <vector>

#include "base/color.hpp"
#include "base/math/rect.hpp"
#include "files/image.hpp"

namespace gmr {

// A glyph's pixels, at the size that it is drawn at.
struct GlyphImage {
  int left = 0;  // from the pen
  int top = 0;   // from the baseline, downwards
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;  // premultiplied
  bool has_own_colors = false;

  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  // No side of a glyph's image is longer.
  static constexpr int longest_side = 1020;
  // A clear image, or an empty one if it would be too large.
  static GlyphImage blank(int left, int top, int width, int height);
};

// `source`, a rect of whole pixels within `image`, stretched over `to`. Each pixel is the mean of
// what it covers, so a whole magnification keeps hard edges.
GlyphImage resampled(const Image& image, const Rect& source, const Rect& to);

// Made bolder by smearing it `pixels` to the right.
GlyphImage emboldened(const GlyphImage& image, double pixels);

// Its shape in white, grown by `radius` pixels. `square` keeps the corners of a pixel font.
GlyphImage dilated(const GlyphImage& image, double radius, bool square);

}  // namespace gmr
