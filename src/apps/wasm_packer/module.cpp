#include "apps/wasm_packer/module.hpp"

#include <stdexcept>

namespace gmr::wasm {
namespace {

constexpr std::string_view file_header{"\0asm\1\0\0\0", 8};
constexpr char i32_const = 0x41;
constexpr char end = 0x0B;

// Seven bits to a byte, lowest first, until what is left is below `last_limit`.
std::string leb128(std::size_t value, std::size_t last_limit) {
  std::string out;
  for (; value >= last_limit; value >>= 7) out += static_cast<char>(value | 0x80);
  return out + static_cast<char>(value);
}

}  // namespace

std::string_view Reader::bytes(std::size_t count) {
  if (count > rest_.size()) throw std::runtime_error("the module is cut short");
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint32_t Reader::number() {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    const std::uint8_t next = byte();
    value |= (next & 0x7FU) << shift;
    if (next < 0x80) return value;
  }
  throw std::runtime_error("a number is too long");
}

std::uint32_t Reader::constant() {
  const bool starts_well = byte() == i32_const;
  const std::uint32_t value = number();
  if (!starts_well || byte() != end) throw std::runtime_error("an address is not a constant");
  return value;
}

std::string number(std::size_t value) { return leb128(value, 0x80); }

std::string sized(std::string_view bytes) { return number(bytes.size()).append(bytes); }

// The last byte's highest bit of seven is the sign.
std::string constant(std::uint32_t value) { return i32_const + leb128(value, 0x40) + end; }

Module::Module(std::string_view file) {
  Reader reader(file);
  if (reader.bytes(file_header.size()) != file_header) {
    throw std::runtime_error("this is not WebAssembly");
  }
  while (!reader.at_end()) {
    const auto id = static_cast<SectionId>(reader.byte());
    add(id, std::string(reader.sized()));
  }
}

std::string& Module::section(SectionId id) {
  for (Section& section : sections_) {
    if (section.id == id) return section.contents;
  }
  throw std::runtime_error("the module has no section " + std::to_string(static_cast<int>(id)));
}

void Module::remove(SectionId id) {
  std::erase_if(sections_, [id](const Section& section) { return section.id == id; });
}

std::string Module::to_file() const {
  std::string file(file_header);
  for (const Section& section : sections_) {
    file += static_cast<char>(section.id) + sized(section.contents);
  }
  return file;
}

}  // namespace gmr::wasm
