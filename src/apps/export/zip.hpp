#pragma once

#include <cstdint>
#include <string>

#include "apps/export/bundle.hpp"

namespace gmr {

enum class Packing : std::uint8_t { stored, deflated };

// The bytes of a zip archive with `files` at its root. The same files always give the same bytes.
// Throws where they exceed the classic format's 65,534 entries or 4 GiB.
std::string zip(const Bundle& files, Packing packing = Packing::deflated);

}  // namespace gmr
