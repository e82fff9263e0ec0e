#include "script/debugging/debuggee.hpp"

#include <mruby/variable.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "script/compiler.hpp"
#include "script/debugging/heap_room.hpp"
#include "script/debugging/internals.hpp"
#include "script/debugging/rescuers.hpp"
#include "script/debugging/step.hpp"

namespace gmr::debugging {
namespace {

Debuggee* the_debuggee = nullptr;

void add_lines(const mrb_irep& irep, std::set<int>& lines) {
  for (const LineStart& start : line_starts(irep)) lines.insert(start.line);
  for (int i = 0; i < irep.rlen; ++i) add_lines(*irep.reps[i], lines);
}

bool has_block_on(const Traps& traps, const mrb_irep& irep, int line) {
  return std::any_of(irep.reps, irep.reps + irep.rlen, [&](const mrb_irep* inner) {
    const Traps::Body* body = traps.find(inner);
    return body != nullptr && !body->lines.empty() && body->lines.front().line == line;
  });
}

}  // namespace

// Keeps the JIT from running, compiling or even reading bytecode. Units that are running leave
// their frames to the interpreter when the call that they are in returns.
class JitPause {
 public:
  explicit JitPause(mrb_state* mrb)
      : hooks_(mrb->jit),
        enter_(std::exchange(hooks_.enter, nullptr)),
        observe_(std::exchange(hooks_.observe, &stop_observing)) {
    mrb_anything_changed(mrb);
  }
  JitPause(const JitPause&) = delete;
  JitPause& operator=(const JitPause&) = delete;
  ~JitPause() {
    if (hooks_.data == nullptr) return;  // there is no JIT, or the VM is closing
    hooks_.enter = enter_;
    hooks_.observe = observe_;
  }

 private:
  static void stop_observing(mrb_state* mrb, const mrb_code* /*pc*/) { mrb->jit.observing = false; }

  mrb_jit& hooks_;
  decltype(mrb_jit::enter) enter_;
  decltype(mrb_jit::observe) observe_;
};

std::set<int> lines_with_code(std::string_view source, const std::string& name) {
  const auto compiled = ruby::compile_to_bytecode(source, name);
  if (const auto* error = std::get_if<ruby::ScriptError>(&compiled)) {
    fail(Fault::file, "line ", error->line, " has a syntax error: ", error->message);
  }
  ruby::Vm vm;
  std::set<int> lines;
  const mrb_value script = ruby::from_bytecode(vm, std::get<std::string>(compiled), name);
  add_lines(*mrb_proc_ptr(script)->body.irep, lines);
  return lines;
}

struct Debuggee::Attachment {
  explicit Attachment(mrb_state* mrb) : jit_pause(mrb), traps(mrb), error_root(mrb) {}

  JitPause jit_pause;
  Traps traps;
  std::optional<Step> step;
  // The error that was last reported.
  const void* error = nullptr;
  bool error_was_uncaught = false;
  Roots error_root;
};

Debuggee::Debuggee(Listener& listener, Breakpoints breakpoints)
    : listener_(listener), breakpoints_(std::move(breakpoints)) {
  the_debuggee = this;
  mrb_on_trap = &on_trap;
  mrb_on_raise = &on_raise;
  ruby::on_script_loaded = &on_load;
}

Debuggee::~Debuggee() {
  detach();
  the_debuggee = nullptr;
}

void Debuggee::follow(ruby::Vm& vm) {
  detach();
  vm_ = &vm;
  vm.on_interrupt([&vm] {
    Debuggee* self = the_debuggee;
    if (self != nullptr && self->vm_ == &vm && !self->stopped_) self->listener_.interrupted();
  });
  const HeapRoom room(vm.heap());
  mrb_state_atexit(vm.mrb(), [](mrb_state* mrb) {
    Debuggee* self = the_debuggee;
    if (self == nullptr || self->vm_ != &ruby::Vm::of(mrb)) return;
    self->detach();
    self->vm_ = nullptr;
    self->listener_.vm_closing();
  });
}

void Debuggee::attach() {
  if (vm_ == nullptr || attachment_ != nullptr) return;
  const HeapRoom room(vm_->heap());
  attachment_ = std::make_unique<Attachment>(vm_->mrb());
  breakpoints_changed();
}

void Debuggee::detach() { attachment_.reset(); }

void Debuggee::breakpoints_changed() {
  if (attachment_ == nullptr) return;
  attachment_->traps.set([this](const mrb_irep& irep, const Traps::Body& body,
                                FunctionRef<void(std::uint32_t)> set_trap) {
    if (attachment_->step) attachment_->step->plan(irep, body, set_trap);
    const std::set<int>* lines = breakpoints_(body.file);
    if (lines == nullptr) return;
    for (const LineStart& start : body.lines) {
      if (lines->contains(start.line)) set_trap(start.offset);
    }
  });
}

void Debuggee::step(StepKind kind) {
  if (attachment_ == nullptr) return;
  const HeapRoom room(vm_->heap());
  attachment_->step.emplace(vm_->mrb(), kind);
  breakpoints_changed();
}

void Debuggee::cancel_step() {
  if (attachment_ == nullptr || !attachment_->step) return;
  attachment_->step.reset();
  breakpoints_changed();
}

void Debuggee::forget_error() {
  if (attachment_ == nullptr) return;
  attachment_->error = nullptr;
  attachment_->error_was_uncaught = false;
  attachment_->error_root.clear();
}

Debuggee* Debuggee::attached_to(mrb_state* mrb) {
  Debuggee* self = the_debuggee;
  return self != nullptr && self->attachment_ != nullptr && self->vm_->mrb() == mrb ? self
                                                                                    : nullptr;
}

mrb_code Debuggee::on_trap(mrb_state* mrb, const mrb_code* pc) noexcept {
  Debuggee& self = *the_debuggee;
  const Traps& traps = self.attachment_->traps;
  std::optional<Step>& step = self.attachment_->step;
  const mrb_irep& irep = *mrb->c->ci->proc->body.irep;
  const Traps::Body& body = *traps.find(&irep);
  const auto offset = static_cast<std::uint32_t>(pc - irep.iseq);
  const mrb_code covered = body.original[offset];
  if (self.stopped_) return covered;

  const int line = body.line_starting_at(offset);
  const bool ends_step = step && step->ends_here(line);
  if (!ends_step) {
    const std::set<int>* lines = line != 0 ? self.breakpoints_(body.file) : nullptr;
    if (lines == nullptr || !lines->contains(line)) return covered;
  } else if (line == 0 && step->kind() != StepKind::pause) {
    mrb->c->ci->pc = pc;  // a frame that a call has returned to shows the line of that call
  }
  const std::string file = body.file;  // the listener may detach
  self.listener_.arrived({file, line, ends_step, has_block_on(traps, irep, line)});
  return covered;
}

void Debuggee::on_raise(mrb_state* mrb) noexcept {
  Debuggee* self = attached_to(mrb);
  // Memory may run out in the middle of anything, where no other Ruby can run.
  if (self == nullptr || self->stopped_ || mrb->exc == mrb->nomem_err) return;
  Attachment& attachment = *self->attachment_;
  const mrb_value error = mrb_obj_value(mrb->exc);
  const bool is_known = mrb->exc == attachment.error;
  if (attachment.error_was_uncaught) {
    const mrb_value cause = mrb_iv_get(mrb, error, mrb_intern_lit(mrb, "cause"));
    if (is_known || (mrb_exception_p(cause) && mrb_ptr(cause) == attachment.error)) return;
  }
  const Fate fate = foresee(mrb, attachment.traps, error);
  if (fate == Fate::unseen || (is_known && fate == Fate::rescued)) return;

  self->forget_error();
  attachment.error = mrb->exc;
  attachment.error_was_uncaught = fate == Fate::uncaught;
  attachment.error_root.add(error);
  self->listener_.raised(fate == Fate::uncaught);
}

void Debuggee::on_load(mrb_state* mrb, mrb_value script) {
  Debuggee* self = attached_to(mrb);
  if (self == nullptr) return;
  const mrb_irep& irep = *mrb_proc_ptr(script)->body.irep;
  Attachment& attachment = *self->attachment_;
  attachment.traps.add_script(irep);
  const Traps::Body* body = attachment.traps.find(&irep);
  if (body == nullptr) return;
  self->listener_.loaded(body->file);
  if (attachment.step || self->breakpoints_(body->file) != nullptr) self->breakpoints_changed();
}

}  // namespace gmr::debugging
