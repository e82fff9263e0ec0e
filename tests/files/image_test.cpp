#include "files/image.hpp"

#include <random>

#include "files/disk_fixture.hpp"
#include "files/image_edits.hpp"

namespace gmr {
namespace {

using namespace std::string_literals;
using ImageTest = DiskTest;
using Pixels = std::vector<std::uint8_t>;

std::string big_endian(std::size_t value) {
  return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

// The reader does not look at checksums.
std::string chunk(const std::string& type, const std::string& contents) {
  return big_endian(contents.size()) + type + contents + big_endian(0);
}

struct Png {
  std::size_t width = 2;
  char depth = 8;
  char color_type = 6;
  char interlaced = 0;
  std::string before_data;
  std::string rows;

  // One row high, and stored without compression.
  Pixels decode() const {
    const char size = static_cast<char>(rows.size());
    const std::string data = std::string{0x78, 1, 1, size, 0, char(~size), char(-1)} + rows;
    const std::string header =
        big_endian(width) + big_endian(1) + std::string{depth, color_type, 0, 0, interlaced};
    return decode_image("\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + before_data +
                            chunk("IDAT", data + big_endian(0)) + chunk("IEND", ""),
                        "made.png")
        .pixels;
  }
};

TEST_F(ImageTest, EveryKindOfPngGivesTheSamePixels) {
  const Pixels expected{255, 255, 255, 255, 0, 0, 0, 0};
  const std::string palette = chunk("PLTE", "\xff\xff\xff\0\0\0"s) + chunk("tRNS", "\xff\0"s);
  const std::vector<Png> kinds{
      {.rows = "\0\xff\xff\xff\xff\0\0\0\0"s},
      {.interlaced = 1, .rows = "\0\xff\xff\xff\xff\0\0\0\0\0"s},
      {.depth = 16, .rows = "\0"s + std::string(8, '\xff') + std::string(8, '\0')},
      {.color_type = 4, .rows = "\0\xff\xff\0\0"s},
      {.depth = 1, .color_type = 0, .before_data = chunk("tRNS", "\0\0"s), .rows = "\0\x80"s},
      {.depth = 4, .color_type = 3, .before_data = palette, .rows = "\0\x01"s}};
  for (const Png& kind : kinds) EXPECT_EQ(kind.decode(), expected) << &kind - kinds.data();
}

TEST_F(ImageTest, ReadsJpeg) {
  const Image image = decode_image(sample("brown.jpg"), "brown.jpg");
  ASSERT_EQ(image.width, 8);
  EXPECT_NEAR(image.pixels[0], 200, 3);
  EXPECT_NEAR(image.pixels[2], 50, 3);
  EXPECT_EQ(image.pixels[3], 255);
}

TEST_F(ImageTest, AJpegNeedsNoEndMarkerAndMayHaveBytesAfterIt) {
  for (const char* name : {"brown.jpg", "formats/turned.jpg", "formats/progressive.jpg"}) {
    const std::string whole = sample(name);
    const std::string unended = whole.substr(0, whole.size() - 2);
    for (const std::string& bytes : {unended, unended + "\0\0\0"s, whole + "\xff\xd8 more"}) {
      EXPECT_EQ(decode_image(bytes, name).pixels, decode_image(whole, name).pixels) << name;
    }
  }
}

TEST_F(ImageTest, AJpegThatIsCutShortIsRefusedOnlyIfItHasNoScan) {
  const std::string whole = sample("formats/turned.jpg");
  EXPECT_EQ(decode_image(whole.substr(0, whole.size() - 5), "").width,
            decode_image(whole, "").width);
  for (std::size_t size = 0; size < whole.find("\xff\xda"); ++size) {
    expect_refused([&] { decode_image(whole.substr(0, size), "a.jpg"); }, {"a.jpg"});
  }
}

TEST_F(ImageTest, WhatIsEncodedComesBack) {
  std::mt19937 random(1);
  Image image{13, 7, Pixels(13 * 7 * 4)};
  for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(random());
  EXPECT_EQ(decode_image(encode_png(image), "").pixels, image.pixels);
}

TEST_F(ImageTest, ASideHasALimit) {
  const auto strip = [](int width) { return encode_png({width, 1, Pixels(width * 4)}); };
  EXPECT_EQ(decode_image(strip(max_image_side), "").width, max_image_side);
  expect_refused([&] { decode_image(strip(max_image_side + 1), "wide.png"); }, {"wide", "limit"});
  expect_refused([] { Png{.width = 0xffffffff}.decode(); }, {"made.png", "limit"});
}

TEST_F(ImageTest, DataThatUnpacksToFarMoreThanThePictureIsRefused) {
  std::string png = encode_png({1024, 1024, Pixels(1024 * 1024 * 4)});
  png.replace(16, 8, big_endian(1) + big_endian(1));
  expect_refused([&] { decode_image(png, "bomb.png"); }, {"bomb.png", "limit"});
}

TEST_F(ImageTest, ErrorsNameTheFileAndTheCause) {
  expect_refused([] { decode_image("<svg/>", "a.png"); }, {"a.png", "not a PNG, JPEG"});
  expect_refused([] { decode_image("", "a.png"); }, {"a.png", "empty"});
  const std::string png = encode_png({4, 4, Pixels(64, 9)});
  for (std::size_t size = 8; size < png.size() - 16; ++size) {
    expect_refused([&] { decode_image(png.substr(0, size), "a.png"); }, {"a.png", "cut short"});
  }
}

TEST_F(ImageTest, AFileOfAnyFormatButJpegThatIsCutShortIsRefused) {
  for (const char* name :
       {"flag.gif", "flag.bmp", "flag.tga", "runs.tga", "flag.webp", "lossy.webp"}) {
    const std::string whole = sample("formats/"s + name);
    // A GIF's pixels are followed by three bytes that hold none, and a TGA's by a footer.
    const std::size_t spare = whole.starts_with("GIF") ? 3 : whole.ends_with("XFILE.\0"s) ? 26 : 0;
    for (std::size_t size = 0; size < whole.size() - spare; ++size) {
      SCOPED_TRACE(size);
      expect_refused([&] { decode_image(whole.substr(0, size), name); }, {name});
    }
  }
}

TEST_F(ImageTest, AHeaderThatClaimsTooMuchIsRefused) {
  const auto refuses = [](const char* name, std::size_t at, const std::string& with,
                          std::string_view why) {
    const std::string bytes = sample("formats/"s + name).replace(at, with.size(), with);
    expect_refused([&] { decode_image(bytes, name); }, {name, why});
  };
  refuses("flag.gif", 6, "\xff\xff\xff\xff", "65535 by 65535");
  refuses("flag.gif", 6, "\0\x40\0\x40"s, "cut short");
  refuses("flag.bmp", 18, "\0\0\1\0"s, "limit");
  refuses("flag.bmp", 22, "\0\0\0\x80"s, "limit");
  refuses("flag.bmp", 18, "\0\x40\0\0\0\x40\0\0"s, "cut short");
  refuses("flag.bmp", 30, "\1", "run-length");
  refuses("flag.tga", 12, "\xff\xff", "limit");
  refuses("runs.tga", 12, "\0\x40\0\x40"s, "cut short");
  refuses("turned.jpg", sample("formats/turned.jpg").find("\xff\xc0") + 5, "\x40\0\x40\0"s,
          "cut short");
}

TEST_F(ImageTest, EachExifOrientationIsSetUpright) {
  Image stored = filled_image(3, 2, black);
  for (int i = 0; i < 6; ++i) set_pixel(stored, i % 3, i / 3, {std::uint8_t('a' + i)});
  const std::array rows{"abc def ",  "cba fed ",  "fed cba ",  "def abc ",
                        "ad be cf ", "da eb fc ", "fc eb da ", "cf be ad "};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image image = oriented(stored, orientation);
    std::string seen;
    for (int y = 0; y < image.height; ++y, seen += ' ') {
      for (int x = 0; x < image.width; ++x) seen += char(pixel_at(image, x, y).r);
    }
    EXPECT_EQ(seen, rows[orientation - 1]);
  }
}

TEST_F(ImageTest, AccentsMatchHoweverANameStoresThem) {
  add_asset("e\u0301te\u0301/vie\u0302\u0323t.png", "decomposed");
  add_asset("\ud55c\u00e9.png", "composed");
  EXPECT_EQ(files.read(Root::assets, "\u00e9t\u00e9/vi\u1ec7t.png"), "decomposed");
  EXPECT_EQ(files.read(Root::assets, "\u1112\u1161\u11abe\u0301.png"), "composed");
  EXPECT_FALSE(files.exists(Root::assets, "\ud55c\u00e8.png"));
  files.write(Root::data, "e\u0301", "1");
  files.write(Root::data, "\u00e9", "2");
  EXPECT_EQ(files.list(Root::data, "").size(), 1U);
}

}  // namespace
}  // namespace gmr
