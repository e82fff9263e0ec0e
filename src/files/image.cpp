#include "files/image.hpp"

#include <stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"

// From cmake/dependencies/stb.cmake.
extern "C" void stbi_limit_growth(std::size_t bytes);

namespace gmr {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view jpeg_signature = "\xff\xd8";
constexpr std::size_t channels = 4;

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

[[noreturn]] void refuse(std::string_view name, std::string_view reason) {
  fail(Fault::file, "cannot load the image \"", name, "\": ", reason);
}

[[noreturn]] void refuse_damaged(std::string_view name) {
  refuse(name, "the file is damaged or cut short");
}

std::uint32_t read_big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

void add_big_endian(std::string& out, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift & 0xff);
}

// stb_image will not tell the size of a PNG that is too large for it.
Size declared_size(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with(png_signature)) {
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") refuse_damaged(name);
    return {read_big_endian(bytes.substr(16)), read_big_endian(bytes.substr(20))};
  }
  if (!bytes.starts_with(jpeg_signature)) refuse(name, "it is not a PNG or JPEG file");
  int width = 0;
  int height = 0;
  if (!stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &width, &height,
                             nullptr)) {
    refuse_damaged(name);
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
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
  const Size size = declared_size(bytes, name);
  if (size.width > max_image_side || size.height > max_image_side) {
    refuse(name, text("it is ", size.width, " by ", size.height, " pixels, and the limit is ",
                      max_image_side, " a side"));
  }
  // Blocks double as they grow. The largest holds the file, or 8 bytes a pixel and a few a row.
  const std::uint64_t largest = std::uint64_t{8} * (size.width + 1) * size.height + bytes.size();
  stbi_limit_growth(
      static_cast<std::size_t>(std::min<std::uint64_t>(2 * largest + 65536, SIZE_MAX)));

  Image image;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &image.width,
                            &image.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) {
    const std::string_view reason = stbi_failure_reason() ? stbi_failure_reason() : "";
    if (reason == "outofmem" || reason == "too large")
      refuse(name, "its data is over the memory limit");
    refuse_damaged(name);
  }
  image.pixels.assign(pixels.get(), pixels.get() + channels * image.width * image.height);
  return image;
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
