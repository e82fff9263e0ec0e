// Reading compiled Ruby: its instructions, and the places where a debugger stops in it.
#pragma once

#include <mruby.h>
#include <mruby/irep.h>
#include <mruby/opcode.h>

#include <array>
#include <cstdint>
#include <vector>

namespace gmr::debugging {

struct Instruction {
  mrb_insn op = OP_NOP;
  std::array<int, 3> operands{};
  // The offset of the one after it.
  std::uint32_t end = 0;
};

Instruction decode(const mrb_code* code, std::uint32_t offset);

struct LineStart {
  std::uint32_t offset = 0;
  int line = 0;
};

// The two below read the irep's own instructions, so it must hold no traps.

// The first instruction after those that receive the arguments. mruby reads those as data.
std::uint32_t body_start(const mrb_irep& irep);
// The first instruction of each line that does something, by offset. A `def` line has none, unless
// it holds the whole method.
std::vector<LineStart> line_starts(const mrb_irep& irep);

}  // namespace gmr::debugging
