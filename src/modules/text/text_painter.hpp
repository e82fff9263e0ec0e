#pragma once

#include <unordered_set>

#include "base/clock.hpp"
#include "modules/graphics/graphics.hpp"
#include "modules/text/font.hpp"
#include "modules/text/glyph_atlas.hpp"
#include "modules/text/layout_cache.hpp"
#include "modules/text/text_layout.hpp"
#include "modules/text/text_style.hpp"

namespace gmr {

// Lays text out, and draws it from glyphs that are rendered at the size that they have on the
// screen. It is a service of the VM.
class TextPainter : public Traceable {
 public:
  TextPainter(TextureStore& store, Log& log, const Clock& clock)
      : log_(log), clock_(clock), atlas_(store) {}

  // `size` is the height of a line. A recent layout comes from a cache, with no allocation. It may
  // be kept for any time, but only a new call follows a change of fonts.
  std::shared_ptr<const TextLayout> lay_out(std::string_view text, double size,
                                            const TextStyle& style = {});
  // The placement's origin is at the top of the first line. Plain text is `{.color = color}`.
  void draw(Graphics& graphics, const Placement& at, const TextLayout& layout,
            const TextPaint& paint);

  void draw(Graphics& graphics, const Placement& at, std::string_view text, double size,
            Color color, const TextStyle& style = {});
  Vec2 measure(std::string_view text, double size, const TextStyle& style = {});

  // A new layout, past the cache.
  std::shared_ptr<const TextLayout> typeset(const TextSource& source);
  // The faces that text in `font` now comes from. Good until the next call.
  const FaceChain& faces_of(const Font* font);
  // Lets go of the faces that only cached layouts hold.
  void forget_layouts() { cache_.clear(); }

  void trace(Tracer& tracer) const override;

  // Asked for what a font and its own fallbacks lack, before the built-in font is.
  std::vector<Ref<Font>> fallbacks;

 private:
  const std::shared_ptr<const TextLayout>& cached(const TextSource& source);
  void report_missing(const TextLayout& layout);

  Log& log_;
  const Clock& clock_;
  GlyphAtlas atlas_;
  std::shared_ptr<Typeface> built_in_;
  FaceChain faces_;
  Typesetter typesetter_;
  LayoutCache cache_;
  std::unordered_set<char32_t> reported_;
};

}  // namespace gmr
