// A Ruby String as bytes.
#pragma once

#include <mruby.h>
#include <mruby/string.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gmr::ruby {

inline std::string_view bytes_of(mrb_value string) {
  return {RSTRING_PTR(string), static_cast<std::size_t>(RSTRING_LEN(string))};
}

inline mrb_value string_from(mrb_state* mrb, std::string_view bytes) {
  return mrb_str_new(mrb, bytes.data(), static_cast<mrb_int>(bytes.size()));
}

// It takes constant time from the second call on, while the String stays ASCII.
inline bool is_ascii(mrb_value string) { return mrb_str_ascii_p(mrb_str_ptr(string)); }

// Any code below 2^31, as `pack` allows, not only those of Unicode.
inline std::string utf8_of(std::uint32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  std::array<char, 6> bytes{};
  std::size_t first = bytes.size() - 1;
  std::uint32_t room = 0x3F;  // the most that the first byte can hold
  for (; code > room && first > 0; code >>= 6, room >>= 1)
    bytes[first--] = static_cast<char>(0x80 | (code & 0x3F));
  bytes[first] = static_cast<char>(~room << 1 | code);
  return {bytes.data() + first, bytes.size() - first};
}

}  // namespace gmr::ruby
