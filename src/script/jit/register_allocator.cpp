#include "script/jit/register_allocator.hpp"

#include <algorithm>

namespace gmr::jit {
namespace {

std::vector<Interval> intervals_of(const Program& program) {
  const std::vector<Loop> loops = loops_of(program);
  const int size = static_cast<int>(program.code.size());
  std::vector<float> frequency(size, 1);
  for (const Loop loop : loops) {
    for (int index = loop.first; index <= loop.last; ++index) frequency[index] *= 8;
  }

  std::vector<Interval> intervals;
  intervals.reserve(program.code.size());
  std::vector<int> interval_of(program.operands.size(), -1);
  const auto touch = [&](Operand variable, int position, float weight) {
    if (interval_of[variable] < 0) {
      interval_of[variable] = static_cast<int>(intervals.size());
      intervals.push_back({variable, position});
    }
    Interval& interval = intervals[interval_of[variable]];
    interval.last = position;
    interval.weight += weight;
  };
  touch(program.parameter, -1, 1);
  std::vector<int> calls_before(size + 1);
  for (int index = 0; index < size; ++index) {
    const Instruction& instruction = program.code[index];
    program.each_input(instruction,
                       [&](Operand input) { touch(input, 2 * index, frequency[index]); });
    if (names_exit(instruction.op)) {
      // They outlast the result, which an overflow has written already.
      for (const Operand kept : program.kept_by(instruction.target)) touch(kept, 2 * index + 1, 0);
    }
    if (instruction.result != 0) touch(instruction.result, 2 * index + 1, frequency[index]);
    calls_before[index + 1] = calls_before[index] + (instruction.op == Op::call ? 1 : 0);
  }

  for (Interval& interval : intervals) {
    for (const Loop loop : loops) {
      if (interval.first < 2 * loop.first && interval.last >= 2 * loop.first) {
        interval.last = std::max(interval.last, 2 * loop.last + 1);
      }
    }
    interval.spans_call = interval.last > interval.first &&
                          calls_before[interval.last / 2] > calls_before[(interval.first + 1) / 2];
    interval.weight /= static_cast<float>(interval.last - interval.first + 16);
  }
  return intervals;
}

void scan(const Program& program, std::vector<Interval>& intervals, bool floats,
          RegisterFile file) {
  std::vector<Interval*> holders(file.count);
  for (Interval& interval : intervals) {
    if (program.is_float(interval.variable) != floats) continue;
    // A result is best put where its first operand has just ended.
    const Operand source = interval.first >= 0 ? program.code[interval.first / 2].a : 0;
    int best = -1;
    int best_merit = -1;
    int cheapest = 0;
    for (int reg = 0; reg < file.count; ++reg) {
      const Interval* holder = holders[reg];
      if (holder != nullptr && holder->last >= interval.first) {
        if (holders[cheapest] == nullptr || holder->weight < holders[cheapest]->weight)
          cheapest = reg;
        continue;
      }
      const bool suits = (reg >= file.first_preserved) == interval.spans_call;
      const int merit = (suits ? 2 : 0) + (holder != nullptr && holder->variable == source ? 1 : 0);
      if (merit > best_merit) {
        best = reg;
        best_merit = merit;
      }
    }
    if (best < 0) {
      if (holders[cheapest]->weight >= interval.weight) continue;
      holders[cheapest]->reg = -1;
      best = cheapest;
    }
    holders[best] = &interval;
    interval.reg = best;
  }
}

}  // namespace

std::vector<Interval> allocate_registers(const Program& program, RegisterFile integers,
                                         RegisterFile floats) {
  std::vector<Interval> intervals = intervals_of(program);
  scan(program, intervals, false, integers);
  scan(program, intervals, true, floats);
  return intervals;
}

}  // namespace gmr::jit
