// The variables that a block shares with the scopes around it. Those of the unit's own frames are
// slots, and the others are reached through their environments.
#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {

// The slot of an outer variable. If it lies outside the unit, `levels` is left counting from the
// outermost frame.
std::optional<int> Translator::outer_slot(int reg, int& levels) const {
  for (int level = depth(); level > 0 && home_of(level) >= 0; --levels) {
    level = home_of(level);
    if (levels == 0) return frames_[level].head.base + reg;
  }
  return std::nullopt;
}

Value Translator::outer_environment(int levels, int reg) {
  const Otherwise never{Reason::unsupported};
  const int outermost = outermost_level();
  const auto find = [&] {
    const Frame& frame = frames_[outermost];
    Operand proc = outermost == 0 ? out_.load(pointer_width, frame_, offsetof(mrb_callinfo, proc))
                   : frame.method != nullptr ? out_.pointer(frame.method)
                                             : frame.closure.bits;
    for (int level = 0; level < levels; ++level) {
      proc = out_.load(pointer_width, proc, offsetof(RProc, upper));
      check(!Test{Condition::equal, proc, out_.constant(0)}, never);
    }
    if (levels > 0 || !(outermost == 0 ? (unit_.scope.flags & MRB_PROC_ENVSET) != 0
                                       : frame.has_own_environment())) {
      const Operand header = out_.load(Width::u32, proc, layout::header_word);
      check({Condition::shares_bits, header, out_.constant(MRB_PROC_ENVSET << layout::flags_shift)},
            never);
    }
    return integer(out_.load(pointer_width, proc, offsetof(RProc, e)));
  };
  const Value environment = outermost == 0 ? recall(-1 - levels, Memo::environment, find) : find();
  const Operand header = out_.load(Width::u32, environment.bits, layout::header_word);
  const Operand length =
      out_.binary(Op::bit_and, header, out_.constant(0xFF << layout::flags_shift));
  check(!Test{Condition::less, length, out_.constant((reg + 1) << layout::flags_shift)}, never);
  return environment;
}

void Translator::read_outer(int target, int reg, int levels) {
  if (const auto slot = outer_slot(reg, levels)) return set(target, read_slot(*slot));
  const int outermost = outermost_level();
  const auto read = [&] {
    return load_value(variables_outside(outer_environment(levels, reg).bits, outermost),
                      reg * layout::value_size);
  };
  set(target, outermost == 0 ? recall(-1 - levels, reg, read) : read());
}

void Translator::write_outer(int reg, int levels, Value value) {
  if (value.closure >= 0) value = make_real(value);
  value.closure = -1;
  if (const auto slot = outer_slot(reg, levels)) return write_slot(*slot, value);
  const int outermost = outermost_level();
  const Value environment = outer_environment(levels, reg);
  const Operand variables = variables_outside(environment.bits, outermost);
  value = make_real(value);
  store_value(variables, reg * layout::value_size, value);
  write_barrier(environment.bits, value);
  // A stored Proc's environment may be any of those around the unit.
  std::erase_if(state_.memos, [&](const Memo& memo) {
    return memo.key == reg && (outermost == 0 ? memo.object == -1 - levels : memo.object < 0);
  });
  if (outermost == 0) recall(-1 - levels, reg, [&] { return value; });
}

}  // namespace gmr::jit
