#pragma once

#include <string_view>

namespace gmr {

inline constexpr char32_t replacement_character = 0xFFFD;

// Takes the first character off text that is not empty. A sequence that is damaged or cut short
// gives one replacement character.
char32_t take_character(std::string_view& text);

// The offset of the first sequence that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view bytes);
inline bool is_utf8(std::string_view bytes) {
  return find_invalid_utf8(bytes) == std::string_view::npos;
}

inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace gmr
