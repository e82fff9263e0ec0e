#include "apps/export/exe_resources.hpp"

#include <algorithm>

#include "apps/export/icon.hpp"
#include "apps/export/little_endian.hpp"
#include "base/error.hpp"
#include "base/utf8.hpp"

namespace gmr {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void fail_without(std::string_view what) {
  fail(Fault::file, "the Windows runtime is damaged or out of date: it has no room for ", what);
}

void fill_icon(std::string& program, const GameInfo& info) {
  constexpr std::size_t side = 256;
  constexpr std::size_t header_size = 40;
  // A BITMAPINFOHEADER's size, width, height (doubled, for the mask), planes and bits per pixel.
  const std::size_t header = program.rfind("\x28\0\0\0\0\x01\0\0\0\x02\0\0\x01\0\x20\0"sv);
  if (header == std::string::npos || program.size() - header < header_size + side * side * 4) {
    fail_without("an icon");
  }
  const Image icon = square_icon(info, side);
  char* out = &program[header + header_size];
  for (std::size_t y = side; y-- > 0;) {
    for (std::size_t x = 0; x < side; ++x) {
      for (const std::size_t channel : {2, 1, 0, 3}) {
        *out++ = static_cast<char>(icon.pixels[(y * side + x) * 4 + channel]);
      }
    }
  }
}

// With its last zero. A long text is cut short, so that all of them fit their room.
std::string utf16(std::string_view words) {
  constexpr std::size_t most_bytes = 400;
  std::string out;
  while (!words.empty() && out.size() < most_bytes) {
    const char32_t c = take_character(words);
    if (c > 0xFFFF) put_little_endian(out, 0xD800 + ((c - 0x10000) >> 10), 2);
    put_little_endian(out, c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c, 2);
  }
  return out.append(2, '\0');
}

void align(std::string& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

// A version resource is a tree of these. Each starts with its length and its value's, then says
// whether the value is text, whose length is in characters.
std::string block(std::string_view key, const std::string& value, bool is_text,
                  const std::vector<std::string>& children = {}) {
  std::string out(2, '\0');
  put_little_endian(out, value.size() / (is_text ? 2 : 1), 2);
  put_little_endian(out, is_text ? 1 : 0, 2);
  out += utf16(key);
  align(out);
  out += value;
  for (const std::string& child : children) {
    align(out);
    out += child;
  }
  std::string length;
  put_little_endian(length, out.size(), 2);
  return out.replace(0, 2, length);
}

// A VS_FIXEDFILEINFO.
std::string fixed_info(const GameInfo& info) {
  constexpr std::uint32_t signature = 0xFEEF04BD;
  constexpr std::uint32_t format = 0x10000;
  constexpr std::uint32_t windows_nt = 0x40004;
  constexpr std::uint32_t application = 1;
  const auto numbers = info.version_numbers();
  const std::uint32_t high = std::uint32_t{numbers[0]} << 16 | numbers[1];
  const std::uint32_t low = std::uint32_t{numbers[2]} << 16 | numbers[3];
  std::string out;
  for (const std::uint32_t field :
       {signature, format, high, low, high, low, 0U, 0U, windows_nt, application, 0U, 0U, 0U}) {
    put_little_endian(out, field, 4);
  }
  return out;
}

std::string version_resource(const GameInfo& info) {
  const auto line = [](std::string_view key, std::string_view value) {
    return block(key, utf16(value), true);
  };
  const std::string version = info.version.empty() ? "0" : info.version;
  // Both name the same language and code page: US English, and UTF-16.
  const std::string translation = block("Translation", "\x09\x04\xB0\x04", false);
  const std::string table =
      block("040904B0", "", true,
            {line("FileDescription", info.title), line("FileVersion", version),
             line("InternalName", info.name()), line("OriginalFilename", info.name() + ".exe"),
             line("ProductName", info.title), line("ProductVersion", version)});
  return block(
      "VS_VERSION_INFO", fixed_info(info), false,
      {block("StringFileInfo", "", true, {table}), block("VarFileInfo", "", true, {translation})});
}

void fill_version(std::string& program, const GameInfo& info) {
  constexpr std::size_t before_key = 6;
  const std::size_t key = program.rfind(utf16("VS_VERSION_INFO"));
  if (key == std::string::npos || key < before_key) fail_without("a version");
  const std::size_t start = key - before_key;
  const std::size_t room = static_cast<std::uint8_t>(program[start]) +
                           std::size_t{256} * static_cast<std::uint8_t>(program[start + 1]);
  std::string resource = version_resource(info);
  if (resource.size() > room || room > program.size() - start) fail_without("a version");
  resource.resize(room);
  program.replace(start, room, resource);
}

}  // namespace

void fill_exe_resources(std::string& program, const GameInfo& info) {
  fill_version(program, info);
  fill_icon(program, info);
}

}  // namespace gmr
