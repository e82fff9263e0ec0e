// What the code generator makes: mruby's instructions, in units that know nothing of a VM.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace gmr::compiler {

// mruby/ops.h says what each one does.
enum class Op : std::uint8_t {
#define OPCODE(name, operands) name,
#include <mruby/ops.h>
#undef OPCODE
};

// A register. 0 is self, the local variables follow, and temporaries come last.
using Reg = int;

struct BigInteger {
  std::string digits;
};
using Literal = std::variant<std::string, std::int64_t, double, BigInteger>;

// Covers the instructions from `begin` to `end`. Of those that cover one, the last listed is used.
struct Handler {
  enum class Kind : std::uint8_t {
    rescue,
    ensure,
    handling,  // a clause that is running for an exception; `target` is the register that holds it
  };
  Kind kind = Kind::rescue;
  int begin = 0;
  int end = 0;
  int target = 0;
};

// The code of one file, class body, method or block. mruby calls it an irep.
struct Unit {
  struct Line {
    int offset = 0;
    int number = 0;
  };

  std::vector<std::uint8_t> code;
  std::vector<Handler> handlers;
  std::vector<Literal> literals;
  std::vector<std::string> symbols;
  std::vector<Unit> children;
  // The names of registers 1 and up. One that starts with * or & is hidden from Ruby.
  std::vector<std::string> locals;
  std::vector<Line> lines;
  int registers = 0;
};

// The most that the format holds in one literal or symbol.
constexpr std::size_t longest_string = 0xFFFE;
constexpr std::size_t longest_big_integer = 0xFF;

// Thrown when a unit outgrows the format.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The unit as a RITE file, which mruby loads, with its lines and the names of its locals.
std::string to_rite(const Unit& unit, const std::string& file);

}  // namespace gmr::compiler
