#pragma once

#include "apps/wasm_packer/module.hpp"

namespace gmr::wasm {

// Replaces the static data with its PackedData. The module must have unpack.cpp linked in.
void pack_data(Module& module);

}  // namespace gmr::wasm
