#include "script/jit/code.hpp"

#include <mruby.h>
#include <mruby/dump.h>
#include <mruby/proc.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "script/compiler/translate.hpp"

namespace gmr::jit {
namespace {

constexpr std::uint32_t longest_code = 12'000;

Bytecode decode(const mrb_code* pc) {
  static constexpr std::string_view formats[] = {
#define OPCODE(name, operands) #operands,
#include <mruby/ops.h>
#undef OPCODE
  };
  Bytecode instruction{.start = pc};
  // A bit for each operand that a prefix widens.
  const int widened = *pc >= OP_EXT1 && *pc <= OP_EXT3 ? *pc++ - OP_EXT1 + 1 : 0;
  instruction.op = static_cast<mrb_insn>(*pc++);
  const std::array operands{&instruction.a, &instruction.b, &instruction.c};
  const std::string_view format = formats[instruction.op];
  for (std::size_t i = 0; i < format.size() && format[i] != 'Z'; ++i) {
    const int bytes = format[i] == 'W' ? 3 : format[i] == 'S' || (widened >> i & 1) != 0 ? 2 : 1;
    for (int byte = 0; byte < bytes; ++byte) *operands[i] = *operands[i] << 8 | *pc++;
  }
  instruction.end = pc;
  return instruction;
}

Registers span_of(int first, int count) {
  return count <= 0 ? Registers() : ~Registers() >> std::max(most_registers - count, 0) << first;
}

bool falls_through(mrb_insn op) {
  return op != OP_JMP && op != OP_JMPUW && op != OP_RETURN && op != OP_RETURN_BLK &&
         op != OP_BREAK && op != OP_STOP && op != OP_ERR;
}

// The register that the operand of a BLKPUSH names.
int pushed_block(int operand) {
  return 1 + (operand >> 11) + (operand >> 10 & 1) + (operand >> 5 & 31) + (operand >> 4 & 1);
}

bool names(mrb_state* mrb, const mrb_sym* symbols, int count,
           std::initializer_list<std::string_view> wanted) {
  return symbols != nullptr &&
         std::any_of(wanted.begin(), wanted.end(), [&](std::string_view name) {
           const mrb_sym symbol = mrb_intern_check(mrb, name.data(), name.size());
           return symbol != 0 && std::find(symbols, symbols + count, symbol) != symbols + count;
         });
}

bool exposes_locals(mrb_state* mrb, const mrb_irep& irep) {
  return names(mrb, irep.syms, irep.slen,
               {"binding", "eval", "instance_eval", "class_eval", "module_eval"}) ||
         names(mrb, irep.lv, irep.nlocals - 1, {compiler::match_local});
}

}  // namespace

int argument_registers(int counts) {
  const int positional = counts & packed;
  const int keywords = counts >> 4;
  return (positional == packed ? 1 : positional) + (keywords == packed ? 1 : 2 * keywords);
}

Code::Code(const mrb_irep& irep) : irep(irep) {
  if (irep.ilen > longest_code || irep.nregs >= most_registers) return;
  indices_.resize(irep.ilen + 1);
  instructions.reserve(irep.ilen / 3 + 1);
  for (const mrb_code* pc = irep.iseq; pc < irep.iseq + irep.ilen; pc = instructions.back().end) {
    indices_[pc - irep.iseq] = static_cast<std::uint16_t>(instructions.size());
    instructions.push_back(decode(pc));
  }
  indices_.back() = static_cast<std::uint16_t>(instructions.size());
}

Site& Code::site(int index) {
  return sites
      .try_emplace(index, Site{.code = this, .index = index, .pc = instructions[index].start})
      .first->second;
}

int Code::keywords_register() const {
  const mrb_aspec spec = parameters();
  return static_cast<int>(MRB_ASPEC_REQ(spec) + MRB_ASPEC_OPT(spec) + MRB_ASPEC_REST(spec) +
                          MRB_ASPEC_POST(spec) + 1);
}

int Code::block_register() const {
  return keywords_register() +
         (MRB_ASPEC_KEY(parameters()) + MRB_ASPEC_KDICT(parameters()) > 0 ? 1 : 0);
}

Registers Code::read_by(const Bytecode& at) const {
  switch (at.op) {
    case OP_NOP:
    case OP_LOADL:
    case OP_LOADI:
    case OP_LOADINEG:
    case OP_LOADI__1:
    case OP_LOADI_0:
    case OP_LOADI_1:
    case OP_LOADI_2:
    case OP_LOADI_3:
    case OP_LOADI_4:
    case OP_LOADI_5:
    case OP_LOADI_6:
    case OP_LOADI_7:
    case OP_LOADI16:
    case OP_LOADI32:
    case OP_LOADSYM:
    case OP_LOADNIL:
    case OP_LOADSELF:
    case OP_LOADT:
    case OP_LOADF:
    case OP_GETGV:
    case OP_GETSV:
    case OP_GETIV:
    case OP_GETCV:
    case OP_GETCONST:
    case OP_GETUPVAR:
    case OP_JMP:
    case OP_JMPUW:
    case OP_EXCEPT:
    case OP_ENTER:
    case OP_SYMBOL:
    case OP_STRING:
    case OP_LAMBDA:
    case OP_BLOCK:
    case OP_METHOD:
    case OP_OCLASS:
    case OP_TCLASS:
    case OP_ALIAS:
    case OP_UNDEF:
    case OP_ERR: return {};
    case OP_MOVE:
    case OP_AREF: return span_of(at.b, 1);
    case OP_RESCUE:
    case OP_ASET: return span_of(at.a, 1) | span_of(at.b, 1);
    case OP_SETMCNST:
    case OP_GETIDX:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV:
    case OP_EQ:
    case OP_LT:
    case OP_LE:
    case OP_GT:
    case OP_GE:
    case OP_ARYCAT:
    case OP_STRCAT:
    case OP_HASHCAT:
    case OP_RANGE_INC:
    case OP_RANGE_EXC:
    case OP_CLASS:
    case OP_DEF: return span_of(at.a, 2);
    case OP_SETIDX: return span_of(at.a, 3);
    case OP_SEND: return span_of(at.a, argument_registers(at.c) + 1);
    case OP_SENDB: return span_of(at.a, argument_registers(at.c) + 2);
    case OP_SSEND: return span_of(at.a + 1, argument_registers(at.c));
    case OP_SSENDB: return span_of(at.a + 1, argument_registers(at.c) + 1);
    // Kernel#<=> reads its callers' first argument, to see whether it is recursing.
    case OP_SUPER:
      return span_of(at.a + 1, argument_registers(at.b) + 1) | (span_of(1, 1) & locals);
    case OP_ARRAY: return span_of(at.a, at.b);
    case OP_ARRAY2: return span_of(at.b, at.c);
    case OP_ARYPUSH: return span_of(at.a, at.b + 1);
    case OP_HASH: return span_of(at.a, 2 * at.b);
    case OP_HASHADD: return span_of(at.a, 2 * at.b + 1);
    case OP_KEY_P:
    case OP_KARG:
    case OP_KEYEND: return span_of(keywords_register(), 1);
    case OP_BLKPUSH: return (at.b & 15) == 0 ? span_of(pushed_block(at.b), 1) : Registers();
    case OP_ARGARY: return locals;
    case OP_STOP: return span_of(irep.nlocals, 1);
    case OP_EACH: return span_of(0, 3);
    default: return span_of(at.a, 1);
  }
}

Registers Code::written_by(const Bytecode& at) const {
  switch (at.op) {
    case OP_NOP:
    case OP_SETGV:
    case OP_SETSV:
    case OP_SETIV:
    case OP_SETCV:
    case OP_SETCONST:
    case OP_SETMCNST:
    case OP_SETUPVAR:
    case OP_JMP:
    case OP_JMPIF:
    case OP_JMPNOT:
    case OP_JMPNIL:
    case OP_JMPUW:
    case OP_RAISEIF:
    case OP_ENTER:
    case OP_KEYEND:
    case OP_RETURN:
    case OP_RETURN_BLK:
    case OP_BREAK:
    case OP_ASET:
    case OP_ALIAS:
    case OP_UNDEF:
    case OP_ERR:
    case OP_STOP:
    case OP_ARYPUSH:
    case OP_STRCAT:
    case OP_HASHADD:
    case OP_HASHCAT:
    case OP_FREEZE: return {};
    case OP_RESCUE: return span_of(at.b, 1);
    case OP_APOST: return span_of(at.a, at.c + 1);
    case OP_ARGARY: return span_of(at.a, 2 + (at.b >> 4 & 1));
    case OP_EACH: return span_of(2, 3);
    default: return span_of(at.a, 1);
  }
}

void Code::scan_blocks(mrb_state* mrb, const mrb_irep& block, int level) {
  exposed |= exposes_locals(mrb, block);
  if (names(mrb, block.syms, block.slen, {"block_given?"}))
    shared |= span_of(block_register(), 1) & locals;
  for (const mrb_code* pc = block.iseq; pc < block.iseq + block.ilen;) {
    const Bytecode at = decode(pc);
    pc = at.end;
    if ((at.op == OP_GETUPVAR || at.op == OP_SETUPVAR) && at.c + 1 == level) {
      shared |= span_of(at.b, 1);
      if (at.op == OP_SETUPVAR) assigned_by_blocks |= span_of(at.b, 1);
    }
    if (level > 0 && at.op == OP_BLKPUSH && (at.b & 15) == level)
      shared |= span_of(pushed_block(at.b), 1);
    if (level > 0 && at.op == OP_ARGARY && (at.b & 15) == level) shared |= locals;
    if (at.op == OP_BLOCK || at.op == OP_LAMBDA) scan_blocks(mrb, *block.reps[at.b], level + 1);
  }
}

bool Code::find_loops() {
  const int size = static_cast<int>(instructions.size());
  for (int index = 0; index < size; ++index) {
    Bytecode& at = instructions[index];
    if (at.op == OP_CALL || at.op == OP_NEW) return false;
    if (at.op == OP_EACH) at.loop_end = index;
    if (at.op < OP_JMP || at.op > OP_JMPUW) continue;
    at.target = index_at(
        at.end + static_cast<std::int16_t>(at.op == OP_JMP || at.op == OP_JMPUW ? at.a : at.b));
    if (at.target <= index) instructions[at.target].loop_end = index;
  }
  // A jump into the middle of a loop would give it a second entrance.
  for (int top = 0; top < size; ++top) {
    const int last = instructions[top].loop_end;
    const auto enters = [&](const Bytecode& at) { return at.target > top && at.target <= last; };
    if (last > top && std::any_of(instructions.begin(), instructions.begin() + top, enters))
      return false;
  }
  return true;
}

void Code::find_live_registers() {
  const int size = static_cast<int>(instructions.size());
  const std::span handlers(reinterpret_cast<const mrb_irep_catch_handler*>(irep.iseq + irep.ilen),
                           irep.clen);
  for (bool changed = true; std::exchange(changed, false);) {
    for (int index = size; index-- > 0;) {
      Bytecode& at = instructions[index];
      Registers live;
      if (falls_through(at.op) && index + 1 < size) live = instructions[index + 1].live;
      if (at.target >= 0) live |= instructions[at.target].live;
      live = (live & ~written_by(at)) | read_by(at) | shared;
      const auto offset = static_cast<std::uint32_t>(at.end - irep.iseq);
      for (const mrb_irep_catch_handler& handler : handlers) {
        if (offset <= bin_to_uint32(handler.begin) || offset > bin_to_uint32(handler.end)) continue;
        const auto target = static_cast<int>(bin_to_uint32(handler.target));
        live |= handler.type == MRB_CATCH_HANDLING ? span_of(target, 1)
                                                   : instructions[indices_[target]].live;
        at.under_ensure |= handler.type == MRB_CATCH_ENSURE;
      }
      changed |= std::exchange(at.live, live) != live;
    }
  }
}

bool Code::analyse(mrb_state* mrb) {
  if (analysis_ != Analysis::due) return analysis_ == Analysis::passed;
  analysis_ = Analysis::failed;
  if (instructions.empty() || !find_loops()) return false;
  locals = span_of(0, irep.nlocals);
  shared.set(0);
  scan_blocks(mrb, irep, 0);
  if (exposed) shared = assigned_by_blocks = locals;
  find_live_registers();
  analysis_ = Analysis::passed;
  return true;
}

}  // namespace gmr::jit
