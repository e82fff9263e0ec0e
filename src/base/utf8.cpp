#include "base/utf8.hpp"

#include <utf8proc.h>

namespace gmr {

namespace {

// The length of the first character, or less than 1 if it is invalid.
utf8proc_ssize_t decode(std::string_view text, utf8proc_int32_t& character) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                          static_cast<utf8proc_ssize_t>(text.size()), &character);
}

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  if (const auto length = decode(text, character); length > 0) {
    text.remove_prefix(static_cast<std::size_t>(length));
    return static_cast<char32_t>(character);
  }
  do {
    text.remove_prefix(1);
  } while (!text.empty() && is_continuation_byte(text.front()));
  return replacement_character;
}

std::size_t find_invalid_utf8(std::string_view bytes) {
  utf8proc_int32_t character = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const auto length = (bytes[at] & 0x80) == 0 ? 1 : decode(bytes.substr(at), character);
    if (length < 1) return at;
    at += static_cast<std::size_t>(length);
  }
  return std::string_view::npos;
}

}  // namespace gmr
