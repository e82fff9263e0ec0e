#include "files/image.hpp"

#include <zlib.h>

#include <array>

#include "base/error.hpp"
#include "files/aseprite_file.hpp"
#include "files/image_formats.hpp"

namespace gmr {
namespace {

using namespace image_formats;

constexpr std::size_t channels = 4;

struct Format {
  bool (*matches)(std::string_view bytes);
  Image (*read)(std::string_view bytes);
};

// Aseprite's files can start with any bytes, so they come first. TGA has no signature, and is last.
constexpr auto formats = std::to_array<Format>({
    {aseprite::matches, aseprite::read_image},
    {[](std::string_view bytes) { return bytes.starts_with(png_signature); }, read_png},
    {[](std::string_view bytes) { return bytes.starts_with("\xff\xd8"); }, read_jpeg},
    {[](std::string_view bytes) { return bytes.starts_with("GIF8"); }, read_gif},
    {[](std::string_view bytes) { return bytes.starts_with("BM"); }, read_bmp},
    {[](std::string_view bytes) {
       return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
     },
     read_webp},
    {is_tga, read_tga},
});

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

void add_big_endian(std::string& out, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift & 0xff);
}

void add_chunk(std::string& png, std::string_view type, std::string_view contents) {
  add_big_endian(png, contents.size());
  const std::size_t start = png.size();
  png.append(type).append(contents);
  add_big_endian(png, crc32_z(0, data_of(png) + start, png.size() - start));
}

// Each row as its difference from the row above, which is cheap and suits flat pictures.
std::vector<std::uint8_t> filtered_rows(const Image& image) {
  constexpr std::uint8_t filter_up = 2;
  const std::size_t stride = image.width * channels;
  std::vector<std::uint8_t> rows((stride + 1) * image.height);
  const std::vector<std::uint8_t> blank(stride);
  const std::uint8_t* above = blank.data();
  std::uint8_t* out = rows.data();
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* row = image.pixels.data() + y * stride;
    *out++ = filter_up;
    for (std::size_t i = 0; i < stride; ++i) *out++ = static_cast<std::uint8_t>(row[i] - above[i]);
    above = row;
  }
  return rows;
}

}  // namespace

Image decode_image(std::string_view bytes, std::string_view name) {
  try {
    for (const Format& format : formats) {
      if (format.matches(bytes)) return format.read(bytes);
    }
    fail(Fault::file, bytes.empty()
                          ? "the file is empty"
                          : "it is not a PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite file");
  } catch (const Error& error) {
    fail(Fault::file, "cannot load the image \"", name, "\": ", error.what());
  }
}

std::string encode_png(const Image& image) {
  if (image.width <= 0 || image.height <= 0 ||
      image.pixels.size() != channels * image.width * image.height) {
    fail(Fault::file, "cannot make a PNG of ", image.width, " by ", image.height, " pixels from ",
         image.pixels.size(), " bytes");
  }
  const std::vector<std::uint8_t> rows = filtered_rows(image);
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, rows.data(), rows.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);

  std::string header;
  add_big_endian(header, image.width);
  add_big_endian(header, image.height);
  header += {8, 6, 0, 0, 0};  // 8 bits, RGBA, and the only methods that there are

  std::string png(png_signature);
  add_chunk(png, "IHDR", header);
  add_chunk(png, "IDAT", packed);
  add_chunk(png, "IEND", "");
  return png;
}

}  // namespace gmr
