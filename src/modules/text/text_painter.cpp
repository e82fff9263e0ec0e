#include "modules/text/text_painter.hpp"

#include <array>
#include <cstdio>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "modules/text/opentype.hpp"
#include "modules/text/text_drawing.hpp"

namespace gmr {

std::span<const std::uint8_t> default_font_file();

namespace {

constexpr std::size_t most_reports = 100;

// Such as `U+3042 "あ"`. The character is taken from `source`, and left out if it is a control.
std::string name_of(char32_t character, std::string_view source) {
  std::array<char, 16> code{};
  std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(character));
  while (character > 0x20 && (character < 0x7F || character > 0x9F) && !source.empty()) {
    const std::string_view from = source;
    if (take_character(source) != character) continue;
    const std::string_view bytes = from.substr(0, from.size() - source.size());
    if (is_utf8(bytes)) return text(code.data(), " \"", bytes, "\"");
  }
  return code.data();
}

}  // namespace

const FaceChain& TextPainter::faces_of(const Font* font) {
  if (built_in_ == nullptr) {
    const auto file = default_font_file();
    built_in_ = read_opentype(std::string(file.begin(), file.end()), "default font");
  }
  // Assigning a face that is already there costs no counting of references.
  std::size_t count = 0;
  const auto add = [&](const std::shared_ptr<Typeface>& face) {
    if (count == faces_.size()) faces_.emplace_back();
    if (faces_[count] != face) faces_[count] = face;
    ++count;
  };
  add(font != nullptr ? font->typeface : built_in_);
  if (font != nullptr) {
    for (const auto& fallback : font->fallbacks) add(fallback->typeface);
  }
  for (const auto& fallback : fallbacks) add(fallback->typeface);
  if (font != nullptr) add(built_in_);
  faces_.resize(count);
  return faces_;
}

void TextPainter::report_missing(const TextLayout& layout) {
  for (const char32_t character : layout.missing()) {
    if (reported_.size() > most_reports) return;
    if (!reported_.insert(character).second) continue;
    log_.warn_once(reported_.size() > most_reports
                       ? text("more than ", most_reports, " glyphs are missing; no more are named")
                       : text("no font has a glyph for ", name_of(character, layout.string()),
                              "; add one that has to Font.fallbacks"));
  }
}

std::shared_ptr<const TextLayout> TextPainter::typeset(const TextSource& source) {
  auto layout = typesetter_.lay_out(source, faces_of(source.style.font));
  if (source.style.reports_missing) report_missing(*layout);
  return layout;
}

const std::shared_ptr<const TextLayout>& TextPainter::cached(const TextSource& source) {
  const FaceChain& faces = faces_of(source.style.font);
  const auto* layout = cache_.find(source, faces, clock_.frame());
  if (layout == nullptr) {
    layout = &cache_.add(source, typesetter_.lay_out(source, faces), clock_.frame());
  }
  if (source.style.reports_missing) report_missing(**layout);
  return *layout;
}

std::shared_ptr<const TextLayout> TextPainter::lay_out(std::string_view text, double size,
                                                       const TextStyle& style) {
  return cached({text, size, style});
}

Vec2 TextPainter::measure(std::string_view text, double size, const TextStyle& style) {
  return cached({text, size, style})->size();
}

void TextPainter::draw(Graphics& graphics, const Placement& at, std::string_view text, double size,
                       Color color, const TextStyle& style) {
  draw(graphics, at, *cached({text, size, style}), {.color = color});
}

void TextPainter::draw(Graphics& graphics, const Placement& at, const TextLayout& layout,
                       const TextPaint& paint) {
  draw_layout(graphics, atlas_, at, layout, paint, clock_.elapsed());
}

void TextPainter::trace(Tracer& tracer) const {
  for (const auto& font : fallbacks) tracer.mark(font);
}

}  // namespace gmr
