#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace gmr {

// One font file. Its measures are in lines: 1 is the distance from its ascent to its descent, which
// is what a text's size means. They do not depend on the size, so text scales evenly.
class Typeface {
 public:
  struct Glyph {
    std::uint32_t index = 0;  // 0 if the font lacks the character
    double advance = 0;
  };

  struct Bitmap {
    int left = 0;  // from the pen
    int top = 0;   // from the baseline, downwards
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> coverage;
  };

  // Throws an error with `name` in it unless the bytes are a scalable font.
  Typeface(std::string bytes, const std::string& name);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  int glyph_count() const;
  double ascent() const { return ascent_; }
  double line_spacing() const { return line_spacing_; }
  Glyph glyph(char32_t character);
  double kerning(std::uint32_t left, std::uint32_t right);

  // The glyph at `size` pixels a line, moved right by `shift` of a pixel. Empty if it is damaged.
  Bitmap rasterize(std::uint32_t index, double size, double shift);

 private:
  struct CloseLibrary {
    void operator()(FT_LibraryRec_* library) const;
  };

  std::string bytes_;
  std::unique_ptr<FT_LibraryRec_, CloseLibrary> library_;  // owns the face
  FT_FaceRec_* face_ = nullptr;
  double units_ = 1;  // in a line
  double ascent_ = 0;
  double line_spacing_ = 1;
  std::unordered_map<char32_t, Glyph> glyphs_;
  std::unordered_map<std::uint64_t, double> kerning_;
};

}  // namespace gmr
