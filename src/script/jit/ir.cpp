#include "script/jit/ir.hpp"

#include <algorithm>
#include <utility>

namespace gmr::jit {
namespace {

template <class T>
bool passes(Condition condition, T a, T b) {
  if (condition == Condition::equal) return a == b;
  return condition == Condition::less_equal ? a <= b : a < b;
}

std::optional<std::int64_t> fold(Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  switch (op) {
    case Op::add:
    case Op::add_or_exit:
      return __builtin_add_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::subtract:
    case Op::subtract_or_exit:
      return __builtin_sub_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::multiply:
    case Op::multiply_or_exit:
      return __builtin_mul_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return a << (b & 63);
    case Op::shift_right: return a >> (b & 63);
    default: return std::nullopt;
  }
}

double fold(Op op, double a, double b) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  return op == Op::multiply ? a * b : a / b;
}

void remove_unused_values(Program& program) {
  std::vector<bool> used(program.operands.size());
  std::vector<bool> needed(program.code.size());
  // A loop's variable is assigned after its uses, so going backwards once is not enough.
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t index = program.code.size(); index-- > 0;) {
      const Instruction& instruction = program.code[index];
      if (needed[index] || !(has_effect(instruction.op) || used[instruction.result])) continue;
      changed = needed[index] = true;
      program.each_input(instruction, [&](Operand input) { used[input] = true; });
      if (!names_exit(instruction.op)) continue;
      for (const Operand kept : program.kept_by(instruction.target)) used[kept] = true;
    }
  }
  std::size_t kept = 0;
  for (std::size_t index = 0; index < needed.size(); ++index) {
    if (needed[index]) program.code[kept++] = program.code[index];
  }
  program.code.resize(kept);
}

void shorten_jumps(Program& program) {
  std::vector<Instruction> code;
  code.reserve(program.code.size());
  const auto ends_with = [&](std::size_t back, Op op) {
    return code.size() >= back && code[code.size() - back].op == op;
  };
  std::vector<int> uses(program.labels);
  for (const Instruction& instruction : program.code) {
    if (instruction.op == Op::jump || instruction.op == Op::branch) ++uses[instruction.target];
  }
  for (const Instruction& instruction : program.code) {
    if (instruction.op == Op::label) {
      const Label label = instruction.target;
      const bool skips_jump = ends_with(1, Op::jump) && ends_with(2, Op::branch) &&
                              code[code.size() - 2].target == label;
      if (skips_jump) {
        Instruction& branch = code[code.size() - 2];
        branch.wanted = !branch.wanted;
        branch.target = code.back().target;
      }
      if (skips_jump || (ends_with(1, Op::jump) && code.back().target == label)) {
        code.pop_back();
        --uses[label];
      }
      if (uses[label] == 0) continue;
    }
    code.push_back(instruction);
  }
  program.code = std::move(code);
}

}  // namespace

std::vector<Loop> loops_of(const Program& program) {
  std::vector<Loop> by_label(program.labels, {-1, -1});
  for (int index = 0; index < static_cast<int>(program.code.size()); ++index) {
    const Instruction& instruction = program.code[index];
    if (instruction.op == Op::label) by_label[instruction.target].first = index;
    if (instruction.op != Op::jump && instruction.op != Op::branch) continue;
    if (by_label[instruction.target].first >= 0) by_label[instruction.target].last = index;
  }
  std::vector<Loop> loops;
  for (const Loop loop : by_label) {
    if (loop.last < 0) continue;
    const auto later = [&](Loop other) { return other.first > loop.first; };
    loops.insert(std::find_if(loops.begin(), loops.end(), later), loop);
  }
  for (std::size_t outer = loops.size(); outer-- > 0;) {
    for (std::size_t inner = outer + 1; inner < loops.size(); ++inner) {
      if (loops[inner].first > loops[outer].last) break;
      loops[outer].last = std::max(loops[outer].last, loops[inner].last);
    }
  }
  return loops;
}

Builder::Builder() : chunks_(1) {
  program_.operands.reserve(256);
  program_.operands.emplace_back();
  program_.parameter = variable(false);
}

Operand Builder::variable(bool is_float) {
  program_.operands.push_back({.is_float = is_float});
  return static_cast<Operand>(program_.operands.size() - 1);
}

Operand Builder::intern(std::int64_t bits, bool is_float) {
  const bool is_small = !is_float && static_cast<std::uint64_t>(bits) < small_constants_.size();
  Operand& known = is_small ? small_constants_[bits] : constants_[is_float][bits];
  if (known == 0) {
    known = variable(is_float);
    program_.operands[known] = {.bits = bits, .is_constant = true, .is_float = is_float};
  }
  return known;
}

std::optional<bool> Builder::decide(Test test) const {
  if (!is_constant(test.a) || !is_constant(test.b)) return std::nullopt;
  const std::int64_t a = value_of(test.a);
  const std::int64_t b = value_of(test.b);
  if (is_float(test.a)) {
    return passes(test.condition, std::bit_cast<double>(a), std::bit_cast<double>(b)) ==
           test.wanted;
  }
  if (test.condition == Condition::shares_bits) return ((a & b) != 0) == test.wanted;
  if (test.condition != Condition::below_unsigned)
    return passes(test.condition, a, b) == test.wanted;
  return (static_cast<std::uint64_t>(a) < static_cast<std::uint64_t>(b)) == test.wanted;
}

std::optional<Test> Builder::origin_of(Operand variable) const {
  const auto found = origins_.find(variable);
  return found != origins_.end() ? std::optional(found->second) : std::nullopt;
}

Operand Builder::unary(Op op, Operand a) {
  if (is_constant(a)) {
    if (op == Op::to_float) return float_constant(static_cast<double>(value_of(a)));
    if (op == Op::float_from_bits) return intern(value_of(a), true);
    if (op == Op::bits_of_float) return constant(value_of(a));
    if (op == Op::negate) return intern(value_of(a) ^ INT64_MIN, true);
  }
  const Operand result = variable(op != Op::truncate && op != Op::bits_of_float);
  add({.op = op, .result = result, .a = a});
  return result;
}

Operand Builder::binary(Op op, Operand a, Operand b) { return checked(op, a, b, 0); }

Operand Builder::checked(Op op, Operand a, Operand b, std::int32_t exit) {
  if (is_constant(a) && is_constant(b)) {
    if (is_float(a)) {
      return float_constant(
          fold(op, std::bit_cast<double>(value_of(a)), std::bit_cast<double>(value_of(b))));
    }
    if (const auto folded = fold(op, value_of(a), value_of(b))) return constant(*folded);
  }
  const Operand result = variable(is_float(a));
  add({.op = op, .result = result, .a = a, .b = b, .target = exit});
  return result;
}

Operand Builder::compare(Test test) {
  if (const auto known = decide(test)) return constant(*known ? 1 : 0);
  const Operand result = variable(false);
  add_test(Op::compare, test, 0, result);
  origins_[result] = test;
  return result;
}

Operand Builder::load(Width width, Operand base, std::size_t offset) {
  const Operand result = variable(width == Width::f64);
  add({.op = Op::load,
       .result = result,
       .a = base,
       .target = static_cast<int>(offset),
       .width = width});
  return result;
}

void Builder::store(Width width, Operand base, std::size_t offset, Operand value) {
  if (is_float(value) && is_constant(value)) value = constant(value_of(value));
  if (is_float(value)) width = Width::f64;
  add({.op = Op::store, .a = base, .b = value, .target = static_cast<int>(offset), .width = width});
}

void Builder::move(Operand variable, Operand value) {
  if (variable != value) add({.op = Op::move, .result = variable, .a = value});
}

Operand Builder::call(const HelperCall& call, bool gives_float) {
  const Operand result = variable(gives_float);
  add({.op = Op::call, .result = result, .target = static_cast<int>(program_.calls.size())});
  program_.calls.push_back(call);
  return result;
}

void Builder::add_test(Op op, Test test, std::int32_t target, Operand result) {
  if (const auto known = decide(test)) {
    if (*known) add({.op = op == Op::branch ? Op::jump : Op::exit, .target = target});
    return;
  }
  add({op, result, test.a, test.b, target, Width::i64, test.condition, test.wanted});
}

void Builder::begin_chunk() {
  chunk_ = static_cast<int>(chunks_.size());
  chunks_.emplace_back().reserve(16);
}

Program Builder::finish() {
  for (const auto& chunk : chunks_)
    program_.code.insert(program_.code.end(), chunk.begin(), chunk.end());
  remove_unused_values(program_);
  shorten_jumps(program_);
  return std::move(program_);
}

}  // namespace gmr::jit
