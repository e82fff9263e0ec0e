#include "files/image_formats.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "files/image_edits.hpp"

// From cmake/dependencies/stb.cmake.
extern "C" void stbi_limit_growth(std::size_t bytes);

namespace gmr::image_formats {
namespace {

using namespace std::string_view_literals;

constexpr std::int64_t modest_pixels = std::int64_t{4096} * 4096;

enum class Endian : std::uint8_t { big, little };

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

// Bytes past the end count as zero.
std::uint32_t number_at(std::string_view bytes, std::uint64_t offset, int size, Endian endian) {
  std::uint32_t value = 0;
  for (int i = 0; i < size; ++i) {
    const std::uint64_t at = offset + (endian == Endian::big ? i : size - 1 - i);
    value = value << 8 | (at < bytes.size() ? data_of(bytes)[at] : 0);
  }
  return value;
}

// stb_image makes up zeros past the end of a file. Feeding it from here shows when it has.
struct Stream {
  static int read(void* stream, char* out, int wanted) {
    Stream& self = *static_cast<Stream*>(stream);
    const std::size_t count = self.left.copy(out, static_cast<std::size_t>(wanted));
    self.left.remove_prefix(count);
    self.ran_out |= count == 0;
    return static_cast<int>(count);
  }
  static void skip(void* stream, int count) {
    std::string_view& left = static_cast<Stream*>(stream)->left;
    left.remove_prefix(std::min(left.size(), static_cast<std::size_t>(count)));
  }
  static int at_end(void* stream) { return static_cast<Stream*>(stream)->left.empty() ? 1 : 0; }

  std::string_view left;
  bool ran_out = false;
};

struct Header {
  std::int64_t width = 0;
  std::int64_t height = 0;

  std::int64_t pixels() const { return width * height; }
};

Header checked(std::int64_t width, std::int64_t height) {
  check_size(width, height);
  return {width, height};
}

// A short file that claims a huge picture is refused here, before its pixels cost any time.
void require_bytes(std::string_view bytes, std::int64_t least) {
  if (std::ssize(bytes) < least) fail_damaged();
}

Image read_with_stb(std::string_view bytes, Header header, bool may_run_out = false) {
  // Blocks double as they grow. The largest holds the file, or 8 bytes a pixel and a few a row.
  const std::uint64_t largest = 8 * (header.width + 1) * header.height + std::ssize(bytes);
  stbi_limit_growth(
      static_cast<std::size_t>(std::min<std::uint64_t>(2 * largest + 65536, SIZE_MAX)));

  constexpr stbi_io_callbacks callbacks{&Stream::read, &Stream::skip, &Stream::at_end};
  Stream stream{bytes};
  Image image;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_callbacks(&callbacks, &stream, &image.width, &image.height, nullptr, 4),
      stbi_image_free);
  if (!pixels) {
    const std::string_view reason = stbi_failure_reason() ? stbi_failure_reason() : "";
    if (reason == "outofmem" || reason == "too large") {
      fail(Fault::file, "its data is over the memory limit");
    }
    fail_damaged();
  }
  if (stream.ran_out && !may_run_out) fail_damaged();
  image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

// From 1 to 8. A tag that is missing or damaged means upright.
int exif_orientation(std::string_view tiff) {
  constexpr std::uint32_t orientation_tag = 0x112;
  const Endian endian = tiff.starts_with("II") ? Endian::little : Endian::big;
  const std::uint64_t directory = number_at(tiff, 4, 4, endian);
  const std::uint64_t entries = number_at(tiff, directory, 2, endian);
  for (std::uint64_t i = 0, at = directory + 2; i < entries && at < tiff.size(); ++i, at += 12) {
    if (number_at(tiff, at, 2, endian) != orientation_tag) continue;
    const std::uint32_t value = number_at(tiff, at + 8, 2, endian);
    return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
  }
  return 1;
}

struct JpegParts {
  std::string_view exif;
  std::string_view scans;  // from the first scan to the end of the file
  bool is_progressive = false;
};

JpegParts split_jpeg(std::string_view bytes) {
  constexpr std::uint8_t progressive_frame = 0xc2;
  constexpr std::uint8_t start_of_scan = 0xda;
  constexpr std::uint8_t application_1 = 0xe1;
  JpegParts parts;
  for (std::size_t at = 2; (at = bytes.find('\xff', at)) < bytes.size() - 3;) {
    const std::uint8_t marker = data_of(bytes)[at + 1];
    if (marker == start_of_scan) return {parts.exif, bytes.substr(at), parts.is_progressive};
    parts.is_progressive |= marker == progressive_frame;
    if (marker == 0xff) {  // padding
      ++at;
      continue;
    }
    const std::size_t length = number_at(bytes, at + 2, 2, Endian::big);
    const std::string_view segment = bytes.substr(at + 2, length);
    if (marker == application_1 && parts.exif.empty() && segment.size() > 8 &&
        segment.substr(2, 5) == "Exif\0"sv) {
      parts.exif = segment.substr(8);
    }
    at += 2 + length;
  }
  return parts;
}

}  // namespace

void check_size(std::int64_t width, std::int64_t height) {
  if (width > max_image_side || height > max_image_side) {
    fail(Fault::file, "it is ", width, " by ", height, " pixels, and the limit is ", max_image_side,
         " a side");
  }
  if (width <= 0 || height <= 0) fail_damaged();
}

void fail_damaged() { fail(Fault::file, "the file is damaged or cut short"); }

Image read_png(std::string_view bytes) {
  if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") fail_damaged();
  const Header header =
      checked(number_at(bytes, 16, 4, Endian::big), number_at(bytes, 20, 4, Endian::big));
  // stb_image misses no pixel of a PNG, so all that the end can lack is a checksum.
  return read_with_stb(bytes, header, true);
}

Image read_jpeg(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (!stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &width, &height,
                             nullptr)) {
    fail_damaged();
  }
  const Header header = checked(width, height);
  const JpegParts parts = split_jpeg(bytes);
  if (parts.scans.empty()) fail_damaged();
  // A block takes at least a bit. Only a modest picture may be cut shorter than that.
  require_bytes(parts.scans, (header.pixels() - modest_pixels) / 64 / 8);
  // Some cameras leave out the end marker, without which stb_image leaves a progressive file
  // undone.
  constexpr std::string_view end_marker = "\xff\xd9";
  const bool needs_end = parts.is_progressive && parts.scans.find(end_marker) == bytes.npos;
  const std::string ended = needs_end ? text(bytes, end_marker) : "";
  return oriented(read_with_stb(needs_end ? ended : bytes, header, true),
                  exif_orientation(parts.exif));
}

Image read_gif(std::string_view bytes) {
  const Header header =
      checked(number_at(bytes, 6, 2, Endian::little), number_at(bytes, 8, 2, Endian::little));
  // A code of 12 bits gives at most 4,096 pixels. A first frame need not fill a modest picture.
  require_bytes(bytes, (header.pixels() - modest_pixels) / 4096);
  return read_with_stb(bytes, header);
}

Image read_bmp(std::string_view bytes) {
  const auto number = [&](int offset, int size) {
    return number_at(bytes, offset, size, Endian::little);
  };
  const bool is_os2 = number(14, 4) == 12;
  // A negative height puts the top row first.
  const Header header =
      is_os2 ? checked(number(18, 2), number(20, 2))
             : checked(number(18, 4),
                       std::abs(std::int64_t{static_cast<std::int32_t>(number(22, 4))}));
  if (const auto packing = is_os2 ? 0 : number(30, 4); packing == 1 || packing == 2) {
    fail(Fault::file, "it is a run-length encoded BMP; save it without that, or as a PNG");
  }
  require_bytes(bytes, number(10, 4) + header.pixels() * number(is_os2 ? 24 : 28, 2) / 8);
  return read_with_stb(bytes, header);
}

bool is_tga(std::string_view bytes) {
  if (bytes.size() < 18) return false;
  const auto is_among = [](char byte, std::string_view set) {
    return set.find(byte) != std::string_view::npos;
  };
  const std::string_view kinds = bytes[1] == 0 ? "\2\3\12\13" : bytes[1] == 1 ? "\1\11" : "";
  return is_among(bytes[2], kinds) && is_among(bytes[16], "\x08\x0f\x10\x18\x20");
}

Image read_tga(std::string_view bytes) {
  const auto number = [&](int offset, int size) -> std::int64_t {
    return number_at(bytes, offset, size, Endian::little);
  };
  const Header header = checked(number(12, 2), number(14, 2));
  const std::int64_t palette = number(1, 1) * number(5, 2) * ((number(7, 1) + 7) / 8);
  const std::int64_t pixel = (number(16, 1) + 7) / 8;
  const bool has_runs = number(2, 1) >= 8;  // of up to 128 pixels
  require_bytes(bytes,
                18 + number(0, 1) + palette +
                    (has_runs ? header.pixels() / 128 * (1 + pixel) : header.pixels() * pixel));
  const bool right_to_left = (number(17, 1) & 0x10) != 0;
  return oriented(read_with_stb(bytes, header), right_to_left ? 2 : 1);
}

Image read_webp(std::string_view bytes) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data_of(bytes), bytes.size(), &features) != VP8_STATUS_OK) fail_damaged();
  check_size(features.width, features.height);
  if (features.has_animation != 0) {
    fail(Fault::file, "it is an animated WebP; save its frames as one still sheet");
  }
  require_bytes(bytes, std::int64_t{8} + number_at(bytes, 4, 4, Endian::little));
  // libwebp's own buffer is not cleared first, so a damaged file never touches most of it.
  Image image;
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> pixels(
      WebPDecodeRGBA(data_of(bytes), bytes.size(), &image.width, &image.height), WebPFree);
  if (!pixels) fail_damaged();
  image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

}  // namespace gmr::image_formats
