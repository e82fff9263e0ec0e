#include "modules/text/text_drawing.hpp"

#include <algorithm>

#include "modules/graphics/sprite.hpp"

namespace gmr {
namespace {

constexpr double italic_slant = 0.2;
constexpr double exact_sizes_per_pixel = 4;

// How a run's glyphs are rendered.
struct Raster {
  double size = 0;     // pixels in a line
  bool snaps = false;  // whether they go on the pixel grid, texel for pixel
};

// Text that zooms would fill the atlas with every size on the way, so large and turned text take
// the next of a few sizes and are scaled down.
Raster choose_raster(const Typeface::Metrics& font, double pixels, bool upright, double largest) {
  constexpr double largest_exact = 96;
  constexpr double sizes_per_doubling = 8;
  constexpr double tolerance = 0.5 / exact_sizes_per_pixel;
  if (upright && font.pixel > 0 && pixels >= 1 && pixels <= largest) {
    // A pixel font is sharp only where its em is whole, which its line need not be.
    const double whole = std::round(pixels * font.em) / font.em;
    if (std::abs(whole - pixels) <= tolerance) return {whole, true};
  }
  double size = pixels;
  if (!upright || pixels > largest_exact) {
    size = std::exp2(std::ceil(std::log2(pixels) * sizes_per_doubling) / sizes_per_doubling);
  }
  size = std::round(std::clamp(size, 1.0, largest) * exact_sizes_per_pixel) / exact_sizes_per_pixel;
  return {size, upright && std::abs(size - pixels) <= tolerance};
}

std::uint16_t in_steps(double pixels) {
  return static_cast<std::uint16_t>(std::lround(pixels * GlyphAtlas::size_steps));
}

// Lengths that are rounded like this stay the same wherever the text is.
Vec2 whole_pixels(Vec2 v) { return {std::round(v.x), std::round(v.y)}; }

// From -1 to 1, and the same for the same seed.
double jitter(std::uint64_t seed) {
  seed *= 0x9E3779B97F4A7C15;
  seed = (seed ^ seed >> 29) * 0xBF58476D1CE4E5B9;
  return static_cast<double>(seed >> 54) / 511.5 - 1;
}

// One pass over the glyphs.
struct Layer {
  Vec2 offset;
  double outline = 0;
  std::optional<Color> color;  // with none, each run has its own
};

class Drawing {
 public:
  Drawing(Graphics& graphics, GlyphAtlas& atlas, const Placement& at, const TextLayout& layout,
          const TextPaint& paint, double seconds)
      : graphics_(graphics),
        atlas_(atlas),
        at_(at),
        layout_(layout),
        paint_(paint),
        seconds_(seconds) {
    const Affine& m = at.to_pixels;
    scale_ = std::max(m.x.length(), m.y.length());
    upright_ = m.x.y == 0 && m.y.x == 0 && m.x.x > 0 && std::abs(m.x.x / m.y.y - 1) < 1e-6;
  }

  void draw(const Layer& layer) {
    for (const TextLayout::Run& run : layout_.runs()) {
      const double pixels = run.size * scale_;
      if (!(pixels > 0.25) || !std::isfinite(pixels)) continue;
      if (!run.look.icon) {
        draw_glyphs(run, layer, pixels);
      } else if (!layer.color) {
        draw_icon(run);
      }
    }
  }

 private:
  Color fade() const { return {255, 255, 255, paint_.color.a}; }

  // Where waving and shaking have taken a cluster.
  Vec2 motion(const TextLayout::Run& run, std::uint32_t cluster) const {
    constexpr double turns_a_second = 1.2;
    constexpr double clusters_a_turn = 10;
    constexpr double shakes_a_second = 20;
    Vec2 moved;
    if (run.look.wave) {
      moved.y =
          Vec2::from_angle(360 * (seconds_ * turns_a_second - cluster / clusters_a_turn)).y / 8;
    }
    if (run.look.shake) {
      const auto shake = static_cast<std::uint64_t>(std::fmod(seconds_ * shakes_a_second, 1e9));
      const std::uint64_t seed = shake << 32 | std::uint64_t{cluster} << 1;
      moved += Vec2{jitter(seed), jitter(seed + 1)} / 14;
    }
    return moved * layout_.lines()[run.line].box.h;
  }

  void draw_glyphs(const TextLayout::Run& run, const Layer& layer, double pixels) {
    constexpr double widest_outline = 48;  // in texels; the time to grow one is its square
    const Typeface::Metrics& font = run.face->metrics();
    const double outline = std::min(layer.outline / run.size, widest_outline);  // in lines
    const double largest = std::min<double>(GlyphAtlas::largest_size,
                                            outline > 0 ? widest_outline / outline : HUGE_VAL);
    const Raster raster = choose_raster(font, pixels, upright_, largest);
    const bool is_blocky = raster.snaps && font.pixel > 0;
    const auto thickness = [&](double lines) -> std::uint16_t {
      if (lines == 0) return 0;
      const double texels = std::min(lines * raster.size, 256.0);
      const double steps = is_blocky ? 1 : 8;
      return in_steps(std::max(1.0, std::round(texels * steps)) / steps);
    };
    GlyphAtlas::Key key{run.face,          0, in_steps(raster.size), 0, thickness(run.smear),
                        thickness(outline)};

    const Affine& m = at_.to_pixels;
    Placement glyph_at{
        raster.snaps ? Affine{} : m * Affine::scaling(Vec2{run.size, run.size} / raster.size),
        at_.order};
    if (run.look.italic) glyph_at.to_pixels.y -= glyph_at.to_pixels.x * italic_slant;
    const bool is_hard = raster.snaps && (is_blocky || !run.look.italic);
    const Filter filter = is_hard ? Filter::point : Filter::bilinear;

    const std::optional<Color> own = layer.color ? layer.color : run.look.color;
    const Color tint = (own ? *own * fade() : paint_.color).premultiplied();
    const Color picture_tint = layer.color ? tint : fade().premultiplied();

    const TextLayout::Line& line = layout_.lines()[run.line];
    Vec2 start = m.point({line.box.x, line.baseline});
    if (is_blocky) start = whole_pixels(start);
    start += raster.snaps ? whole_pixels(m.vector(layer.offset)) : m.vector(layer.offset);
    const bool moves = run.look.wave || run.look.shake;
    const double reach = (3 + outline) * pixels;

    for (const TextLayout::Glyph& glyph : layout_.glyphs_of(run)) {
      if (glyph.cluster >= paint_.reveal) continue;
      Vec2 pen = start + m.vector(moves ? glyph.pen + motion(run, glyph.cluster) : glyph.pen);
      if (!graphics_.visible({pen.x - reach, pen.y - reach, 2 * reach, 2 * reach})) continue;
      if (is_blocky) {
        pen = whole_pixels(pen);
      } else if (raster.snaps) {
        const double x = std::round(pen.x * GlyphAtlas::phases) / GlyphAtlas::phases;
        pen = {std::floor(x), std::round(pen.y)};
        key.phase = static_cast<std::uint16_t>((x - pen.x) * GlyphAtlas::phases);
      }
      key.glyph = glyph.index;
      const GlyphAtlas::Entry& entry = atlas_.find(key);
      if (entry.page == TextureId::none) continue;
      glyph_at.to_pixels.origin = pen;
      graphics_.add_rect(glyph_at, entry.rect, {entry.page, filter}, entry.uv,
                         entry.has_own_colors ? picture_tint : tint);
    }
  }

  // An icon is as high as a line of its size.
  void draw_icon(const TextLayout::Run& run) {
    const TextLayout::Glyph& glyph = layout_.glyphs_of(run).front();
    if (glyph.cluster >= paint_.reveal || glyph.index >= paint_.icons.size()) return;
    const TextLayout::Line& line = layout_.lines()[run.line];
    const double top = line.baseline - layout_.faces().front()->metrics().ascent * run.size;
    const Vec2 corner = Vec2{line.box.x, top} + glyph.pen + motion(run, glyph.cluster);
    const Rect box{corner.x, corner.y, layout_.width_of(glyph.cluster), run.size};

    const TextIcon& icon = paint_.icons[glyph.index];
    if (icon.sprite == nullptr) {
      return graphics_.draw(*icon.texture, icon.texture->whole(), at_, box, fade());
    }
    const Sprite& sprite = *icon.sprite;
    if (!(sprite.size().x > 0 && sprite.size().y > 0)) return;
    Rect source = sprite.source();
    if (sprite.flip_x) source.w = -source.w;
    if (sprite.flip_y) source.h = -source.h;
    graphics_.draw(sprite.texture(), source, at_ * stretching(sprite.size(), box),
                   sprite.shown_rect(), sprite.color().faded(sprite.alpha()) * fade());
  }

  Graphics& graphics_;
  GlyphAtlas& atlas_;
  const Placement& at_;
  const TextLayout& layout_;
  const TextPaint& paint_;
  double seconds_;
  double scale_ = 1;  // pixels in a unit
  bool upright_ = false;
};

}  // namespace

void draw_layout(Graphics& graphics, GlyphAtlas& atlas, const Placement& at,
                 const TextLayout& layout, const TextPaint& paint, double seconds) {
  Drawing drawing(graphics, atlas, at, layout, paint, seconds);
  if (paint.shadow) drawing.draw({*paint.shadow, paint.outline, paint.shadow_color});
  if (paint.outline > 0) drawing.draw({{}, paint.outline, paint.outline_color});
  drawing.draw({});
}

}  // namespace gmr
