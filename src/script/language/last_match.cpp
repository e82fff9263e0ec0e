// $~ and its kin. The compiler gives a method that may read them a hidden local variable, which its
// blocks share. So each call has a last match of its own.
#include <mruby.h>
#include <mruby/proc.h>

#include "script/compiler/translate.hpp"
#include "script/language/language.hpp"
#include "script/stdlib/regexp.hpp"

namespace gmr::ruby {
namespace {

struct Slot {
  mrb_value* value = nullptr;
  REnv* owner = nullptr;  // null if the variable is in the frame itself
};

Slot match_slot(mrb_state* mrb, const mrb_callinfo& call) {
  const mrb_sym name =
      mrb_intern_static(mrb, compiler::match_local.data(), compiler::match_local.size());
  REnv* owner = nullptr;
  for (const RProc* proc = call.proc; proc != nullptr && !MRB_PROC_CFUNC_P(proc);
       proc = proc->upper) {
    const mrb_irep& code = *proc->body.irep;
    const mrb_int count = owner != nullptr ? MRB_ENV_LEN(owner) : code.nlocals;
    for (int i = 1; code.lv != nullptr && i < count; ++i) {
      if (code.lv[i - 1] == name)
        return {(owner != nullptr ? owner->stack : call.stack) + i, owner};
    }
    if (!MRB_PROC_ENV_P(proc)) break;
    owner = proc->e.env;
  }
  return {};
}

// `gsub`, `grep` and the like are written in Ruby, but match on behalf of their caller.
bool is_core_method(const mrb_callinfo& call) {
  if (call.proc == nullptr || MRB_PROC_CFUNC_P(call.proc)) return true;
  if ((call.proc->body.irep->flags & MRB_ISEQ_NO_FREE) == 0) return false;
  const mrb_value self = call.stack[0];
  return mrb_string_p(self) || mrb_symbol_p(self) || mrb_array_p(self) || mrb_hash_p(self) ||
         mrb_range_p(self) || is_regexp(self);
}

mrb_value regexp_last_match(mrb_state* mrb, mrb_value /*self*/) {
  mrb_value group;
  const bool wants_group = mrb_get_args(mrb, "|o", &group) == 1;
  const Slot slot = match_slot(mrb, caller_of(mrb));
  if (slot.value == nullptr) return mrb_nil_value();
  const mrb_value match = *slot.value;
  return wants_group && !mrb_nil_p(match) ? mrb_funcall(mrb, match, "[]", 1, group) : match;
}

mrb_value part_of_match(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value* given = mrb_get_argv(mrb);
  return mrb_nil_p(given[0]) ? given[0] : match_part(mrb, given[0], mrb_integer(given[1]));
}

mrb_value set_match(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value match = mrb_get_arg1(mrb);
  if (!mrb_nil_p(match) && !mrb_obj_is_kind_of(mrb, match, mrb_class_get(mrb, "MatchData"))) {
    mrb_raisef(mrb, E_TYPE_ERROR, "wrong argument type %T (expected MatchData)", match);
  }
  return remember_match(mrb, match);
}

}  // namespace

mrb_value remember_match(mrb_state* mrb, mrb_value match) {
  for (const mrb_callinfo* call = mrb->c->ci;; --call) {
    if (const Slot slot = match_slot(mrb, *call); slot.value != nullptr) {
      *slot.value = match;
      if (slot.owner != nullptr) mrb_write_barrier(mrb, reinterpret_cast<RBasic*>(slot.owner));
    }
    if (call == mrb->c->cibase || !is_core_method(*call)) return match;
  }
}

void open_last_match(mrb_state* mrb, RClass* helpers) {
  mrb_define_class_method(mrb, mrb_class_get(mrb, "Regexp"), "last_match", regexp_last_match,
                          MRB_ARGS_OPT(1));
  mrb_define_class_method(mrb, helpers, "match_part", part_of_match, MRB_ARGS_REQ(2));
  mrb_define_class_method(mrb, helpers, "set_match", set_match, MRB_ARGS_REQ(1));
}

}  // namespace gmr::ruby
