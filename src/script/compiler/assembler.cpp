#include "script/compiler/assembler.hpp"

#include <bit>

namespace gmr::compiler {
namespace {

// A letter for each operand: B is a byte, S two and W three. Z means that there are none.
constexpr std::string_view operand_sizes[] = {
#define OPCODE(name, operands) #operands,
#include <mruby/ops.h>
#undef OPCODE
};

// The index that the next entry of one of a unit's tables gets.
int next_index(std::size_t size, const char* what) {
  if (size >= 0xFFFF) throw TooLarge(std::string("too many ") + what + " in one method or file");
  return static_cast<int>(size);
}

// Equal only for literals of the same type and bits, so that 0.0 and -0.0 stay apart.
std::string key_of(const Literal& literal) {
  if (const auto* text = std::get_if<std::string>(&literal)) return "s" + *text;
  if (const auto* big = std::get_if<BigInteger>(&literal)) return "b" + big->digits;
  if (const auto* real = std::get_if<double>(&literal)) {
    return "f" + std::to_string(std::bit_cast<std::uint64_t>(*real));
  }
  return "i" + std::to_string(std::get<std::int64_t>(literal));
}

}  // namespace

void Assembler::put(int bytes, int operand) {
  while (bytes-- > 0) unit.code.push_back(static_cast<std::uint8_t>(operand >> (8 * bytes)));
}

void Assembler::emit(Op op, int a, int b, int c) {
  if (unit.lines.empty() || unit.lines.back().number != line) {
    unit.lines.push_back({offset(), line});
  }
  const std::string_view sizes = operand_sizes[static_cast<int>(op)];
  const bool wide_a = sizes.starts_with('B') && a > 0xFF;
  const bool wide_b = sizes.starts_with("BB") && b > 0xFF;
  if (wide_a || wide_b) {
    put(1, static_cast<int>(!wide_b ? Op::EXT1 : !wide_a ? Op::EXT2 : Op::EXT3));
  }
  put(1, static_cast<int>(op));
  if (sizes == "Z") return;
  const auto size_of = [](char letter) { return letter == 'B' ? 1 : letter == 'S' ? 2 : 3; };
  put(wide_a ? 2 : size_of(sizes[0]), a);
  if (sizes.size() > 1) put(wide_b ? 2 : size_of(sizes[1]), b);
  if (sizes.size() > 2) put(size_of(sizes[2]), c);
}

void Assembler::move(Reg to, Reg from) {
  if (to != from) emit(Op::MOVE, to, from);
}

void Assembler::jump(Label& label, Op op) {
  emit(op);
  aim_at(label);
}

void Assembler::jump_if(Op op, Reg tested, Label& label) {
  emit(op, tested);
  aim_at(label);
}

void Assembler::aim_at(Label& label) {
  if (label.offset < 0) return label.waiting_jumps.push_back(offset());
  aim(offset(), label.offset);
}

// A jump's last two bytes are its distance, counted from its end.
void Assembler::aim(int jump_end, int target) {
  const int distance = target - jump_end;
  if (distance < INT16_MIN || distance > INT16_MAX) {
    throw TooLarge("this branch or loop is too long; move part of it into a method");
  }
  unit.code[jump_end - 2] = static_cast<std::uint8_t>(distance >> 8);
  unit.code[jump_end - 1] = static_cast<std::uint8_t>(distance);
}

void Assembler::bind(Label& label) {
  label.offset = offset();
  for (const int jump_end : label.waiting_jumps) aim(jump_end, label.offset);
}

int Assembler::symbol(std::string_view name) {
  if (const auto known = symbols_.find(name); known != symbols_.end()) return known->second;
  if (name.size() > longest_string) throw TooLarge("this name is too long");
  const int index = next_index(unit.symbols.size(), "names");
  symbols_.emplace(unit.symbols.emplace_back(name), index);
  return index;
}

int Assembler::literal(const Literal& value) {
  const auto [entry, is_new] = literals_.try_emplace(key_of(value));
  if (is_new) {
    entry->second = next_index(unit.literals.size(), "literals");
    unit.literals.push_back(value);
  }
  return entry->second;
}

int Assembler::child(Unit&& code) {
  const int index = next_index(unit.children.size(), "blocks and definitions");
  unit.children.push_back(std::move(code));
  return index;
}

std::size_t Assembler::begin_handler(Handler::Kind kind, int target) {
  const int index = next_index(unit.handlers.size(), "rescue and ensure clauses");
  unit.handlers.push_back({kind, offset(), offset(), target});
  return index;
}

}  // namespace gmr::compiler
