// What the JIT knows of one method or block: its instructions, what they have met, and where
// compiled code can be entered.
#pragma once

#include <mruby.h>
#include <mruby/irep.h>
#include <mruby/opcode.h>
#include <mruby/proc.h>
#include <mruby/shape.h>

#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <vector>

namespace gmr::jit {

struct Attempt;
struct Code;
struct Unit;

inline constexpr int most_registers = 128;
using Registers = std::bitset<most_registers>;
// The count of arguments that means that they are in one Array, or the keywords in one Hash.
inline constexpr int packed = 15;

struct Type {
  mrb_vtype tag = MRB_TT_FALSE;
  RClass* klass = nullptr;
  const mrb_shape* shape = &mrb_no_shape;

  bool operator==(const Type&) const = default;
};

// A kind of Proc that a call has met, and that was made in some other place than the call's unit.
struct StoredProc {
  static constexpr std::uint32_t telling_flags = MRB_PROC_CFUNC_FL | MRB_PROC_ALIAS |
                                                 MRB_PROC_ENVSET | MRB_PROC_STRICT |
                                                 MRB_PROC_SCOPE | MRB_PROC_SENDS_SYMBOL;

  const mrb_irep* irep = nullptr;
  std::uint32_t flags = 0;
  // The classes that it looks for constants in, from the innermost.
  std::vector<RClass*> nesting;

  bool is_lambda() const { return (flags & MRB_PROC_STRICT) != 0; }
};

// A set of tags, with a bit for each. False has a bit apart from nil's.
using Tags = std::uint32_t;
inline constexpr Tags false_bit = Tags{1} << 31;

// An instruction whose types have changed more often than this is no longer specialised.
inline constexpr int most_recompilations = 8;

// What an instruction has met, in the interpreter and at the exits of compiled code.
struct Feedback {
  // Of the receiver.
  std::vector<Type> types;
  std::vector<StoredProc> procs;
  std::array<Tags, 2> arguments{};
  Tags block = 0;
  bool seen = false;
  // There were more than `types` or `procs` has room for.
  bool more_classes = false;
  bool more_shapes = false;
  bool more_procs = false;
  // Its short path failed for some other reason than a type, such as an overflow.
  bool missed = false;
  // One of the further classes has a method that none in `types` has.
  bool more_methods = false;
  // At the top of a loop: a check that was moved out of the loop has failed.
  bool keeps_checks = false;
  int recompilations = 0;
};

struct Bytecode {
  const mrb_code* start = nullptr;
  const mrb_code* end = nullptr;
  mrb_insn op = OP_NOP;
  int a = 0;
  int b = 0;
  int c = 0;
  // The index that a jump goes to.
  int target = -1;
  // At the top of a loop, the index of its last jump back.
  int loop_end = -1;
  bool under_ensure = false;
  // The registers that may be read before they are next written.
  Registers live;
  Feedback feedback;
};

// A place where compiled code can be entered.
struct Site {
  Code* code = nullptr;
  int index = 0;
  const mrb_code* pc = nullptr;
  int visits = 0;
  int compilations = 0;
  bool refused = false;
  // It has been entered from too many classes to assume one.
  bool any_scope = false;
  // One for each scope that it has been compiled for.
  std::vector<Unit*> units;
  // Set while it is being compiled.
  std::shared_ptr<Attempt> attempt;
};

struct Code {
  explicit Code(const mrb_irep& irep);

  int index_at(const mrb_code* pc) const { return indices_[pc - irep.iseq]; }
  Site& site(int index);
  // Works out the members below, once, and says whether the code can be compiled.
  bool analyse(mrb_state* mrb);
  Registers written_by(const Bytecode& instruction) const;
  // The register of the keywords, and that of the block.
  int keywords_register() const;
  int block_register() const;
  mrb_aspec parameters() const { return instructions[0].op == OP_ENTER ? instructions[0].a : 0; }

  const mrb_irep& irep;
  // Empty if it is too large.
  std::vector<Bytecode> instructions;
  std::map<int, Site> sites;
  int seen_instructions = 0;
  // Some Feedback names it as a StoredProc.
  bool is_stored = false;

  Registers locals;
  // The locals that its blocks use, and those that they assign.
  Registers shared;
  Registers assigned_by_blocks;
  // `eval`, `binding` or `$~` may reach any local.
  bool exposed = false;

 private:
  Registers read_by(const Bytecode& instruction) const;
  void scan_blocks(mrb_state* mrb, const mrb_irep& block, int level);
  bool find_loops();
  void find_live_registers();

  std::vector<std::uint16_t> indices_;
  enum class Analysis : std::uint8_t { due, passed, failed } analysis_ = Analysis::due;
};

// The engine's Ruby and mruby's own run in place, from memory that is never freed.
inline bool is_built_in(const mrb_irep& irep) { return (irep.flags & MRB_ISEQ_NO_FREE) != 0; }

// The registers after a call's receiver that hold its arguments, but not its block.
int argument_registers(int counts);

}  // namespace gmr::jit
