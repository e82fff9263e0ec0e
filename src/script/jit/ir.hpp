// The intermediate form: a flat list of instructions on 64-bit integers and doubles. It knows
// nothing of Ruby, and both back ends take it as it is.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace gmr::jit {

// A constant or a variable, as an index into Program::operands. 0 is none. Only `move` assigns a
// variable a second time, and equal constants are one operand.
using Operand = std::int32_t;
using Label = std::int32_t;

struct OperandInfo {
  std::int64_t bits = 0;  // of a constant
  // Where an exit finds a variable. The back end sets it.
  std::int32_t cell = 0;
  bool is_constant = false;
  bool is_float = false;
};

enum class Op : std::uint8_t {
  // These work on integers or on floats, as their result says.
  move,
  add,
  subtract,
  multiply,
  divide,  // integers round towards zero; the divisor is neither 0 nor -1
  load,    // from a + offset
  // Integers.
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,  // keeps the sign
  compare,      // 1 if the test passes, or else 0
  // Floats.
  negate,
  absolute,
  square_root,
  // Between the two.
  to_float,
  truncate,  // the float is known to fit
  float_from_bits,
  bits_of_float,

  // The rest have effects, and are never removed.
  store,  // b at a + offset
  call,
  label,
  jump,
  branch,  // if the test passes
  leave,   // returns a
  // The rest name an exit.
  exit,
  exit_if,
  poll,  // if the 32 bits at a are not 0, asks the runtime whether to exit
  add_or_exit,
  subtract_or_exit,
  multiply_or_exit,  // may also exit just short of an overflow
};

constexpr bool has_effect(Op op) { return op >= Op::store; }
constexpr bool names_exit(Op op) { return op >= Op::exit; }

// How much memory a load or a store touches. Loads fill the rest with zeros.
enum class Width : std::uint8_t { u8, u16, u32, i64, f64 };

template <class T>
inline constexpr Width width_of = sizeof(T) == 8 ? Width::i64 : Width::u32;
inline constexpr Width pointer_width = width_of<void*>;

enum class Condition : std::uint8_t { equal, less, less_equal, below_unsigned, shares_bits };

// A comparison with NaN is false, so a test and its opposite differ only in `wanted`.
struct Test {
  Condition condition = Condition::equal;
  Operand a = 0;
  Operand b = 0;
  bool wanted = true;

  Test operator!() const { return {condition, a, b, !wanted}; }
};

struct Instruction {
  Op op;
  Operand result = 0;
  Operand a = 0;
  Operand b = 0;
  // An offset, or the index of a label, an exit or a call.
  std::int32_t target = 0;
  Width width = Width::i64;
  Condition condition = Condition::equal;
  bool wanted = true;
};

// Each argument, and the result, is an int64_t or a double. The function does not throw.
struct HelperCall {
  void* function = nullptr;
  std::array<Operand, 4> arguments{};
};

// Is given Program::owner, the exit's index and the address of the cells.
using ExitHandler = std::int64_t (*)(std::int64_t, std::int64_t, std::int64_t);

struct Program {
  std::vector<OperandInfo> operands;
  std::vector<Instruction> code;
  std::vector<HelperCall> calls;
  // Exits share lists of the variables that they need.
  std::vector<std::vector<Operand>> kept_lists;
  std::vector<std::int32_t> list_of_exit;
  Label labels = 0;
  Operand parameter = 0;
  std::int64_t owner = 0;
  // Its result is the program's.
  ExitHandler on_exit = nullptr;
  // Gives 0 to go on.
  ExitHandler on_poll = nullptr;

  bool is_float(Operand operand) const { return operands[operand].is_float; }
  bool is_variable(Operand operand) const { return operand != 0 && !operands[operand].is_constant; }
  const std::vector<Operand>& kept_by(std::int32_t exit) const {
    return kept_lists[list_of_exit[exit]];
  }

  // Visits the variables that an instruction reads, but for those that its exit keeps.
  template <class Visit>
  void each_input(const Instruction& instruction, Visit visit) const {
    if (is_variable(instruction.a)) visit(instruction.a);
    if (is_variable(instruction.b)) visit(instruction.b);
    if (instruction.op != Op::call) return;
    for (const Operand argument : calls[instruction.target].arguments) {
      if (is_variable(argument)) visit(argument);
    }
  }
};

// A stretch of code that jumps back to its start. Loops nest, and are entered only at the start.
struct Loop {
  int first = 0;
  int last = 0;
};
// In the order of their starts.
std::vector<Loop> loops_of(const Program& program);

template <class T>
using Word = std::conditional_t<std::is_same_v<T, double>, double, std::int64_t>;

template <class T>
T from_word(Word<T> word) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(static_cast<std::uintptr_t>(word));
  } else {
    return static_cast<T>(word);
  }
}

template <class T>
Word<T> to_word(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(value));
  } else {
    return static_cast<Word<T>>(value);
  }
}

// Gives a function of pointers and numbers the signature that generated code calls.
template <auto Function>
struct Helper;
template <class R, class... Parameters, R (*Function)(Parameters...)>
struct Helper<Function> {
  static constexpr bool gives_float = std::is_same_v<R, double>;
  static Word<R> call(Word<Parameters>... arguments) noexcept {
    if constexpr (std::is_void_v<R>) {
      Function(from_word<Parameters>(arguments)...);
      return 0;
    } else {
      return to_word(Function(from_word<Parameters>(arguments)...));
    }
  }
};

// Writes a Program, and folds constants on the way. Code goes into chunks, which are laid out in
// the order that they were begun, and an earlier chunk can be added to.
class Builder {
 public:
  Builder();

  Operand constant(std::int64_t value) { return intern(value, false); }
  Operand float_constant(double value) { return intern(std::bit_cast<std::int64_t>(value), true); }
  template <class T>
  Operand pointer(T* address) {
    return constant(to_word(address));
  }
  Operand variable(bool is_float);

  bool is_constant(Operand operand) const { return program_.operands[operand].is_constant; }
  bool is_float(Operand operand) const { return program_.is_float(operand); }
  std::int64_t value_of(Operand constant) const { return program_.operands[constant].bits; }
  // Whether a test passes, if that is known now.
  std::optional<bool> decide(Test test) const;
  // The test that gave a variable its value, if one did.
  std::optional<Test> origin_of(Operand variable) const;

  Operand unary(Op op, Operand a);
  Operand binary(Op op, Operand a, Operand b);
  Operand checked(Op op, Operand a, Operand b, std::int32_t exit);
  Operand compare(Test test);
  Operand load(Width width, Operand base, std::size_t offset);
  void store(Width width, Operand base, std::size_t offset, Operand value);
  void move(Operand variable, Operand value);
  Operand call(const HelperCall& call, bool gives_float);
  template <auto Function, class... Operands>
  Operand call(Operands... arguments) {
    return call({reinterpret_cast<void*>(&Helper<Function>::call), {arguments...}},
                Helper<Function>::gives_float);
  }

  Label label() { return program_.labels++; }
  void place(Label label) { add({.op = Op::label, .target = label}); }
  void jump(Label label) { add({.op = Op::jump, .target = label}); }
  void branch(Test test, Label label) { add_test(Op::branch, test, label); }
  void exit_if(Test test, std::int32_t exit) { add_test(Op::exit_if, test, exit); }
  void add(const Instruction& instruction) { chunks_[chunk_].push_back(instruction); }

  int chunk() const { return chunk_; }
  void begin_chunk();
  void resume_chunk(int chunk) { chunk_ = chunk; }

  Program& program() { return program_; }
  // Joins the chunks, and removes needless jumps and unused values.
  Program finish();

 private:
  Operand intern(std::int64_t bits, bool is_float);
  void add_test(Op op, Test test, std::int32_t target, Operand result = 0);

  Program program_;
  std::vector<std::vector<Instruction>> chunks_;
  int chunk_ = 0;
  std::array<Operand, 64> small_constants_{};
  std::array<std::unordered_map<std::int64_t, Operand>, 2> constants_;
  std::unordered_map<Operand, Test> origins_;
};

}  // namespace gmr::jit
