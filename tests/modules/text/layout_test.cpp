#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>
#include <random>
#include <sstream>

#include "base/error.hpp"
#include "modules/text/layout_cache.hpp"
#include "modules/text/opentype.hpp"

namespace gmr {

std::span<const std::uint8_t> default_font_file();

namespace {

FaceChain built_in() {
  const auto file = default_font_file();
  return {read_opentype(std::string(file.begin(), file.end()), "default font")};
}

TEST(TextLayout, HoldsTogetherForAnyMixOfScripts) {
  const std::vector<std::string> parts{
      "word", "fi",     " ",      "  ",     "\n",     "\r\n",   "\r",     "\t",     "-",
      "אבג",  "سلام",   "12",     "(",      ")",      "あ",     "。",     "\u0301", "\u00AD",
      "\xFF", "\u200D", "\u200B", "\u202E", "\u2067", "\u2069", "\u0600", "\x1C",   "😀"};
  const FaceChain faces = built_in();
  Typesetter typesetter;
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string string;
    for (auto count = random() % 16; count > 0; --count) string += parts[random() % parts.size()];
    const double wrap = 40.0 + static_cast<double>(random() % 100);
    const TextStyle style{.wrap = wrap, .direction = static_cast<TextDirection>(random() % 3)};
    const auto layout = typesetter.lay_out({string, 20, style}, faces);
    SCOPED_TRACE(string);

    ASSERT_EQ(layout->offset_of(layout->length()), string.size());
    for (std::size_t index = 0; index <= layout->length(); ++index) {
      ASSERT_EQ(layout->index_of(layout->offset_of(index)), index);
      const Rect caret = layout->caret(index);
      ASSERT_TRUE(caret.x > -1e-6 && caret.x < wrap + 1e-6);
      ASSERT_LE(layout->index_at(caret.center()), layout->length());
    }
    for (const auto& line : layout->lines()) {
      ASSERT_LE(line.box.w, wrap + 1e-6);
      double covered = 0;
      for (const Rect& rect : layout->selection(line.first, line.end)) covered += rect.w;
      ASSERT_NEAR(covered, line.box.w, 1e-6);
    }
  }
}

TEST(TextLayout, ASelectionSplitsWhereDirectionsMix) {
  const auto layout = Typesetter().lay_out({"ab אבג\ncd", 20}, built_in());
  EXPECT_EQ(layout->selection(0, 4).size(), 2U);
  EXPECT_EQ(layout->selection(0, 6).size(), 1U);
  EXPECT_EQ(layout->selection(0, 99).size(), 2U);
  EXPECT_TRUE(layout->selection(3, 3).empty());
}

TEST(LayoutCache, KeepsWhatEachFrameUsesAndDropsTheRest) {
  const FaceChain faces = built_in();
  Typesetter typesetter;
  LayoutCache cache;
  const auto add = [&](const std::string& string, int frame) {
    return cache.add({string, 20}, typesetter.lay_out({string, 20}, faces), frame);
  };
  const auto steady = add("steady", 0);
  for (int frame = 0; frame < 2000; ++frame) {
    add(text("Score ", frame), frame);
    const auto* found = cache.find({"steady", 20}, faces, frame);
    ASSERT_TRUE(found != nullptr && *found == steady);
  }
  EXPECT_EQ(cache.find({"Score 0", 20}, faces, 2000), nullptr);
  EXPECT_EQ(cache.find({"steady", 21}, faces, 2000), nullptr);
  EXPECT_EQ(cache.find({"steady", 20}, built_in(), 2000), nullptr);
}

struct Sample {
  const char* font;  // under /usr/share/fonts
  const char* string;
};

class Shaping : public testing::TestWithParam<Sample> {};

// Empty if the command is not installed.
std::string output_of(const std::string& command) {
  std::string output;
  if (std::FILE* pipe = popen((command + " 2>/dev/null").c_str(), "r")) {
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    pclose(pipe);
  }
  return output;
}

TEST_P(Shaping, GivesTheGlyphsAndPlacesThatHbShapeDoes) {
  const std::string path = text("/usr/share/fonts/", GetParam().font);
  // With no advances, it lists each glyph's place as [1@x,y|2@x,y], and leaves out 0,0.
  const std::string expected =
      output_of(text("LC_ALL=C.UTF-8 hb-shape --no-glyph-names --no-clusters --no-advances ", path,
                     " '", GetParam().string, "'"));
  if (expected.empty()) GTEST_SKIP() << "needs hb-shape and " << path;

  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const FaceChain faces{read_opentype(bytes.str(), path)};
  const auto layout =
      Typesetter().lay_out({GetParam().string, 1 / faces[0]->metrics().unit}, faces);
  std::string seen;
  for (const auto& run : layout->runs()) {
    for (const auto& glyph : layout->glyphs_of(run)) {
      const long x = std::lround(glyph.pen.x);
      const long y = std::lround(-glyph.pen.y);
      seen +=
          text(seen.empty() ? "[" : "|", glyph.index, x != 0 || y != 0 ? text("@", x, ",", y) : "");
    }
  }
  EXPECT_EQ(seen + "]\n", expected);
}

INSTANTIATE_TEST_SUITE_P(
    Scripts, Shaping,
    testing::Values(Sample{"truetype/noto/NotoSans-Regular.ttf", "AVATAR,office,Vie\u0323\u0302t"},
                    Sample{"truetype/noto/NotoSansArabic-Regular.ttf", "السَّلَامُ،عليكم"},
                    Sample{"truetype/noto/NotoNastaliqUrdu-Regular.ttf", "خوشآمدید"},
                    Sample{"truetype/noto/NotoSansHebrew-Regular.ttf", "שָׁלוֹם־עוֹלָם"},
                    Sample{"truetype/noto/NotoSansDevanagari-Regular.ttf", "हिन्दीक्षत्रियकर्मश्री"},
                    Sample{"truetype/noto/NotoSansTamil-Regular.ttf", "கொடுதமிழ்"},
                    Sample{"truetype/noto/NotoSansThai-Regular.ttf", "ที่ทีน้ำปู่ญู"},
                    Sample{"opentype/ipafont-gothic/ipag.ttf",
                           "日本語のか\u3099っこう、テキスト。"},
                    Sample{"truetype/inter-vf/Inter-roman.var.ttf", "AVATAR.To"}),
    [](const auto& info) { return text("sample", info.index); });

}  // namespace
}  // namespace gmr
