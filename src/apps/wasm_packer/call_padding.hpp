#pragma once

#include "apps/wasm_packer/module.hpp"

namespace gmr::wasm {

// Puts a `nop` between a call and an edge of a `try` block that follows it. WebKit's interpreter
// takes a call's exception to come from the next instruction, and so would pick the wrong handler
// or none (WebKit bugs 299629 and 305148). An optimizer undoes this, so it comes last.
void pad_calls(Module& module);

}  // namespace gmr::wasm
