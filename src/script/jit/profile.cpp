#include "script/jit/profile.hpp"

#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/presym.h>
#include <mruby/proc.h>

#include <algorithm>
#include <utility>

namespace gmr::jit {
namespace {

constexpr std::size_t most_types = 6;
// How many instructions in a row may tell nothing new.
constexpr int full_patience = 400;

}  // namespace

mrb_sym symbol_of_proc(const RProc* proc) {
  if ((proc->flags & MRB_PROC_SENDS_SYMBOL) == 0 || !MRB_PROC_ENV_P(proc)) return 0;
  const mrb_value self = proc->e.env->stack[0];
  return mrb_symbol_p(self) ? mrb_symbol(self) : 0;
}

Profile::Profile(mrb_state* mrb)
    : mrb_(mrb),
      kernel_catch_(
          MRB_METHOD_PROC(mrb_method_search(mrb, mrb->object_class, MRB_SYM(catch)))->body.irep) {}

Code& Profile::code_of(const mrb_irep& irep) {
  if (latest_ == nullptr || &latest_->irep != &irep) {
    std::unique_ptr<Code>& code = codes_[&irep];
    if (code == nullptr) code = std::make_unique<Code>(irep);
    // `throw` looks for its tag in the first register of each frame of `catch`.
    if (&irep == kernel_catch_) code->shared.set(1);
    latest_ = code.get();
  }
  return *latest_;
}

Site* Profile::find_site(const mrb_callinfo& frame) {
  Code& code = code_of(*frame.proc->body.irep);
  if (code.instructions.empty()) return nullptr;
  return (sites_[cache_index(frame.pc)] = {frame.pc, &code.site(code.index_at(frame.pc))}).site;
}

void Profile::start_observing() {
  mrb_->jit.observing = true;
  patience_ = full_patience;
}

void Profile::note_receiver(Feedback& feedback, mrb_value receiver) {
  Type type{mrb_type(receiver), mrb_class(mrb_, receiver)};
  if (type.klass == nullptr) {
    feedback.more_classes = feedback.more_shapes = true;
    return;
  }
  if (mrb_object_p(receiver)) type.shape = static_cast<const RShaped*>(mrb_ptr(receiver))->shape;
  std::vector<Type>& types = feedback.types;
  if (std::find(types.begin(), types.end(), type) != types.end()) return;
  if (types.size() == most_types) {
    feedback.more_classes |=
        std::none_of(types.begin(), types.end(), [&](Type it) { return it.klass == type.klass; });
    feedback.more_shapes |=
        std::none_of(types.begin(), types.end(), [&](Type it) { return it.shape == type.shape; });
    return;
  }
  types.push_back(type);
  watch(type.klass);
  patience_ = full_patience;
}

void Profile::note_proc(Feedback& feedback, const RProc* proc) {
  const std::uint32_t flags = proc->flags & StoredProc::telling_flags;
  const auto is_same = [&](const StoredProc& it) {
    return it.irep == proc->body.irep && it.flags == flags && it.nesting.front() == proc->e.env->c;
  };
  if (feedback.more_procs || std::ranges::any_of(feedback.procs, is_same)) return;
  feedback.more_procs = (flags & ~MRB_PROC_STRICT) != MRB_PROC_ENVSET ||
                        proc->body.irep == nullptr || feedback.procs.size() == most_types;
  if (feedback.more_procs) return;
  StoredProc& stored = feedback.procs.emplace_back(StoredProc{proc->body.irep, flags});
  for (; proc != nullptr; proc = proc->upper)
    watch(stored.nesting.emplace_back(MRB_PROC_TARGET_CLASS(proc)));
  code_of(*stored.irep).is_stored = true;
  patience_ = full_patience;
}

void Profile::watch(RClass* klass) {
  if (klass == nullptr) return;
  klass->flags |= MRB_FL_CLASS_WATCHED;
  classes_.insert(klass);
}

void Profile::note_tag(Tags& tags, mrb_value value) {
  tags |= mrb_false_p(value) ? false_bit : Tags{1} << mrb_type(value);
}

void Profile::note_call(Feedback& feedback, mrb_value receiver, const mrb_value* arguments,
                        int count) {
  note_receiver(feedback, receiver);
  for (int i = 0; i < std::min(count, 2); ++i) note_tag(feedback.arguments[i], arguments[i]);
  const mrb_sym name =
      mrb_proc_p(receiver) && count > 0 ? symbol_of_proc(mrb_proc_ptr(receiver)) : 0;
  if (name != 0) note_call(symbols_[name], arguments[0], arguments + 1, count - 1);
}

void Profile::observe(const mrb_code* pc) {
  if (--patience_ <= 0) mrb_->jit.observing = false;
  const mrb_callinfo& frame = *mrb_->c->ci;
  Code& code = code_of(*frame.proc->body.irep);
  if (code.instructions.empty()) return;
  Bytecode& at = code.instructions[code.index_at(pc)];
  Feedback& feedback = at.feedback;
  if (!std::exchange(feedback.seen, true)) {
    ++code.seen_instructions;
    patience_ = full_patience;
  }

  const mrb_value* registers = frame.stack;
  const auto note_send = [&](mrb_value receiver, int counts, bool has_block) {
    const int count = counts & packed;
    note_call(feedback, receiver, registers + at.a + 1, count == packed ? 0 : count);
    if (has_block) note_tag(feedback.block, registers[at.a + 1 + argument_registers(counts)]);
  };
  switch (at.op) {
    case OP_GETIV:
    case OP_SETIV: return note_receiver(feedback, registers[0]);
    case OP_SSEND:
    case OP_SSENDB: return note_send(registers[0], at.c, at.op == OP_SSENDB);
    case OP_SUPER: return note_send(registers[0], at.b, true);
    case OP_SEND:
      if (mrb_proc_p(registers[at.a]) && !is_built_in(code.irep))
        note_proc(feedback, mrb_proc_ptr(registers[at.a]));
      [[fallthrough]];
    case OP_SENDB: return note_send(registers[at.a], at.c, at.op == OP_SENDB);
    case OP_ADDI:
    case OP_SUBI:
    case OP_TOARY: return note_send(registers[at.a], 0, false);
    case OP_ARYSPLAT: return note_tag(feedback.arguments[0], registers[at.a]);
    case OP_ARYCAT: return note_tag(feedback.arguments[0], registers[at.a + 1]);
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
    case OP_STRCAT: return note_send(registers[at.a], 1, false);
    case OP_SETIDX: return note_send(registers[at.a], 2, false);
    case OP_RANGE_INC:
    case OP_RANGE_EXC:
      note_tag(feedback.arguments[0], registers[at.a]);
      return note_tag(feedback.arguments[1], registers[at.a + 1]);
    case OP_AREF: return note_tag(feedback.arguments[0], registers[at.b]);
    case OP_ENTER:
      if (frame.n == 1) note_tag(feedback.arguments[0], registers[1]);
      return;
    case OP_EACH:
      if (!mrb_array_p(registers[0]) || mrb_integer(registers[2]) >= RARRAY_LEN(registers[0]))
        return;
      return note_call(feedback, registers[1], RARRAY_PTR(registers[0]) + mrb_integer(registers[2]),
                       1);
    default: return;
  }
}

void Profile::each_feedback(FunctionRef<void(Feedback&)> visit) {
  for (auto& [name, feedback] : symbols_) visit(feedback);
  for (auto& [irep, code] : codes_) {
    for (Bytecode& instruction : code->instructions) visit(instruction.feedback);
  }
}

void Profile::forget_class(RClass* klass) {
  if (classes_.erase(klass) == 0) return;
  // Classes that come and go are not worth assuming.
  each_feedback([&](Feedback& feedback) {
    if (std::erase_if(feedback.types, [&](Type type) { return type.klass == klass; }) > 0) {
      feedback.more_classes = feedback.more_shapes = true;
    }
    const auto is_inside = [&](const StoredProc& it) {
      return std::ranges::count(it.nesting, klass) > 0;
    };
    feedback.more_procs |= std::erase_if(feedback.procs, is_inside) > 0;
  });
}

Code* Profile::find_code(const mrb_irep* irep) const {
  const auto found = codes_.find(irep);
  return found != codes_.end() ? found->second.get() : nullptr;
}

void Profile::forget_code(const Code& code) {
  for (const auto& [index, site] : code.sites)
    sites_[cache_index(code.instructions[index].start)] = {};
  latest_ = nullptr;
  const mrb_irep* key = &code.irep;
  if (code.is_stored) {
    each_feedback([&](Feedback& feedback) {
      feedback.more_procs |=
          std::erase_if(feedback.procs, [&](const StoredProc& it) { return it.irep == key; }) > 0;
    });
  }
  codes_.erase(key);
}

void Profile::forget_all() {
  codes_.clear();
  latest_ = nullptr;
  sites_.fill({});
  symbols_.clear();
  classes_.clear();
}

}  // namespace gmr::jit
