#pragma once

#include "apps/wasm_packer/module.hpp"

namespace gmr::wasm {

// gzip looks back only 32 KB. This finds an order in which each function follows others like it,
// and names each for its place. Binaryen's --reorder-functions-by-name then moves them.
void name_functions_in_order(Module& module);

}  // namespace gmr::wasm
