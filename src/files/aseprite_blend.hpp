#pragma once

#include <string>

#include "base/color.hpp"

// Aseprite's blend modes, by their numbers in its files.
namespace gmr::aseprite {

bool can_blend(int mode);
// What a message calls a mode that cannot be blended.
std::string unsupported_mode_name(int mode);
// Lays `top` on `under`, with an opacity from 0 to 255. The mode is one that can be blended.
Color blend(int mode, Color under, Color top, int opacity);
// a × b ÷ 255, rounded.
constexpr int scaled(int a, int b) {
  const int product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

}  // namespace gmr::aseprite
