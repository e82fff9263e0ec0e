#pragma once

#include <span>
#include <string_view>

#include "modules/text/typeface.hpp"

namespace gmr {

// Breaks text into lines of kerned glyphs, measured at a size of 1. It keeps its memory for the
// next text.
class TextLayout {
 public:
  using Faces = std::span<const std::shared_ptr<Typeface>* const>;

  struct Glyph {
    const std::shared_ptr<Typeface>* face;
    std::uint32_t index;
    double x;
  };
  struct Line {
    std::size_t first = 0;
    std::size_t end = 0;
    double width = 0;
  };

  // The first face that has a character draws it. Lines break at spaces to fit `wrap`, and inside a
  // word only if that is too long by itself.
  void lay_out(std::string_view text, Faces faces, double wrap);

  std::span<const Line> lines() const { return lines_; }
  std::span<const Glyph> glyphs_of(const Line& line) const {
    return {glyphs_.data() + line.first, line.end - line.first};
  }

 private:
  std::vector<Glyph> glyphs_;
  std::vector<Line> lines_;
};

}  // namespace gmr
