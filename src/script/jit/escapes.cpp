// Which blocks may be reached by other code than the unit's. The rest end with their call, and
// their Procs and environments are spares: see spare_closures.hpp.
#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {

void Translator::let_escape(const Value& value) {
  if (value.closure >= 0) let_frame_escape(closures_[value.closure].home);
}

// A block leads to its frame's Proc, and by that to the frames around it.
void Translator::let_frame_escape(int level) {
  for (; level >= 0; level = home_of(level)) revise(frames_[level].hints->escapes);
}

void Translator::let_slots_escape(const Slots& live, int first, int end) {
  for (int slot = first; slot < std::min<int>(end, std::ssize(state_.slots)); ++slot) {
    if (live[slot]) let_escape(state_.slots[slot]);
  }
}

// What a frame holds goes wherever its own blocks do.
void Translator::let_locals_escape(const Frame& frame) {
  if (!frame.hints->escapes || frame.code == nullptr) return;
  let_slots_escape(~Slots(), frame.head.base, frame.head.base + frame.code->irep.nlocals);
  let_escape(frame.block);
}

// For an instruction that the interpreter is to do.
void Translator::let_operands_escape(const Bytecode& at, const Slots& live) {
  const int base = top().head.base;
  const bool is_call = (at.op >= OP_SSEND && at.op <= OP_SENDB) || at.op == OP_SUPER;
  const bool reads_outer_frames = at.op == OP_BLKPUSH || at.op == OP_ARGARY;
  let_escape(state_.slots[base]);
  let_slots_escape(live, is_call ? base + at.a : reads_outer_frames ? 0 : base);
  if (at.op == OP_METHOD || at.op == OP_EXEC) let_frame_escape(depth());
}

// Gives back what a frame that is ending has no more need of.
void Translator::give_back_spares(int level) {
  const Frame& frame = frames_[level];
  if (frame.hints->captured && !frame.hints->escapes)
    out_.call<helpers::give_back_environment>(runtime_address(), frame_address(level));
  if (frame.block.closure < 0 || frame.block.is_virtual) return;
  const Closure& block = closures_[frame.block.closure];
  if (block.home == level - 1 && !block.is_lambda && !frames_[block.home].hints->escapes)
    out_.call<helpers::give_back_block>(runtime_address(), frame.block.bits);
}

}  // namespace gmr::jit
