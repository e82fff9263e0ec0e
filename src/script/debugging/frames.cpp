#include "script/debugging/frames.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/debug.h>
#include <mruby/opcode.h>

#include <algorithm>

#include "base/error.hpp"
#include "script/debugging/internals.hpp"
#include "script/vm.hpp"

namespace gmr::debugging {

int Frame::line(mrb_state* mrb) const {
  const std::ptrdiff_t offset = std::max<std::ptrdiff_t>(call().pc - irep().iseq - 1, 0);
  return mrb_debug_get_line(mrb, &irep(), static_cast<std::uint32_t>(offset));
}

std::string Frame::name(mrb_state* mrb) const {
  const RProc* home = call().proc;
  mrb_value self = call().stack[0];
  mrb_sym method = call().mid;
  while (MRB_PROC_ENV_P(home) && MRB_ENV_LEN(home->e.env) > 0 && ruby::is_games_code(home->upper)) {
    self = home->e.env->stack[0];
    method = home->e.env->mid;
    home = home->upper;
  }
  const char* prefix = home != call().proc ? "block in " : "";
  const bool on_module = mrb_class_p(self) || mrb_module_p(self) || mrb_sclass_p(self);
  const std::string owner =
      ruby::short_name(mrb, on_module ? mrb_class_ptr(self) : mrb_obj_class(mrb, self));
  if (home->body.irep->iseq[0] != OP_ENTER || method == 0) {
    return text(prefix, on_module ? owner : "top level");
  }
  const std::string qualifier = on_module ? owner + "." : owner == "Object" ? "" : owner + "#";
  return text(prefix, qualifier, mrb_sym_name(mrb, method));
}

REnv* Frame::env(mrb_state* mrb) const {
  if (REnv* known = mrb_vm_ci_env(&call())) return known;
  REnv* made = mrb_env_new(mrb, context, &call(), irep().nlocals, call().stack,
                           mrb_vm_ci_target_class(&call()));
  call().u.env = made;
  if (context->fib != nullptr) mrb_write_barrier(mrb, reinterpret_cast<RBasic*>(context->fib));
  return made;
}

std::vector<Frame> ruby_frames(mrb_state* mrb) {
  std::vector<Frame> frames;
  for (mrb_context* context = mrb->c; context != nullptr; context = context->prev) {
    // The first frame of the main stack belongs to no call.
    const std::ptrdiff_t first = context == mrb->root_c ? 1 : 0;
    for (std::ptrdiff_t index = context->ci - context->cibase; index >= first; --index) {
      const mrb_callinfo& call = context->cibase[index];
      if (call.proc == nullptr || MRB_PROC_CFUNC_P(call.proc) || MRB_PROC_ALIAS_P(call.proc) ||
          call.proc->body.irep == nullptr || call.pc == nullptr) {
        continue;
      }
      frames.push_back({context, index});
    }
    if (context == mrb->root_c) break;
  }
  return frames;
}

std::vector<Frame> games_frames(mrb_state* mrb) {
  std::vector<Frame> frames = ruby_frames(mrb);
  std::erase_if(frames, [](const Frame& it) { return !ruby::is_games_code(it.call().proc); });
  return frames;
}

Roots::Roots(mrb_state* mrb) : mrb_(mrb) {
  const ruby::Arena arena(mrb);
  list_ = mrb_ary_new_capa(mrb, 4);
  mrb_ary_ptr(list_)->c = nullptr;  // ObjectSpace skips what has no class
  mrb_gc_register(mrb, list_);
}

Roots::~Roots() { mrb_gc_unregister(mrb_, list_); }

void Roots::add(mrb_value value) {
  if (!mrb_immediate_p(value)) mrb_ary_push(mrb_, list_, value);
}

void Roots::clear() { ARY_SET_LEN(mrb_ary_ptr(list_), 0); }

}  // namespace gmr::debugging
