#pragma once

#include <map>
#include <string_view>

#include "script/compiler/bytecode.hpp"

namespace gmr::compiler {

// A place in the code, which jumps may name before it is bound.
struct Label {
  int offset = -1;
  std::vector<int> waiting_jumps;
};

// Encodes the instructions of one unit, and keeps its tables. Throws TooLarge.
class Assembler {
 public:
  // Takes as many operands as the instruction has, and widens those that need it.
  void emit(Op op, int a = 0, int b = 0, int c = 0);
  void move(Reg to, Reg from);
  void jump(Label& label, Op op = Op::JMP);
  void jump_if(Op op, Reg tested, Label& label);
  void bind(Label& label);
  int offset() const { return static_cast<int>(unit.code.size()); }

  int symbol(std::string_view name);
  int literal(const Literal& value);
  int child(Unit&& code);
  // Lists a handler that begins here, and returns its index. Inner ones must be listed later.
  std::size_t begin_handler(Handler::Kind kind, int target = 0);
  void end_handler(std::size_t index) { unit.handlers[index].end = offset(); }

  Unit unit;
  // The source line of the instructions that follow.
  int line = 0;

 private:
  void put(int bytes, int operand);
  void aim(int jump_end, int target);
  void aim_at(Label& label);

  std::map<std::string, int, std::less<>> symbols_;
  std::map<std::string, int> literals_;
};

}  // namespace gmr::compiler
