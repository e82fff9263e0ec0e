#pragma once

#include "modules/text/bidi.hpp"
#include "modules/text/segmentation.hpp"
#include "modules/text/text_layout.hpp"
#include "modules/text/text_style.hpp"

namespace gmr {

// What is to be laid out.
struct TextSource {
  std::string_view string;
  double size = 0;
  TextStyle style;
  std::span<const TextSpan> spans;      // empty for plain text
  std::span<const double> icon_widths;  // for a height of 1
};

// Makes a TextLayout in these steps:
//
//   1. The text is split into clusters, and each gets a script and a face (Segmentation).
//   2. Each paragraph gets its directions (BidiParagraph), and is shaped as one line.
//   3. If that is too wide, its clusters' widths decide where it breaks. Each line is then ordered
//      and shaped by itself, so that no ligature or kerning reaches across a break.
//   4. The lines are stacked and aligned.
class Typesetter {
 public:
  std::shared_ptr<const TextLayout> lay_out(const TextSource& source, const FaceChain& faces);

 private:
  // Clusters that are shaped together.
  struct Item {
    std::size_t first = 0;
    std::size_t end = 0;
    bool rtl = false;
  };
  struct Paragraph {
    std::size_t first = 0;
    std::size_t end = 0;  // its newline
    const BidiParagraph& bidi;
  };

  void set_paragraph(const Paragraph& paragraph);
  std::size_t set_wrapped_line(const Paragraph& paragraph, std::size_t first);
  std::size_t find_break(const Paragraph& paragraph, std::size_t first, std::size_t limit);
  std::size_t without_spaces(std::size_t first, std::size_t end) const;
  double hyphen_width(std::size_t index);
  bool fits(double width) const;

  // Adds the glyphs of clusters `first` up to `end` as the next line's, and returns their width.
  double shape_line(const Paragraph& paragraph, std::size_t first, std::size_t end);
  void shape_item(const Item& item, std::span<const std::uint32_t> line, std::size_t line_start);
  void place_clusters(const Item& item, double left);
  void add_glyph(std::uint32_t index, std::uint32_t cluster, Vec2 offset);
  void take_back_line();
  // Clusters from `shown` up to `next` take no room.
  void end_line(const TextLayout::Line& line, std::size_t shown, std::size_t next);
  void stack_lines();

  double size_of(std::size_t cluster) const;
  double face_size_of(std::size_t cluster) const;

  const TextSource* source_ = nullptr;
  TextLayout* layout_ = nullptr;
  double pen_ = 0;
  const TextLook* run_look_ = nullptr;

  // These are kept for their memory.
  Segmentation text_;
  std::vector<double> widths_;  // of a paragraph's clusters, before it was broken
  std::vector<BidiParagraph::Run> directions_;
  std::vector<Item> items_;
  std::vector<Typeface::Glyph> shaped_;
  std::vector<bool> has_glyph_;
};

}  // namespace gmr
