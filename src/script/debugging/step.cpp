#include "script/debugging/step.hpp"

#include <algorithm>

#include "script/vm.hpp"

namespace gmr::debugging {

Step::Step(mrb_state* mrb, StepKind kind) : mrb_(mrb), kind_(kind), roots_(mrb) {
  if (kind == StepKind::pause) return;
  for (const Frame& frame : games_frames(mrb)) {
    const ruby::Arena arena(mrb);
    if (!callers_.empty()) {
      return_points_.emplace(&frame.irep(), frame.call().pc - frame.irep().iseq);
    }
    REnv* env = frame.env(mrb);
    callers_.push_back({frame, env});
    roots_.add(mrb_obj_value(env));
    roots_.add(mrb_obj_value(const_cast<RProc*>(frame.call().proc)));
    if (frame.context->fib != nullptr) roots_.add(mrb_obj_value(frame.context->fib));
  }
}

void Step::plan(const mrb_irep& irep, const Traps::Body& body,
                FunctionRef<void(std::uint32_t)> set_trap) const {
  for (const LineStart& start : body.lines) set_trap(start.offset);
  for (auto point = return_points_.lower_bound({&irep, 0});
       point != return_points_.end() && point->first == &irep; ++point) {
    set_trap(point->second);
  }
  if (kind_ != StepKind::pause) return;
  // A loop on one line never comes to the start of another.
  for (std::uint32_t offset = body.start; offset < body.original.size();) {
    const Instruction instruction = decode(body.original.data(), offset);
    const bool jumps = instruction.op >= OP_JMP && instruction.op <= OP_JMPUW;
    const int distance =
        instruction.operands[instruction.op == OP_JMP || instruction.op == OP_JMPUW ? 0 : 1];
    if (jumps && static_cast<std::int16_t>(distance) < 0) set_trap(offset);
    offset = instruction.end;
  }
}

bool Step::has_returned(const Caller& caller) const {
  const mrb_context& context = *caller.frame.context;
  return context.status == MRB_FIBER_TERMINATED ||
         caller.frame.index > context.ci - context.cibase ||
         mrb_vm_ci_env(&caller.frame.call()) != caller.env;
}

// Stepping over `list.each do` goes through the block's lines, as it would through a loop's.
bool Step::is_in_block_below(const Caller& caller, int line) const {
  if (mrb_->c != caller.frame.context) return false;
  for (const RProc* block = mrb_->c->ci->proc; block != nullptr && MRB_PROC_ENV_P(block);
       block = block->upper) {
    if (block->e.env == caller.env) return line > caller.frame.line(mrb_);
  }
  return false;
}

bool Step::ends_here(int line) {
  if (kind_ == StepKind::pause) return true;
  while (innermost_ < callers_.size() && has_returned(callers_[innermost_])) ++innermost_;
  // The engine called the outermost, so the step ends in whatever it calls next.
  if (innermost_ == callers_.size()) return line != 0;

  const Caller& caller = callers_[innermost_];
  const REnv* running = mrb_vm_ci_env(mrb_->c->ci);
  if (running == caller.env) return innermost_ > 0 || (line != 0 && kind_ != StepKind::out);
  if (line == 0 || kind_ == StepKind::out) return false;
  if (kind_ == StepKind::over) return is_in_block_below(caller, line);
  // While a sequence waits, the frames that go by are not part of its line.
  return caller.frame.context->status != MRB_FIBER_SUSPENDED;
}

}  // namespace gmr::debugging
