#include "files/image.hpp"

#include <random>

#include "files/disk_fixture.hpp"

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
  expect_refused([] { decode_image("GIF89a", "a.png"); }, {"a.png", "not a PNG or JPEG"});
  const std::string png = encode_png({4, 4, Pixels(64, 9)});
  for (std::size_t size = 8; size < png.size() - 16; ++size) {
    expect_refused([&] { decode_image(png.substr(0, size), "a.png"); }, {"a.png", "cut short"});
  }
}

}  // namespace
}  // namespace gmr
