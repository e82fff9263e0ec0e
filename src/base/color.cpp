#include "base/color.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/error.hpp"

namespace gmr {
namespace {

struct NamedColor {
  std::string_view name;
  Color color;
};

constexpr std::array<NamedColor, 21> palette{{
    {"white", white},
    {"black", black},
    {"red", {255, 0, 0}},
    {"green", {0, 255, 0}},
    {"lime", {0, 255, 0}},
    {"blue", {0, 0, 255}},
    {"yellow", {255, 255, 0}},
    {"cyan", {0, 255, 255}},
    {"magenta", {255, 0, 255}},
    {"orange", {255, 165, 0}},
    {"purple", {128, 0, 128}},
    {"pink", {255, 192, 203}},
    {"brown", {139, 69, 19}},
    {"gold", {255, 215, 0}},
    {"gray", {128, 128, 128}},
    {"grey", {128, 128, 128}},
    {"dark_gray", {64, 64, 64}},
    {"dark_grey", {64, 64, 64}},
    {"light_gray", {192, 192, 192}},
    {"light_grey", {192, 192, 192}},
    {"transparent", transparent},
}};

std::uint8_t channel(double value) {
  if (!(value > -0.5 && value < 255.5)) {
    fail(Fault::argument, "a color's channels go from 0 to 255, got ", value);
  }
  return static_cast<std::uint8_t>(std::lround(value));
}

}  // namespace

Color Color::faded(double share) const { return {r, g, b, channel(a * share)}; }

Color Color::named(std::string_view name) {
  for (const auto& entry : palette) {
    if (entry.name == name) return entry.color;
  }
  std::vector<std::string_view> names;
  for (const auto& entry : palette) names.push_back(entry.name);
  fail_unknown("color", name, names);
}

Color Color::from_hex(std::string_view hex) {
  const std::string_view digits = hex.substr(hex.starts_with('#') ? 1 : hex.size());
  const std::size_t size = digits.size();
  if ((size != 3 && size != 4 && size != 6 && size != 8) ||
      digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    fail(Fault::argument, "\"", hex.substr(0, 40),
         "\" is no hex color; write #RGB, #RRGGBB or #RRGGBBAA with the digits 0-9 and A-F");
  }
  const std::size_t width = size <= 4 ? 1 : 2;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i * width < size; ++i) {
    std::from_chars(digits.data() + i * width, digits.data() + (i + 1) * width, channels[i], 16);
    if (width == 1) channels[i] *= 17;
  }
  return {channels[0], channels[1], channels[2], channels[3]};
}

Color Color::from_channels(double r, double g, double b, double a) {
  return {channel(r), channel(g), channel(b), channel(a)};
}

}  // namespace gmr
