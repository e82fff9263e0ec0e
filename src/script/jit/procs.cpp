// Calling a Proc: a Symbol's, a block of this unit, or a stored one that was made elsewhere.
#include <mruby.h>

#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {

void Translator::call_proc(Call& call) {
  const Value proc = call.receiver;
  const bool is_plain = !call.keywords && is_nil(call.block);
  const auto known = constant_of(proc);
  const mrb_sym name = known && proc.closure < 0 && mrb_ptr(*known) != nullptr
                           ? symbol_of_proc(mrb_proc_ptr(*known))
                           : 0;
  if (name != 0 && is_plain && !call.arguments.empty()) {
    Feedback& seen = runtime_.profile.feedback_of_symbol(name);
    return dispatch({.name = name,
                     .receiver = call.arguments[0],
                     .arguments = {call.arguments.begin() + 1, call.arguments.end()},
                     .block = call.block,
                     .feedback = &seen,
                     .tags = seen.arguments});
  }
  if (proc.closure >= 0) {
    const Closure closure = closures_[proc.closure];
    Code& code = runtime_.profile.code_of(*closure.irep);
    Call own = call;
    own.receiver = read_slot(frames_[closure.home].head.base);
    if (std::optional<Binding> binding = bind(own, code, closure.is_lambda)) {
      return enter({.code = &code, .closure = proc, .block = call.block}, std::move(*binding),
                   nullptr);
    }
  }
  if (!is_plain) return call_generic();
  if (proc.closure >= 0 || !dispatch_by_proc(call))
    call_helper(call, runtime_.builtins.call, Helping::block);
}

// Writes the call once for each kind of stored Proc that it has met. The library's calls meet those
// of all its callers, and are left alone.
bool Translator::dispatch_by_proc(const Call& call) {
  const Feedback& seen = *call.feedback;
  if (is_built_in(top().code->irep) || seen.procs.empty() || seen.more_procs || feedback().missed ||
      seen.recompilations > most_recompilations)
    return false;
  const Operand proc = call.receiver.bits;
  const Operand flags =
      out_.binary(Op::bit_and, out_.load(Width::u32, proc, layout::header_word),
                  out_.constant(StoredProc::telling_flags << layout::flags_shift));
  const Operand irep = out_.load(pointer_width, proc, offsetof(RProc, body));
  for (const StoredProc& stored : seen.procs) {
    const bool is_last = &stored == &seen.procs.back();
    const Otherwise otherwise{Reason::type, call.feedback, is_last ? -1 : out_.label()};
    const int pinned = snapshot();
    State before = is_last ? State() : state_;
    check({Condition::equal, irep, out_.pointer(stored.irep)}, otherwise);
    check({Condition::equal, flags, out_.constant(stored.flags << layout::flags_shift)}, otherwise);
    const Operand environment = out_.load(pointer_width, proc, offsetof(RProc, e));
    check({Condition::equal, out_.load(pointer_width, environment, offsetof(REnv, c)),
           out_.pointer(stored.nesting.front())},
          otherwise);
    call_stored(call, stored, environment);
    if (is_last) break;
    if (reachable_) proceed(depth());
    resume(otherwise.label, std::move(before));
    snapshot_ = pinned;
  }
  return true;
}

void Translator::call_stored(Call call, const StoredProc& stored, Operand environment) {
  const Value proc = call.receiver;
  Code& code = runtime_.profile.code_of(*stored.irep);
  unit_.stored_procs.push_back(stored.irep);
  if (stored.nesting.front() != nullptr) assume(stored.nesting.front());

  Call own = call;
  own.receiver = load_value(variables_outside(environment, depth() + 1), 0);
  std::optional<Binding> binding = bind(own, code, stored.is_lambda());
  if (!binding) return call_helper(call, runtime_.builtins.call, Helping::block);
  enter({.code = &code, .closure = proc, .stored = &stored, .block = call.block},
        std::move(*binding), stored.nesting.front());
}

// The address of the variables of an environment, for the frame at `level`. They must not be those
// of one of this unit's frames, whose latest values may not be in memory. If they are, the call
// that made that frame is blamed, and will be a real one.
Operand Translator::variables_outside(Operand environment, int level) {
  const Operand variables = out_.load(pointer_width, environment, offsetof(REnv, stack));
  const auto has_environment = [](const Frame& frame) { return frame.hints->captured; };
  if (std::none_of(frames_.begin(), frames_.begin() + level, has_environment)) return variables;
  const Frame& caller = frames_[level - 1];
  check(!Test{Condition::below_unsigned, out_.binary(Op::subtract, variables, registers_),
              out_.constant((caller.head.base + 1) * std::int64_t{layout::value_size})},
        {Reason::miss, &caller.instruction().feedback});
  return variables;
}

}  // namespace gmr::jit
