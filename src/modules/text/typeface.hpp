#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

struct hb_font_t;

namespace gmr {

struct GlyphImage;

// One face of a font file, with its shaper. Its measures are in lines: 1 is the distance from its
// ascent to its descent, which is what a text's size means. They do not depend on the size, so text
// scales evenly.
class Typeface : public std::enable_shared_from_this<Typeface> {
 public:
  struct Metrics {
    double unit = 1;  // the length of one of the file's units
    double em = 1;
    double ascent = 0;
    double line_spacing = 1;
    double pixel = 0;  // the side of a pixel font's pixels, and 0 in any other font
    int glyph_count = 0;
    bool has_color = false;
  };

  // Characters of one script and direction, within the text that decides how its ends join.
  struct Item {
    std::span<const std::uint32_t> context;
    std::size_t first = 0;
    std::size_t end = 0;
    std::uint32_t script = 0;  // a tag of ISO 15924, or 0 for none
    bool rtl = false;
  };

  struct Glyph {
    std::uint32_t index = 0;      // 0 if the font lacks the character
    std::uint32_t character = 0;  // where in the context its characters start
    double advance = 0;
    double x = 0;  // from the pen
    double y = 0;
  };

  Typeface() = default;
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  virtual ~Typeface() = default;

  const Metrics& metrics() const { return metrics_; }
  // How much wider a glyph gets when it is made bold by smearing.
  double bold_smear() const;

  // 0 if the font lacks the character.
  std::uint32_t glyph_of(char32_t character) const {
    return character < ascii_glyphs_.size() ? ascii_glyphs_[character] : look_up(character);
  }
  // Whether it draws a whole grapheme cluster, if need be by composing or decomposing it.
  bool covers(std::span<const std::uint32_t> cluster) const;
  // Replaces `glyphs` with the item's, from left to right.
  void shape(const Item& item, std::vector<Glyph>& glyphs) const;

  // The glyph at `size` pixels a line, moved right by `shift` of a pixel. Empty if it is damaged.
  virtual GlyphImage rasterize(std::uint32_t index, double size, double shift) = 0;
  // A heavier instance of a variable font, which this one owns, or null.
  virtual Typeface* bolder() { return nullptr; }

 protected:
  struct DestroyFont {
    void operator()(hb_font_t* font) const;
  };
  using ShapingFont = std::unique_ptr<hb_font_t, DestroyFont>;

  // Shapes by the tables of `font`, but with look_up and advance_of.
  void set_up(const Metrics& metrics, ShapingFont font);
  void tear_down() {
    font_.reset();
    tables_.reset();
  }
  hb_font_t* tables() const { return tables_.get(); }

  // What glyph_of gives, which is ready only after set_up.
  virtual std::uint32_t look_up(char32_t character) const = 0;
  // These two are in the file's units. Kerning is for a format that HarfBuzz does not read.
  virtual int advance_of(std::uint32_t index) const = 0;
  virtual int kerning(std::uint32_t /*left*/, std::uint32_t /*right*/) const { return 0; }

 private:
  Metrics metrics_;
  std::array<std::uint32_t, 128> ascii_glyphs_{};
  std::array<int, 256> first_advances_{};  // 0 until a glyph is asked for
  ShapingFont tables_;
  ShapingFont font_;
};

// A font and its fallbacks, in the order in which they are asked for a character.
using FaceChain = std::vector<std::shared_ptr<Typeface>>;

// Whether a character only steers shaping or direction, as a joiner or a byte order mark does.
bool is_default_ignorable(char32_t character);
// The character's ISO 15924 tag, or 0 if it takes the script of its neighbours.
std::uint32_t script_of(char32_t character);

}  // namespace gmr
