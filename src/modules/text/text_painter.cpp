#include "modules/text/text_painter.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {

std::span<const std::uint8_t> default_font_file();

namespace {

// The size to render glyphs at, in the atlas's steps. Text that zooms would fill the atlas with
// every size on the way, so large and turned text take the next of a few sizes and are scaled down.
int raster_size(double pixels, bool upright) {
  constexpr double largest_exact = 96;
  constexpr double sizes_per_doubling = 8;
  if (!upright || pixels > largest_exact) {
    pixels = std::exp2(std::ceil(std::log2(pixels) * sizes_per_doubling) / sizes_per_doubling);
  }
  pixels = std::clamp<double>(pixels, 1, GlyphAtlas::largest_size);
  return static_cast<int>(std::lround(pixels * GlyphAtlas::size_steps));
}

double line_start(const TextStyle& style, double width) {
  const double spare = style.wrap.value_or(0) - width;
  return style.align == Align::left ? 0 : spare / (style.align == Align::center ? 2 : 1);
}

}  // namespace

const Typeface& TextPainter::lay_out(std::string_view text, double size, const TextStyle& style) {
  not_negative(size, "the size");
  if (style.wrap) positive(*style.wrap, "wrap");
  if (built_in_ == nullptr) {
    const auto file = default_font_file();
    built_in_ = std::make_shared<Typeface>(std::string(file.begin(), file.end()), "default font");
  }
  faces_.assign(1, style.font != nullptr ? &style.font->typeface : &built_in_);
  if (style.font != nullptr) {
    for (const auto& font : style.font->fallbacks) faces_.push_back(&font->typeface);
  }
  for (const auto& font : fallbacks) faces_.push_back(&font->typeface);
  faces_.push_back(&built_in_);
  layout_.lay_out(text, faces_, style.wrap.value_or(HUGE_VAL) / size);
  return **faces_.front();
}

Vec2 TextPainter::measure(std::string_view text, double size, const TextStyle& style) {
  const Typeface& face = lay_out(text, size, style);
  double width = 0;
  for (const auto& line : layout_.lines()) width = std::max(width, line.width);
  const auto more_lines = static_cast<double>(layout_.lines().size() - 1);
  return Vec2{width, 1 + more_lines * face.line_spacing()} * size;
}

void TextPainter::draw(Graphics& graphics, const Placement& at, std::string_view text, double size,
                       Color color, const TextStyle& style) {
  const Typeface& face = lay_out(text, size, style);
  const Affine& m = at.to_pixels;
  const double pixels = size * std::max(m.x.length(), m.y.length());
  if (!(pixels > 0.25) || !std::isfinite(pixels)) return;
  const bool upright = m.x.y == 0 && m.y.x == 0 && m.x.x > 0 && std::abs(m.x.x / m.y.y - 1) < 1e-6;
  const int steps = raster_size(pixels, upright);
  const double raster = 1.0 * steps / GlyphAtlas::size_steps;
  // Glyphs that have their own size go on the pixel grid, texel for pixel.
  const bool snaps = upright && std::abs(raster - pixels) <= 0.5 / GlyphAtlas::size_steps;
  Placement glyph_at{snaps ? Affine{} : m * Affine::scaling(Vec2{size, size} / raster), at.order};
  const Color tint = color.premultiplied();

  double baseline = face.ascent() * size;
  for (const auto& line : layout_.lines()) {
    const double start = line_start(style, line.width * size);
    for (const auto& glyph : layout_.glyphs_of(line)) {
      Vec2 pen = m.point({start + glyph.x * size, baseline});
      if (!graphics.visible({pen.x - 3 * pixels, pen.y - 3 * pixels, 6 * pixels, 6 * pixels})) {
        continue;
      }
      int phase = 0;
      if (snaps) {
        const double x = std::round(pen.x * GlyphAtlas::phases) / GlyphAtlas::phases;
        pen = {std::floor(x), std::round(pen.y)};
        phase = static_cast<int>((x - pen.x) * GlyphAtlas::phases);
      }
      const GlyphAtlas::Entry entry = atlas_.find(*glyph.face, glyph.index, steps, phase);
      if (entry.page == TextureId::none) continue;
      glyph_at.to_pixels.origin = pen;
      graphics.add_rect(glyph_at, entry.rect,
                        {entry.page, snaps ? Filter::point : Filter::bilinear}, entry.uv, tint);
    }
    baseline += face.line_spacing() * size;
  }
}

void TextPainter::trace(Tracer& tracer) const {
  for (const auto& font : fallbacks) tracer.mark(font);
}

}  // namespace gmr
