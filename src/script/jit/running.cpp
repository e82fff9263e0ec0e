// Entering compiled code, and the calls that it makes. At each such call mruby's stacks are whole,
// so whatever happens in it, such as an error or a switch of Fiber, the units can simply return and
// leave the rest to the interpreter.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>

#include <algorithm>
#include <utility>

#include "script/jit/entering.hpp"
#include "script/jit/helpers.hpp"
#include "script/jit/method_cache.hpp"
#include "script/jit/runtime.hpp"

namespace gmr::jit {
namespace {

// Recursion past this goes on in the interpreter, which needs no C stack.
constexpr int most_nesting = 100;

std::uint32_t scope_flags(const mrb_callinfo& frame) {
  return frame.proc->flags & (MRB_PROC_STRICT | MRB_PROC_SCOPE | MRB_PROC_ENVSET);
}

RClass* target_class_of(const mrb_callinfo& frame) {
  RClass* target = frame.u.target_class;
  return target != nullptr && target->tt == MRB_TT_ENV ? target->c : target;
}

// Whether popping it is no more than stepping back.
bool is_plain(const mrb_callinfo& frame) {
  return frame.blk == nullptr && frame.u.env != nullptr && frame.u.env->tt != MRB_TT_ENV;
}

[[gnu::always_inline]] inline void return_from_top(mrb_state* mrb, mrb_context& context, int reg) {
  mrb_callinfo* frame = context.ci;
  mrb_value* registers = frame->stack;
  const mrb_value result = value_of(registers[reg].tt, registers[reg].value.i);
  if (is_plain(*frame)) [[likely]] {
    context.ci = frame - 1;
  } else {
    mrb_gc_protect(mrb, result);
    mrb_vm_pop_frame(mrb);
  }
  registers[0].value.i = result.value.i;
  registers[0].tt = result.tt;
}

// As find_method, but quick for a plain Ruby method that is in mruby's cache.
[[gnu::always_inline]] inline std::optional<Method> method_of(mrb_state* mrb, mrb_value receiver,
                                                              mrb_sym name) {
  RClass* klass = mrb_class(mrb, receiver);
  const mrb_cache_entry& entry = cache_entry(mrb, klass, name);
  const bool is_cached = klass != nullptr && entry.c == klass && entry.mid == name &&
                         !MRB_METHOD_UNDEF_P(entry.m) && !MRB_METHOD_FUNC_P(entry.m);
  const RProc* proc = is_cached ? MRB_METHOD_PROC(entry.m) : nullptr;
  if (proc == nullptr || MRB_PROC_CFUNC_P(proc) || MRB_PROC_ALIAS_P(proc) ||
      proc->body.irep == nullptr)
    return find_method(mrb, klass, name);
  return Method{
      .proc = proc, .owner = entry.c0, .name = name, .is_public = entry.public_mid == name};
}

bool has_room(const Unit& unit, const mrb_context& context, const mrb_callinfo& frame) {
  return &frame + unit.frames + 2 < context.ciend &&
         frame.stack + unit.registers + spare_registers < context.stend;
}

bool is_usual(mrb_state* mrb, const std::optional<Method>& method, const mrb_value* registers,
              int count) {
  return method && method->takes(count) &&
         (method->function != nullptr ||
          registers + method->proc->body.irep->nregs + spare_registers < mrb->c->stend);
}

}  // namespace

Scope::Scope(const mrb_context& context)
    : flags(scope_flags(*context.ci)),
      at_base(context.ci == context.cibase),
      lexical_class(MRB_PROC_TARGET_CLASS(context.ci->proc)),
      target_class(target_class_of(*context.ci)),
      name(context.ci->mid) {}

inline bool Scope::admits(const mrb_context& context, const mrb_callinfo& frame) const {
  return flags == scope_flags(frame) && at_base == (&frame == context.cibase) &&
         (!needs_lexical_class || lexical_class == MRB_PROC_TARGET_CLASS(frame.proc)) &&
         (!needs_method || (name == frame.mid && target_class == target_class_of(frame)));
}

// The unit for the top frame, once nothing stands in its way, or else null.
Unit* Runtime::make_ready(Site& site) {
  if (is_interrupted() && !serve_interrupt()) return nullptr;
  const mrb_context& context = *mrb->c;
  const auto found = std::ranges::find_if(
      site.units, [&](const Unit* unit) { return unit->scope.admits(context, *context.ci); });
  Unit* unit = found != site.units.end() ? *found : warm_up(site);
  if (unit == nullptr) return nullptr;
  return has_room(*unit, context, *context.ci) || make_room(*unit) ? unit : nullptr;
}

// The callers have the context and its top frame at hand, and loading them again is a third of a
// call's time.
[[gnu::always_inline]] inline int Runtime::run(Site& site, mrb_context& context,
                                               mrb_callinfo* frame) {
  Unit* unit = site.units.empty() ? nullptr : site.units.front();
  if (is_interrupted() || unit == nullptr || !unit->scope.admits(context, *frame) ||
      !has_room(*unit, context, *frame)) [[unlikely]] {
    unit = make_ready(site);
    frame = context.ci;
  }
  if (unit == nullptr || nesting_ == most_nesting || heap.bytes() > heap.limit()) return resume;

  const std::ptrdiff_t offset =
      reinterpret_cast<char*>(frame) - reinterpret_cast<char*>(context.cibase);
  ++nesting_;
  ++unit->running;
  const auto outcome = static_cast<int>(unit->code->entry(to_word(frame)));
  --unit->running;
  --nesting_;
  if (outcome >= 0)
    context.ci = reinterpret_cast<mrb_callinfo*>(reinterpret_cast<char*>(context.cibase) + offset);
  return outcome;
}

int Runtime::run(Site& site) { return run(site, *mrb->c, mrb->c->ci); }

int Runtime::enter() {
  std::uint8_t& heat = MRB_JIT_HEAT(mrb, mrb->c->ci->pc);
  Site* site = profile.site_at(*mrb->c->ci);
  heat = site == nullptr || site->refused ? UINT8_MAX : 0;
  if (site == nullptr || mrb->exc != nullptr) return resume;
  if (*mrb->c->ci->pc == OP_EACH) warm_caller_of_each();
  int outcome = run(*site);
  while (outcome == transfer) outcome = run(*profile.site_at(*mrb->c->ci));
  if (outcome >= 0) return outcome;
  if (thrown_ != nullptr) std::rethrow_exception(std::exchange(thrown_, nullptr));
  return std::exchange(call_unfinished_, false) ? MRB_JIT_FINISH_CALL : resume;
}

// Takes a step of the collector if that is all that is asked for.
bool Runtime::serve_interrupt() {
  int expected = ruby::Heap::step_due;
  if (!__atomic_compare_exchange_n(&mrb->interrupt_requested, &expected, 0, false, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED)) {
    return false;
  }
  if (mrb->gc.threshold < mrb->gc.live) mrb->gc.pacer(mrb);
  return true;
}

// Near the limits the interpreter runs, so that it raises at the same depth as ever.
bool Runtime::make_room(const Unit& unit) {
  mrb_context& context = *mrb->c;
  const std::ptrdiff_t depth = context.ci - context.cibase;
  const std::ptrdiff_t frames = depth + unit.frames + 3;
  if (frames >= MRB_CALL_LEVEL_MAX || context.stend - context.stbase > MRB_STACK_MAX / 4)
    return false;
  const ruby::Heap::Pause pause(heap);
  mrb_stack_extend(mrb, unit.registers + spare_registers);
  if (context.ciend - context.cibase >= frames) return true;
  const auto capacity = std::min<std::ptrdiff_t>(frames + depth, MRB_CALL_LEVEL_MAX + 1);
  context.cibase =
      static_cast<mrb_callinfo*>(mrb_realloc(mrb, context.cibase, sizeof(mrb_callinfo) * capacity));
  context.ci = context.cibase + depth;
  context.ciend = context.cibase + capacity;
  return true;
}

template <class Call>
[[gnu::always_inline]] inline mrb_callinfo* Runtime::guard(mrb_callinfo* frame,
                                                           Call call) noexcept {
  const Caller caller{mrb->c,
                      reinterpret_cast<char*>(frame) - reinterpret_cast<char*>(mrb->c->cibase),
                      epoch_, mrb_gc_arena_save(mrb)};
  try {
    if (!call(caller)) return nullptr;
  } catch (...) {
    thrown_ = std::current_exception();
    return nullptr;
  }
  mrb_gc_arena_restore(mrb, caller.arena);
  return epoch_ == caller.epoch ? caller.context->ci : nullptr;
}

// Runs the frames above the caller's until they have returned. Most often one unit does all of it.
[[gnu::always_inline]] inline bool Runtime::finish_frames(const Caller& caller, mrb_callinfo* top,
                                                          Site* site) {
  mrb_context& context = *caller.context;
  if (site == nullptr) return finish_any_frames(caller);
  const int outcome = run(*site, context, top);
  if (outcome < 0) return outcome == transfer && finish_any_frames(caller);
  return_from_top(mrb, context, outcome);
  return true;
}

bool Runtime::finish_any_frames(const Caller& caller) {
  mrb_context& context = *caller.context;
  while (mrb->c == &context) {
    if (context.ci == caller.frame()) return true;
    if (mrb->jit.enter == nullptr) return false;  // a debugger may have put traps in the bytecode
    const mrb_code* pc = context.ci->pc;
    if (*pc == OP_ENTER && !mrb->jit.observing && bind_arguments(mrb)) continue;
    if (*pc == OP_ENTER || *pc == OP_CALL || *pc == OP_NEW) {
      if (*pc == OP_ENTER && mrb->jit.observing) profile.observe(pc);
      call_unfinished_ = !mrb_vm_step(mrb);
      if (call_unfinished_) return false;
      continue;
    }
    if (*pc == OP_RETURN && context.ci->proc->body.irep->clen == 0) {
      return_from_top(mrb, context, pc[1]);
      continue;
    }
    Site* site = profile.site_at(*context.ci);
    const int outcome = site != nullptr ? run(*site) : resume;
    if (outcome == resume) return false;
    if (outcome != transfer) return_from_top(mrb, context, outcome);
  }
  return false;
}

[[gnu::always_inline]] inline bool Runtime::finish_function(const Caller& caller,
                                                            mrb_value result) {
  mrb_callinfo* frame = mrb->c->ci;
  if (frame == caller.frame() + 1 && is_plain(*frame) && mrb->exc == nullptr) [[likely]] {
    frame->stack[0].value.i = result.value.i;
    frame->stack[0].tt = result.tt;
    mrb->c->ci = frame - 1;
    return true;
  }
  if (mrb->c != caller.context || mrb->exc != nullptr || frame->cci != 0) {
    mrb->jit.result = result;
    call_unfinished_ = true;
    return false;
  }
  // `send` and `instance_exec` have turned their frame into the callee's, and put an empty one on
  // top.
  frame->stack[0] = result;
  mrb_vm_pop_frame(mrb);
  return finish_any_frames(caller);
}

mrb_callinfo* Runtime::call_function(Runtime* runtime, mrb_callinfo* frame, const CallSite* call) {
  return runtime->guard(frame, [&](const Caller& caller) {
    mrb_value* registers = frame->stack + call->receiver;
    const mrb_value& block = registers[call->count + 1];
    frame->pc = call->return_pc;
    push_frame(frame + 1, registers, call->count, call->proc, call->name, call->owner);
    frame[1].blk = mrb_proc_ptr(block);
    caller.context->ci = frame + 1;
    return runtime->finish_function(caller, call->function(runtime->mrb, registers[0]));
  });
}

// Null if the frame's arguments are still to be bound.
inline Site* Runtime::site_of_body(const mrb_callinfo& frame) {
  return frame.pc != frame.proc->body.irep->iseq ? profile.site_at(frame) : nullptr;
}

bool Runtime::invoke(const Caller& caller, const Method& method, mrb_value* registers, int count) {
  mrb_callinfo* frame = caller.context->ci = caller.frame() + 1;
  push_frame(frame, registers, count, method.proc, method.name, method.owner);
  frame->blk = mrb_proc_ptr(registers[count + 1]);
  if (method.function != nullptr)
    return finish_function(caller, method.function(mrb, registers[0]));
  begin_body(*caller.context, *frame);
  return finish_frames(caller, frame, site_of_body(*frame));
}

// The call that `&:name` stands for.
bool Runtime::call_symbol(const Caller& caller, const CallSite& call, mrb_sym name) {
  mrb_callinfo* frame = caller.frame();
  mrb_value* registers = frame->stack + call.receiver;
  const std::optional<Method> method = method_of(mrb, registers[1], name);
  const int count = call.count - 1;
  if (!is_usual(mrb, method, registers, count) || !method->is_public) {
    frame->pc = call.start_pc;
    if (*call.start_pc == OP_EACH) --frame->stack[2].value.i;
    return false;
  }
  std::copy_n(registers + 1, count + 1, registers);
  SET_NIL_VALUE(registers[count + 1]);
  return invoke(caller, *method, registers, count);
}

mrb_callinfo* Runtime::call_block(Runtime* runtime, mrb_callinfo* frame, const CallSite* call) {
  return runtime->guard(frame, [&](const Caller& caller) {
    mrb_value* registers = frame->stack + call->receiver;
    const RProc* block = mrb_proc_ptr(registers[0]);
    frame->pc = call->return_pc;
    caller.context->ci = frame;
    if ((block->flags & MRB_PROC_SENDS_SYMBOL) != 0 && call->count > 0 &&
        symbol_of_proc(block) != 0) {
      return runtime->call_symbol(caller, *call, symbol_of_proc(block));
    }
    mrb_callinfo* callee = ++caller.context->ci;
    const auto kind = block->flags & (MRB_PROC_CFUNC_FL | MRB_PROC_ALIAS | MRB_PROC_ENVSET);
    if (kind == MRB_PROC_ENVSET && block->body.irep != nullptr) {
      push_frame(callee, registers, call->count, block, block->e.env->mid, block->e.env->c);
      if (begin_body(*caller.context, *callee)) {
        registers[0] = block->e.env->stack[0];
        return runtime->finish_frames(caller, callee, runtime->site_of_body(*callee));
      }
    }
    push_frame(callee, registers, call->count, call->proc, call->name, call->owner);
    callee->pc = call->proc->body.irep->iseq;
    return runtime->finish_any_frames(caller);
  });
}

mrb_callinfo* Runtime::send(Runtime* runtime, mrb_callinfo* frame, const CallSite* call) {
  mrb_value* registers = frame->stack + call->receiver;
  const mrb_value& receiver = call->is_to_self ? frame->stack[0] : registers[0];
  const bool is_splat = call->count == packed;
  const mrb_int count = is_splat ? RARRAY_LEN(registers[1]) : call->count;
  const mrb_value block = call->has_block ? registers[(is_splat ? 1 : count) + 1] : mrb_nil_value();
  const std::optional<Method> method = method_of(runtime->mrb, receiver, call->name);
  if (count >= packed || registers + count + spare_registers >= runtime->mrb->c->stend ||
      !is_usual(runtime->mrb, method, registers, static_cast<int>(count)) ||
      !(method->is_public || call->may_be_private) || !(mrb_nil_p(block) || mrb_proc_p(block))) {
    return step(runtime, frame, call->start_pc);
  }
  if (is_splat) std::copy_n(RARRAY_PTR(registers[1]), count, registers + 1);
  registers[0] = receiver;
  registers[count + 1] = block;
  // The Proc of a Symbol may have the instruction done again, for which it is too late after a
  // splat.
  if (method->proc == runtime->builtins.call.proc && mrb_proc_p(receiver) && mrb_nil_p(block) &&
      (!is_splat || symbol_of_proc(mrb_proc_ptr(receiver)) == 0)) {
    const CallSite block_call{nullptr,        method->proc,   method->owner,
                              method->name,   call->receiver, static_cast<int>(count),
                              call->start_pc, call->return_pc};
    return call_block(runtime, frame, &block_call);
  }
  return runtime->guard(frame, [&](const Caller& caller) {
    frame->pc = call->return_pc;
    return runtime->invoke(caller, *method, registers, static_cast<int>(count));
  });
}

mrb_callinfo* Runtime::send_by_name(Runtime* runtime, mrb_callinfo* frame, const CallSite* call) {
  mrb_state* mrb = runtime->mrb;
  mrb_value* registers = frame->stack + call->receiver;
  const int count = call->count - 1;
  const std::optional<Method> method = mrb_symbol_p(registers[1])
                                           ? method_of(mrb, registers[0], mrb_symbol(registers[1]))
                                           : std::nullopt;
  if (!is_usual(mrb, method, registers, count) || !(method->is_public || call->may_be_private))
    return call_function(runtime, frame, call);
  std::copy_n(registers + 2, count + 1, registers + 1);
  return runtime->guard(frame, [&](const Caller& caller) {
    frame->pc = call->return_pc;
    return runtime->invoke(caller, *method, registers, count);
  });
}

mrb_callinfo* Runtime::call_site(Runtime* runtime, mrb_callinfo* callee, Site* site) {
  return runtime->guard(callee - 1, [&](const Caller& caller) {
    callee->pc = site->pc;
    caller.context->ci = callee;
    return runtime->finish_frames(caller, callee, site);
  });
}

mrb_callinfo* Runtime::step(Runtime* runtime, mrb_callinfo* frame, const mrb_code* pc) {
  return runtime->guard(frame, [&](const Caller& caller) {
    frame->pc = pc;
    caller.context->ci = frame;
    runtime->call_unfinished_ = !mrb_vm_step(runtime->mrb);
    return !runtime->call_unfinished_ && runtime->finish_any_frames(caller);
  });
}

}  // namespace gmr::jit
