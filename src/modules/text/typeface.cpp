#include "modules/text/typeface.hpp"

#include <hb.h>

#include <algorithm>

namespace gmr {
namespace {

// Only the main thread shapes, so one buffer serves every face.
hb_buffer_t* empty_buffer() {
  static const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(
      hb_buffer_create(), &hb_buffer_destroy);
  hb_buffer_clear_contents(buffer.get());
  return buffer.get();
}

bool decomposes(char32_t character) {
  hb_codepoint_t base = 0;
  hb_codepoint_t mark = 0;
  return hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &base, &mark) != 0;
}

}  // namespace

bool is_default_ignorable(char32_t c) {
  if (c < 0xAD) return false;
  return c == 0xAD || c == 0x34F || c == 0x61C || (c >= 0x180B && c <= 0x180E) ||
         (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF ||
         (c >= 0xE0000 && c <= 0xE0FFF);
}

std::uint32_t script_of(char32_t character) {
  if (character < 0x80) {
    const char32_t lower = character | 0x20;
    return lower >= 'a' && lower <= 'z' ? static_cast<std::uint32_t>(HB_SCRIPT_LATIN) : 0;
  }
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  const bool is_shared =
      script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
  return is_shared ? 0 : static_cast<std::uint32_t>(script);
}

void Typeface::DestroyFont::operator()(hb_font_t* font) const { hb_font_destroy(font); }

void Typeface::set_up(const Metrics& metrics, ShapingFont font) {
  metrics_ = metrics;
  for (char32_t c = 0; c < ascii_glyphs_.size(); ++c) ascii_glyphs_[c] = look_up(c);
  tables_ = std::move(font);
  font_.reset(hb_font_create_sub_font(tables_.get()));

  hb_font_funcs_t* functions = hb_font_funcs_create();
  hb_font_funcs_set_nominal_glyph_func(
      functions,
      [](hb_font_t*, void* face, hb_codepoint_t character, hb_codepoint_t* index, void*) {
        *index = static_cast<const Typeface*>(face)->glyph_of(character);
        return static_cast<hb_bool_t>(*index != 0);
      },
      nullptr, nullptr);
  hb_font_funcs_set_glyph_h_advance_func(
      functions,
      [](hb_font_t*, void* face, hb_codepoint_t index, void*) -> hb_position_t {
        auto& self = *static_cast<Typeface*>(face);
        if (index >= self.first_advances_.size()) return self.advance_of(index);
        int& advance = self.first_advances_[index];
        if (advance == 0) advance = self.advance_of(index);
        return advance;
      },
      nullptr, nullptr);
  hb_font_set_funcs(font_.get(), functions, this, nullptr);
  hb_font_funcs_destroy(functions);
}

double Typeface::bold_smear() const {
  return metrics_.pixel > 0 ? std::min(metrics_.pixel, 0.2) : metrics_.em / 20;
}

bool Typeface::covers(std::span<const std::uint32_t> cluster) const {
  const auto is_covered = [&](char32_t c) { return glyph_of(c) != 0 || is_default_ignorable(c); };
  if (std::all_of(cluster.begin(), cluster.end(), is_covered)) return true;
  if (cluster.size() == 1 && !decomposes(cluster.front())) return false;
  std::vector<Glyph> glyphs;
  shape({cluster, 0, cluster.size(), script_of(cluster.front())}, glyphs);
  return std::none_of(glyphs.begin(), glyphs.end(), [](const Glyph& g) { return g.index == 0; });
}

void Typeface::shape(const Item& item, std::vector<Glyph>& glyphs) const {
  hb_buffer_t* buffer = empty_buffer();
  hb_buffer_add_codepoints(buffer, item.context.data(), static_cast<int>(item.context.size()),
                           static_cast<unsigned>(item.first),
                           static_cast<int>(item.end - item.first));
  hb_buffer_set_direction(buffer, item.rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer,
                       item.script != 0 ? static_cast<hb_script_t>(item.script) : HB_SCRIPT_COMMON);
  hb_shape(font_.get(), buffer, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  glyphs.clear();
  if (positions == nullptr) return;
  const double unit = metrics_.unit;
  for (unsigned i = 0; i < count; ++i) {
    const int kern = i + 1 < count ? kerning(infos[i].codepoint, infos[i + 1].codepoint) : 0;
    glyphs.push_back({infos[i].codepoint, infos[i].cluster,
                      (1.0 * positions[i].x_advance + kern) * unit, positions[i].x_offset * unit,
                      positions[i].y_offset * -unit});
  }
}

}  // namespace gmr
