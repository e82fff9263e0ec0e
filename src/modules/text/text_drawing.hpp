#pragma once

#include "modules/text/glyph_atlas.hpp"
#include "modules/text/text_layout.hpp"
#include "modules/text/text_style.hpp"

namespace gmr {

// Adds a layout's quads: its shadow, then its outline, then its glyphs and icons. `seconds` moves
// what waves or shakes.
void draw_layout(Graphics& graphics, GlyphAtlas& atlas, const Placement& at,
                 const TextLayout& layout, const TextPaint& paint, double seconds);

}  // namespace gmr
