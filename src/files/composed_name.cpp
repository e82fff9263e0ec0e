#include "files/composed_name.hpp"

// HarfBuzz has these tables already, and utf8proc's would be a second copy on the web.
#include <hb.h>

#include <algorithm>
#include <vector>

#include "base/utf8.hpp"

namespace gmr {
namespace {

using Characters = std::vector<hb_codepoint_t>;

// Zero for a letter. Accents are kept in the order of this number.
int combining_class(hb_codepoint_t character) {
  return hb_unicode_combining_class(hb_unicode_funcs_get_default(), character);
}

void add_decomposed(Characters& out, hb_codepoint_t character) {
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  if (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &first, &second) != 0) {
    add_decomposed(out, first);
    if (second != 0) add_decomposed(out, second);
    return;
  }
  const int rank = combining_class(character);
  auto place = out.end();
  while (rank != 0 && place != out.begin() && combining_class(place[-1]) > rank) --place;
  out.insert(place, character);
}

Characters composed(const Characters& parts) {
  Characters out;
  std::size_t letter = 0;
  for (const hb_codepoint_t part : parts) {
    const int rank = combining_class(part);
    const bool reaches =
        !out.empty() && (letter + 1 == out.size() || combining_class(out.back()) < rank);
    hb_codepoint_t joined = 0;
    if (reaches &&
        hb_unicode_compose(hb_unicode_funcs_get_default(), out[letter], part, &joined) != 0) {
      out[letter] = joined;
      continue;
    }
    if (rank == 0) letter = out.size();
    out.push_back(part);
  }
  return out;
}

void add_utf8(std::string& out, hb_codepoint_t character) {
  const int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  out += static_cast<char>((more == 0 ? 0 : 0xff80 >> more) | character >> (6 * more));
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (character >> (6 * i) & 63));
}

}  // namespace

std::string composed_name(std::string_view name) {
  const bool is_ascii =
      std::all_of(name.begin(), name.end(), [](char c) { return (c & 128) == 0; });
  if (is_ascii || !is_utf8(name)) return std::string(name);
  Characters parts;
  while (!name.empty()) add_decomposed(parts, take_character(name));
  std::string result;
  for (const hb_codepoint_t character : composed(parts)) add_utf8(result, character);
  return result;
}

}  // namespace gmr
