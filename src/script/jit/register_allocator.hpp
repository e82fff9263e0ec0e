// Linear scan. A variable keeps one register, or one cell of the stack, for all of its life.
#pragma once

#include "script/jit/ir.hpp"

namespace gmr::jit {

// Registers are numbered from 0. A call keeps those from `first_preserved` on.
struct RegisterFile {
  int count = 0;
  int first_preserved = 0;
};

// Instruction n reads at the position 2n and writes at 2n + 1.
struct Interval {
  Operand variable = 0;
  int first = -1;
  int last = -1;
  float weight = 0;
  bool spans_call = false;
  int reg = -1;  // or -1 for one that is spilled
};

// For each variable that is used, in the order that they begin.
std::vector<Interval> allocate_registers(const Program& program, RegisterFile integers,
                                         RegisterFile floats);

}  // namespace gmr::jit
