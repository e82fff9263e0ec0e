#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// WebAssembly's binary format, as far as its sections. What reads throws on a damaged module.

namespace gmr::wasm {

// Takes values from the front of some bytes.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  std::string_view bytes(std::size_t count);
  std::uint8_t byte() { return static_cast<std::uint8_t>(bytes(1)[0]); }
  std::uint32_t number();
  // A length, and that many bytes.
  std::string_view sized() { return bytes(number()); }
  // An expression that is one `i32.const`, which is not negative.
  std::uint32_t constant();

 private:
  std::string_view rest_;
};

std::string number(std::size_t value);
std::string sized(std::string_view bytes);
std::string constant(std::uint32_t value);

enum class SectionId : std::uint8_t {
  custom = 0,
  imports = 2,
  globals = 6,
  code = 10,
  data = 11,
  data_count = 12,
};

class Module {
 public:
  explicit Module(std::string_view file);

  std::string& section(SectionId id);
  void add(SectionId id, std::string contents) { sections_.push_back({id, std::move(contents)}); }
  void remove(SectionId id);
  std::string to_file() const;

 private:
  struct Section {
    SectionId id;
    std::string contents;
  };

  std::vector<Section> sections_;
};

}  // namespace gmr::wasm
