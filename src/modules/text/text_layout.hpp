#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/math/rect.hpp"
#include "modules/text/markup.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

// A text that has been shaped, ordered and broken into lines. It does not change once it is made,
// and refers to nothing that the collector frees.
//
// An index counts grapheme clusters in reading order, and as a caret it is the place before that
// cluster, from 0 to length(). Larger ones count as length(). Positions are from the point that the
// text is drawn at, which is at the top of its first line.
class TextLayout {
 public:
  struct Glyph {
    std::uint32_t index = 0;
    std::uint32_t cluster = 0;
    Vec2 pen;  // from the left end of its line's baseline
  };
  // Neighbouring glyphs of one line, face and look. An icon is a run of one glyph.
  struct Run {
    Typeface* face = nullptr;
    double size = 0;   // of the face's own line, which differs from the text's in a fallback
    double smear = 0;  // how far, in those lines, to make it bold
    TextLook look;
    std::size_t line = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };
  struct Line {
    std::size_t first = 0;  // cluster
    std::size_t end = 0;    // before its newline, or the spaces at its wrap
    Rect box;
    double baseline = 0;
    bool rtl = false;
  };

  static constexpr std::size_t most_bytes = std::size_t{4} << 20;
  // Throws if a text of that many bytes is too long to lay out.
  static void check_length(std::size_t bytes);

  const std::string& string() const { return string_; }
  // The width of the longest line, and the height of all. An empty text is one line high.
  Vec2 size() const { return size_; }
  std::size_t length() const { return clusters_.size() - 1; }

  // The byte of string() at which a cluster starts.
  std::size_t offset_of(std::size_t index) const { return cluster(index).offset; }
  // The first caret at or after a byte of string().
  std::size_t index_of(std::size_t offset) const;

  // It has no width, and is as high as its line.
  Rect caret(std::size_t index) const;
  // The caret that is nearest to a point.
  std::size_t index_at(Vec2 point) const;
  // What clusters `first` up to `end` cover: one rect a line, or more where directions mix.
  std::vector<Rect> selection(std::size_t first, std::size_t end) const;

  std::span<const Line> lines() const { return lines_; }
  std::string_view string_of(const Line& line) const;
  std::span<const Run> runs() const { return runs_; }
  std::span<const Glyph> glyphs_of(const Run& run) const {
    return std::span(glyphs_).subspan(run.first, run.end - run.first);
  }
  double width_of(std::size_t index) const { return cluster(index).width; }

  const FaceChain& faces() const { return faces_; }
  // The characters that none of the faces has, each once.
  std::span<const char32_t> missing() const { return missing_; }
  // Roughly the memory that it takes.
  std::size_t bytes() const;

 private:
  friend class Typesetter;

  struct Cluster {
    std::uint32_t offset = 0;
    bool rtl = false;
    double left = 0;  // from its line's
    double width = 0;

    double leading_edge() const { return rtl ? left + width : left; }
    double trailing_edge() const { return rtl ? left : left + width; }
  };

  const Cluster& cluster(std::size_t index) const { return clusters_[std::min(index, length())]; }
  std::size_t line_of(std::size_t index) const;
  // The first cluster that is on a later line.
  std::size_t after(std::size_t line) const;

  std::string string_;
  FaceChain faces_;
  Vec2 size_;
  std::vector<Cluster> clusters_;  // with one more for the caret at the end
  std::vector<Line> lines_;
  std::vector<Run> runs_;
  std::vector<Glyph> glyphs_;
  std::vector<char32_t> missing_;
};

}  // namespace gmr
