#include "modules/audio/ogg.hpp"

#include <array>
#include <cstdint>

namespace gmr::audio {
namespace {

// The layout of a page's header, from RFC 3533.
constexpr std::size_t position_offset = 6;
constexpr std::size_t checksum_offset = 22;
constexpr std::size_t header_size = 27;  // The last byte counts the segment sizes that follow.

constexpr auto crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte << 24;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7U;
    table[byte] = crc;
  }
  return table;
}();

std::uint32_t add_to_crc(std::uint32_t crc, std::string_view bytes) {
  for (const std::uint8_t byte : bytes) crc = crc << 8 ^ crc_table[crc >> 24 ^ byte];
  return crc;
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    value = value << 8 | static_cast<std::uint8_t>(*byte);
  }
  return value;
}

// The page at the start of `bytes`, or nothing if it is cut short.
std::string_view first_page(std::string_view bytes) {
  if (bytes.size() < header_size) return {};
  const std::size_t segments = static_cast<std::uint8_t>(bytes[header_size - 1]);
  std::size_t size = header_size + segments;
  for (const std::uint8_t segment : bytes.substr(header_size, segments)) size += segment;
  return size <= bytes.size() ? bytes.substr(0, size) : std::string_view();
}

bool has_right_checksum(std::string_view page) {
  std::uint32_t crc = add_to_crc(0, page.substr(0, checksum_offset));
  crc = add_to_crc(crc, {"\0\0\0\0", 4});
  crc = add_to_crc(crc, page.substr(checksum_offset + 4));
  return crc == little_endian(page.substr(checksum_offset, 4));
}

}  // namespace

bool is_whole_ogg(std::string_view bytes) {
  bool has_sound = false;
  while (bytes.starts_with("OggS")) {
    const std::string_view page = first_page(bytes);
    if (page.empty() || !has_right_checksum(page)) return false;
    has_sound |= static_cast<std::int64_t>(little_endian(page.substr(position_offset, 8))) > 0;
    bytes.remove_prefix(page.size());
  }
  // Some programs put a tag after the last page.
  return has_sound && bytes.find("OggS") == std::string_view::npos;
}

}  // namespace gmr::audio
