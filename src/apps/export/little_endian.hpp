#pragma once

#include <cstdint>
#include <string>

namespace gmr {

inline void put_little_endian(std::string& out, std::uint64_t value, int size) {
  for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (i * 8));
}

}  // namespace gmr
