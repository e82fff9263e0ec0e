#pragma once

#include <cstdint>
#include <string_view>

namespace gmr {

// Alpha is straight unless a name says premultiplied.
struct Color {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  friend constexpr bool operator==(Color, Color) = default;
  // Tints one colour by another.
  friend constexpr Color operator*(Color p, Color q) {
    return {times(p.r, q.r), times(p.g, q.g), times(p.b, q.b), times(p.a, q.a)};
  }
  constexpr Color premultiplied() const { return a == 255 ? *this : *this * Color{a, a, a, 255}; }
  // `share` is from 0 to 1.
  Color faded(double share) const;

  // Each throws an error that says what is wrong.
  static Color named(std::string_view name);
  // "#RGB", "#RGBA", "#RRGGBB" or "#RRGGBBAA".
  static Color from_hex(std::string_view hex);
  static Color from_channels(double r, double g, double b, double a = 255);

 private:
  static constexpr std::uint8_t times(int p, int q) {
    return static_cast<std::uint8_t>((p * q + 127) / 255);
  }
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};
inline constexpr Color transparent{0, 0, 0, 0};

}  // namespace gmr
