#include "script/debugging/rescuers.hpp"

#include <mruby/class.h>
#include <mruby/dump.h>
#include <mruby/variable.h>

#include <span>

#include "script/debugging/frames.hpp"
#include "script/vm.hpp"

namespace gmr::debugging {
namespace {

std::span<const mrb_irep_catch_handler> handlers_of(const mrb_irep& irep) {
  return {reinterpret_cast<const mrb_irep_catch_handler*>(irep.iseq + irep.ilen), irep.clen};
}

// As the VM has it, `offset` is the end of the instruction.
bool covers(const mrb_irep_catch_handler& handler, std::uint32_t offset) {
  return offset > bin_to_uint32(handler.begin) && offset <= bin_to_uint32(handler.end);
}

bool is_namespace(mrb_value value) { return mrb_class_p(value) || mrb_module_p(value); }

// Follows the tests of a handler's clauses. Gives the offset at which one takes the error, or at
// which they can be followed no further, and nothing if none takes it.
std::optional<std::uint32_t> clause_for(mrb_state* mrb, const Frame& frame, const mrb_code* code,
                                        std::uint32_t offset, mrb_value error) {
  mrb_value named = mrb_undef_value();
  std::optional<bool> matches;
  while (true) {
    const Instruction it = decode(code, offset);
    const auto name = [&] { return frame.irep().syms[it.operands[1]]; };
    std::uint32_t next = it.end;
    switch (it.op) {
      case OP_EXCEPT: break;
      case OP_OCLASS: named = mrb_obj_value(mrb->object_class); break;
      case OP_GETCONST: named = mrb_lexical_const_find(mrb, frame.call().proc, name()); break;
      case OP_GETMCNST:
        if (!is_namespace(named)) return offset;
        named = mrb_iv_get(mrb, named, name());
        break;
      case OP_RESCUE:
        if (!is_namespace(named)) return offset;
        matches = mrb_obj_is_kind_of(mrb, error, mrb_class_ptr(named));
        break;
      case OP_JMPIF:
      case OP_JMPNOT:
        if (!matches) return offset;
        if (*matches == (it.op == OP_JMPIF)) next += static_cast<std::int16_t>(it.operands[1]);
        if (*matches) return next;
        break;
      case OP_JMP:
        if (!matches) return offset;
        next += static_cast<std::int16_t>(it.operands[0]);
        break;
      case OP_RAISEIF: return std::nullopt;
      default: return offset;
    }
    offset = next;
  }
}

// Whether the rest of the clause at `offset` has a call of `raise`.
bool raises_again(mrb_state* mrb, const mrb_irep& irep, std::uint32_t offset) {
  std::uint32_t end = offset;
  for (const mrb_irep_catch_handler& handler : handlers_of(irep)) {
    if (handler.type == MRB_CATCH_HANDLING && covers(handler, offset)) {
      end = bin_to_uint32(handler.end);
    }
  }
  while (offset < end) {
    const Instruction it = decode(irep.iseq, offset);
    if (it.op == OP_SSEND && irep.syms[it.operands[1]] == mrb_intern_lit(mrb, "raise")) return true;
    offset = it.end;
  }
  return false;
}

// The engine's clauses that tidy up and raise again do not count, or the game's frames would be
// gone by the time that the error proved to be uncaught.
bool rescues(mrb_state* mrb, const Traps& traps, const Frame& frame, mrb_value error) {
  const mrb_irep& irep = frame.irep();
  const auto offset = static_cast<std::uint32_t>(frame.call().pc - irep.iseq);
  const auto handlers = handlers_of(irep);
  for (auto handler = handlers.rbegin(); handler != handlers.rend(); ++handler) {
    if (handler->type != MRB_CATCH_RESCUE || !covers(*handler, offset)) continue;
    const std::optional<std::uint32_t> clause =
        clause_for(mrb, frame, traps.instructions(irep), bin_to_uint32(handler->target), error);
    if (clause && (ruby::is_games_code(frame.call().proc) || !raises_again(mrb, irep, *clause))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Fate foresee(mrb_state* mrb, const Traps& traps, mrb_value error) {
  bool reaches_game = false;
  for (const Frame& frame : ruby_frames(mrb)) {
    reaches_game |= ruby::is_games_code(frame.call().proc);
    if (rescues(mrb, traps, frame, error)) return reaches_game ? Fate::rescued : Fate::unseen;
  }
  return reaches_game ? Fate::uncaught : Fate::unseen;
}

}  // namespace gmr::debugging
