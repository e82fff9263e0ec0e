#include <gtest/gtest.h>

#include <string>

#include "base/utf8.hpp"

namespace gmr {

namespace {

TEST(Utf8, ValidatingAndDecodingAgreeOnWhatIsDamaged) {
  // Too long a form, a surrogate, past U+10FFFF, cut short, and a stray continuation byte.
  for (const std::string bad :
       {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    const std::string bytes = "é" + bad + "z";
    EXPECT_EQ(find_invalid_utf8(bytes), 2U);
    std::u32string characters;
    for (std::string_view rest = bytes; !rest.empty();) characters += take_character(rest);
    EXPECT_EQ(characters, U"é\uFFFDz");
  }
  EXPECT_TRUE(is_utf8("aé€🎮"));
}

}  // namespace

}  // namespace gmr
