#include "files/aseprite_blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace gmr::aseprite {
namespace {

enum Mode : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide
};

std::uint8_t byte(int value) { return static_cast<std::uint8_t>(value); }

// a ÷ b as a share of 255, and no more than that.
int ratio(int a, int b) {
  if (a == 0) return 0;
  return a >= b ? 255 : (a * 255 + b / 2) / b;
}

int softly_lit(double under, double top) {
  const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
  const double reach = top <= 0.5 ? under * (1 - under) : lifted - under;
  return static_cast<int>(std::floor((under + (2 * top - 1) * reach) * 255 + 0.5));
}

// One channel of two opaque colours, as in the W3C's Compositing and Blending.
int mixed(int mode, int under, int top) {
  switch (mode) {
    case multiply: return scaled(under, top);
    case screen: return under + top - scaled(under, top);
    case overlay: return mixed(hard_light, top, under);
    case darken: return std::min(under, top);
    case lighten: return std::max(under, top);
    case color_dodge: return ratio(under, 255 - top);
    case color_burn: return 255 - ratio(255 - under, top);
    case hard_light:
      return top < 128 ? scaled(under, 2 * top) : mixed(screen, under, 2 * top - 255);
    case soft_light: return softly_lit(under / 255.0, top / 255.0);
    case difference: return std::abs(under - top);
    case exclusion: return under + top - 2 * scaled(under, top);
    case addition: return std::min(under + top, 255);
    case subtract: return std::max(under - top, 0);
    case divide: return ratio(under, top);
    default: return top;
  }
}

Color over(Color under, Color top, int opacity) {
  const int share = scaled(top.a, opacity);
  if (share == 0) return under;
  if (under.a == 0 || share == 255) return {top.r, top.g, top.b, byte(share)};
  const int alpha = share + under.a - scaled(under.a, share);
  const auto channel = [&](int from, int to) { return byte(from + (to - from) * share / alpha); };
  return {channel(under.r, top.r), channel(under.g, top.g), channel(under.b, top.b), byte(alpha)};
}

// The two have the same alpha.
Color towards(Color a, Color b, int share) {
  const auto channel = [&](int from, int to) { return byte(from + scaled(to - from, share)); };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), a.a};
}

}  // namespace

bool can_blend(int mode) { return mode < hue || (mode > luminosity && mode <= divide); }

std::string unsupported_mode_name(int mode) {
  constexpr std::array names{"Hue", "Saturation", "Color", "Luminosity"};
  return mode >= hue && mode <= luminosity ? names[mode - hue] : text("number ", mode);
}

Color blend(int mode, Color under, Color top, int opacity) {
  const Color plain = over(under, top, opacity);
  if (mode == normal || under.a == 0) return plain;
  const Color mix{byte(mixed(mode, under.r, top.r)), byte(mixed(mode, under.g, top.g)),
                  byte(mixed(mode, under.b, top.b)), top.a};
  const Color full = over(under, mix, opacity);
  // A mode takes effect only as far as there is something under it. Aseprite weighs that twice.
  return towards(towards(plain, full, under.a), full, scaled(under.a, scaled(top.a, opacity)));
}

}  // namespace gmr::aseprite
