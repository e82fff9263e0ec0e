// Inlined frames: writing them for a call, leaving them, and the blocks that they make.
#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {

Operand Translator::frame_address(int level) {
  return level == 0 ? frame_
                    : out_.binary(Op::add, frame_,
                                  out_.constant(level * std::int64_t{sizeof(mrb_callinfo)}));
}

void Translator::push_frame(Frame frame, std::span<const Value> registers) {
  const Frame& caller = top();
  if (caller.code == nullptr) {
    frame.head.base = caller.head.base + 1;
    frame.head.return_pc = caller.method->body.irep->iseq + 1;
  } else {
    frame.head.base = caller.head.base + result_register();
    frame.head.return_pc =
        caller.instruction().op == OP_EACH ? caller.instruction().start : caller.instruction().end;
  }
  frame.live_below = live_slots() & ~(~Slots() << frame.head.base);
  // Popping a frame marks a block that its caller made, so that a later `break` is refused.
  const bool has_real_block = !frame.block.is_virtual && !is_nil(frame.block);
  frame.pinned = frame.hints->captured || (has_real_block && caller.hints->escapes);

  const int size = frame.code != nullptr ? std::max<int>(frame.code->irep.nregs, 1) : 1;
  write_slot(frame.head.base + size, nil());
  for (int reg = 0; reg < std::ssize(registers); ++reg)
    write_slot(frame.head.base + reg, registers[reg]);
  for (int reg = static_cast<int>(registers.size()); reg <= size; ++reg)
    state_.slots[frame.head.base + reg] = unknown();
  frames_.push_back(std::move(frame));
  unit_.frames = std::max(unit_.frames, depth());
  if (top().pinned) write_frames();
}

void Translator::write_frames() {
  for (int& level = state_.written_frames; level <= depth(); ++level) {
    const Frame& frame = frames_[level];
    const FrameHead& head = frame.head;
    const std::size_t at = level * sizeof(mrb_callinfo);
    Operand proc = out_.pointer(frame.method);
    Operand name = out_.constant(head.name);
    Operand owner = out_.pointer(head.owner);
    if (frame.method == nullptr) {
      proc = make_real_for_stack(frame.closure).bits;
      const Operand environment = out_.load(pointer_width, proc, offsetof(RProc, e));
      name = out_.load(Width::u32, environment, offsetof(REnv, mid));
      owner = out_.load(pointer_width, environment, offsetof(REnv, c));
    }
    const Operand registers = out_.binary(
        Op::add, registers_, out_.constant(head.base * std::int64_t{layout::value_size}));
    out_.store(pointer_width, frame_, at - sizeof(mrb_callinfo) + offsetof(mrb_callinfo, pc),
               out_.pointer(head.return_pc));
    out_.store(Width::u32, frame_, at,
               out_.constant(head.positional | (head.takes_keywords ? packed << 4 : 0)));
    out_.store(Width::u32, frame_, at + offsetof(mrb_callinfo, mid), name);
    out_.store(pointer_width, frame_, at + offsetof(mrb_callinfo, proc), proc);
    out_.store(pointer_width, frame_, at + offsetof(mrb_callinfo, blk),
               make_real_for_stack(frame.block).bits);
    out_.store(pointer_width, frame_, at + offsetof(mrb_callinfo, stack), registers);
    out_.store(pointer_width, frame_, at + offsetof(mrb_callinfo, u), owner);
  }
}

void Translator::prepare_call(const Slots& live) {
  for (const Frame& frame : frames_) let_locals_escape(frame);
  for (int slot = 0; slot < std::ssize(state_.slots); ++slot) {
    if (live[slot]) store_slot(slot);
  }
  write_frames();
}

void Translator::forget_after_call() {
  for (Value& value : state_.slots) {
    if (!value.stored) value = unknown();
    if (!out_.is_constant(value.tag)) value.tag = 0;
    if (!out_.is_constant(value.bits)) value.bits = 0;
    if (value.klass != nullptr && value.klass->tt != MRB_TT_SCLASS) value.klass = nullptr;
    value.shape = &mrb_no_shape;
  }
  for (const Frame& frame : frames_) {
    if (!frame.hints->captured || !frame.hints->escapes) continue;
    const Registers& assigned =
        mrb_->jit.proc_binding_used ? frame.code->locals : frame.code->assigned_by_blocks;
    for (int reg = 1; reg < frame.code->irep.nlocals; ++reg) {
      if (assigned[reg]) state_.slots[frame.head.base + reg] = unknown();
    }
  }
  state_.objects.clear();
  state_.memos.clear();
  state_.latest_call = ++last_id_;
}

// `caller` is what the helper gave: the address of the frame at `level`, or null.
void Translator::after_call(Operand caller, int level) {
  out_.branch({Condition::equal, caller, out_.constant(0)}, abandon_);
  const std::int64_t below = level * std::int64_t{sizeof(mrb_callinfo)};
  out_.move(frame_, level == 0 ? caller : out_.binary(Op::subtract, caller, out_.constant(below)));
  out_.move(registers_, out_.load(pointer_width, frame_, offsetof(mrb_callinfo, stack)));
  forget_after_call();
}

void Translator::pop_frame(int level) {
  const Frame& frame = frames_[level];
  // Its blocks may outlive it, and then keep its variables.
  const bool is_kept = frame.hints->captured && frame.hints->escapes;
  let_locals_escape(frame);
  for (int reg = 0; is_kept && reg < frame.code->irep.nlocals; ++reg)
    store_slot(frame.head.base + reg);
  give_back_spares(level);
  if (level == 0) return;
  if (frame.pinned && (is_kept || frames_[level - 1].hints->escapes))
    out_.call<helpers::pop_frame>(runtime_address(), frame_address(level));
  state_.written_frames = std::min(state_.written_frames, level);
}

// Leaves the frame at `level`, and any above it that have not been popped.
void Translator::return_from(int level, Value result) {
  // A block that outlives the call that it was given to needs what the interpreter does about it.
  if (result.closure >= 0 &&
      (!closures_[result.closure].is_lambda || closures_[result.closure].home >= level)) {
    result = make_real(result);
    result.closure = -1;
  }
  if (level == 0) result = make_real(result);
  for (int above = depth(); above >= level; --above) pop_frame(above);
  if (level == 0) {
    const Frame& own = frames_[0];
    const int reg = own.code->irep.nlocals;
    write_slot(reg, result);
    store_slot(reg);
    // The interpreter looks for an `ensure` around where the frame is.
    if (own.code->irep.clen > 0)
      out_.store(pointer_width, frame_, offsetof(mrb_callinfo, pc),
                 out_.pointer(own.instruction().end));
    out_.add({.op = Op::leave, .a = out_.constant(reg)});
    reachable_ = false;
    return;
  }
  if (frames_[level - 1].code == nullptr) {
    result = read_slot(frames_[--level].head.base);
    pop_frame(level);
  }
  write_slot(frames_[level].head.base, result);
  proceed(level - 1);
}

// The frame that a block was written in, or -1 if that is not one of the unit's.
int Translator::home_of(int level) const {
  const int closure = frames_[level].closure.closure;
  return closure >= 0 ? closures_[closure].home : -1;
}

// The frame that the top one's blocks were written in, as far as the unit reaches.
int Translator::outermost_level() const {
  int level = depth();
  while (home_of(level) >= 0) level = home_of(level);
  return level;
}

// RETURN, `return` in a block, and `break`.
void Translator::unwind(const Bytecode& at) {
  const auto is_lambda = [&](int level) {
    if (level == 0) return (unit_.scope.flags & MRB_PROC_STRICT) != 0;
    if (frames_[level].stored != nullptr) return frames_[level].stored->is_lambda();
    return home_of(level) < 0 || closures_[frames_[level].closure.closure].is_lambda;
  };
  const bool has_outer_scope = (unit_.scope.flags & MRB_PROC_ENVSET) != 0;
  int level = depth();
  if (at.op == OP_BREAK && !is_lambda(level)) {
    if (home_of(level) < 0 || frames_[home_of(level) + 1].block.closure != top().closure.closure)
      return leave(Reason::unsupported);
    level = home_of(level) + 1;
  } else if (at.op == OP_RETURN_BLK && !is_lambda(level) && (level > 0 || has_outer_scope)) {
    while (level > 0 && !is_lambda(level)) level = home_of(level);
    const bool is_method = is_lambda(0) || !has_outer_scope ||
                           (depth() > 0 && (unit_.scope.flags & MRB_PROC_SCOPE) != 0);
    if (level < 0 || (level == 0 && (!is_method || unit_.scope.at_base)))
      return leave(Reason::unsupported);
  }
  for (int crossed = level; crossed <= depth(); ++crossed) {
    const Frame& frame = frames_[crossed];
    if (frame.code != nullptr && frame.instruction().under_ensure)
      return leave(Reason::unsupported);
  }
  return_from(level, get(at.a));
}

void Translator::make_closure(const Bytecode& at) {
  const Closure closure{top().code->irep.reps[at.b], depth(), at.op == OP_LAMBDA};
  Value value = typed(MRB_TT_PROC, 0, mrb_->proc_class);
  value.closure = static_cast<std::int16_t>(closures_.size());
  closures_.push_back(closure);
  value.is_virtual = !top().hints->captured;
  if (!value.is_virtual) {
    value.bits = out_.call<helpers::make_closure>(runtime_address(), frame_address(depth()),
                                                  out_.pointer(closure.irep),
                                                  out_.constant(closure.is_lambda ? 1 : 0));
  }
  set(at.a, value);
}

}  // namespace gmr::jit
