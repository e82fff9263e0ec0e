#include "modules/text/text_layout.hpp"

#include <bit>
#include <optional>

#include "base/utf8.hpp"

namespace gmr {
namespace {

constexpr int spaces_in_tab = 4;

// Marks that only steer other software, such as a byte order mark or an emoji's variation selector.
// Most fonts have no glyph for them, and would show a box.
bool is_unseen(char32_t c) {
  return c == '\r' || c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2060 && c <= 0x2069) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

// The spaces of other widths, and those at which a line does not break.
bool is_other_space(char32_t c) {
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000;
}

struct Found {
  const std::shared_ptr<Typeface>* face;
  Typeface::Glyph glyph;
};

Found find_glyph(TextLayout::Faces faces, char32_t character) {
  for (const auto* face : faces) {
    const Typeface::Glyph glyph = (*face)->glyph(character);
    if (glyph.index != 0) return {face, glyph};
  }
  return {faces.front(), (*faces.front())->glyph(is_other_space(character) ? ' ' : character)};
}

}  // namespace

void TextLayout::lay_out(std::string_view text, Faces faces, double wrap) {
  // Where the line can end, and the text that the next then starts with.
  struct Break {
    Line line;
    std::string_view rest;
  };

  glyphs_.clear();
  lines_.clear();
  Line line;
  std::optional<Break> last_break;
  Found previous{};
  bool after_space = false;
  const auto end_line = [&](const Line& ended) {
    lines_.push_back(ended);
    glyphs_.resize(ended.end);
    line = {ended.end, ended.end};
    last_break.reset();
    previous = {};
    after_space = false;
  };

  while (!text.empty()) {
    const std::string_view from_here = text;
    const char32_t character = take_character(text);
    if (is_unseen(character)) continue;
    if (character == '\n') {
      end_line(line);
      continue;
    }

    const bool is_space = character == ' ' || character == '\t';
    const Found found = find_glyph(faces, is_space ? ' ' : character);
    double x = line.width;
    if (found.face == previous.face) {
      x += (*found.face)->kerning(previous.glyph.index, found.glyph.index);
    }
    const double end = x + found.glyph.advance * (character == '\t' ? spaces_in_tab : 1);
    if (is_space) {
      if (!after_space) last_break = Break{line};
      last_break->rest = text;
    } else if (end > wrap * (1 + 1e-9) && line.end > line.first) {
      const bool at_space = last_break && last_break->line.end > line.first;
      text = at_space ? last_break->rest : from_here;
      end_line(at_space ? last_break->line : line);
      continue;
    } else {
      glyphs_.push_back({found.face, found.glyph.index, x});
      ++line.end;
    }
    line.width = end;
    previous = found;
    after_space = is_space;
  }
  lines_.push_back(line);
}

}  // namespace gmr
