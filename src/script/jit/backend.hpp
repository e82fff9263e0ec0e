// What turns a Program into something that runs: native_backend.cpp, or wasm_backend.cpp on the
// web.
#pragma once

#include <memory>

#include "script/jit/ir.hpp"

namespace gmr::jit {

// It must not be destroyed while it runs.
class MachineCode {
 public:
  using Entry = std::int64_t (*)(std::int64_t parameter);

  // Sets the cell of each variable. Null if the system does not allow generated code.
  static std::unique_ptr<MachineCode> generate(Program& program);

  MachineCode() = default;
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;
  ~MachineCode();

  Entry entry = nullptr;
  std::size_t bytes = 0;
  // On the web an exit finds its variables here, and natively on the stack.
  std::vector<std::int64_t> cells;
};

}  // namespace gmr::jit
