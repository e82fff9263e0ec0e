#pragma once

#include <array>
#include <cstdint>

namespace gmr::wasm {

// A packed module's memory starts with only this in it, and the LZMA stream that follows it. They
// lie in a part of the stack that nothing has reached when unpack.cpp reads them.
struct PackedData {
  static constexpr std::uint32_t below_stack_top = 2 << 20;

  std::uint32_t address;
  std::uint32_t size;
  std::uint32_t packed_size;
  std::array<std::uint8_t, 8> properties;
};

}  // namespace gmr::wasm
