// Where paths meet: after branches and returns, and at the tops of loops.
#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

bool is_same(const Value& a, const Value& b) {
  return a.id == b.id && a.tag == b.tag && a.bits == b.bits;
}

const VirtualObject* object_in(const State& state, int id) {
  const auto found = std::find_if(state.objects.begin(), state.objects.end(),
                                  [&](const VirtualObject& it) { return it.id == id; });
  return found != state.objects.end() ? &*found : nullptr;
}

// Whether a slot holds one and the same virtual object in both, with the same fields.
bool has_same_virtual(const State& a, const State& b, int slot) {
  const Value& value = a.slots[slot];
  if (!value.is_virtual || !b.slots[slot].is_virtual || b.slots[slot].id != value.id) return false;
  if (value.closure >= 0) return true;
  const VirtualObject& first = *object_in(a, value.id);
  const VirtualObject& second = *object_in(b, value.id);
  return first.kind == second.kind && std::ranges::equal(first.fields, second.fields, is_same);
}

// Takes in what a way back to a loop's top knows. False if the top has to change.
template <class T>
bool confirm(Assumption<T>& assumption, std::optional<T> at_top, std::optional<T> now,
             bool may_check) {
  if (at_top && at_top != now) {
    assumption.kind = Assumption<T>::nothing;
    return false;
  }
  if (at_top || !now || !may_check || assumption.kind != Assumption<T>::entry) return true;
  assumption = {Assumption<T>::checked, *now};
  return false;
}

template <class T>
std::optional<T> unless(T value, T none) {
  return value != none ? std::optional(value) : std::nullopt;
}

}  // namespace

Slots Translator::live_slots(int level, int index) const {
  const Frame& frame = frames_[level];
  Registers own(1);
  if (frame.code != nullptr) {
    own = frame.code->instructions[index].live;
    if (frame.hints->captured) own |= frame.code->locals;
  }
  static_assert(most_registers == 128);
  const Slots slots =
      Slots((own >> 64).to_ullong()) << 64 | Slots((own & Registers(UINT64_MAX)).to_ullong());
  return frame.live_below | slots << frame.head.base;
}

// Jumps to an instruction of the top frame, or of one that is being returned to.
void Translator::go(int level, int index) {
  Frame& frame = frames_[level];
  // A branch on what this path knows is taken here, before a join would lose that knowledge.
  while (index > frame.index) {
    const Bytecode& at = frame.code->instructions[index];
    if (at.loop_end >= 0 || at.op < OP_JMP || at.op > OP_JMPNIL || at.target <= index ||
        !at.feedback.seen)
      break;
    bool jumps = true;
    if (at.op != OP_JMP) {
      const Value& value = state_.slots[frame.head.base + at.a];
      const auto tag = tag_of(value);
      if (!tag || (at.op == OP_JMPNIL && tag == MRB_TT_FALSE && !constant_of(value))) break;
      jumps = at.op == OP_JMPNIL ? is_nil(value) : (tag != MRB_TT_FALSE) == (at.op == OP_JMPIF);
    }
    index = jumps ? at.target : index + 1;
  }

  if (index > frame.index) {
    const Slots live = live_slots(level, index);
    for (int slot = 0; slot < std::ssize(state_.slots); ++slot) {
      if (!live[slot]) state_.slots[slot] = unknown();
    }
    frame.edges[index].push_back({out_.chunk(), std::move(state_)});
  } else if (frame.loops.contains(index)) {
    close_loop(level, index);
  } else {
    // The loop began before the unit's entrance.
    const int from = std::exchange(frame.index, index);
    snapshot_ = -1;
    leave(Reason::transfer);
    frame.index = from;
  }
  reachable_ = false;
}

// Goes on after the instruction that a frame is at.
void Translator::proceed(int level) {
  const Frame& frame = frames_[level];
  go(level, frame.index + (frame.instruction().op == OP_EACH ? 0 : 1));
}

void Translator::resume(Label label, State state) {
  out_.begin_chunk();
  out_.place(label);
  state_ = std::move(state);
  reachable_ = true;
}

void Translator::within(Edge& edge, FunctionRef<void()> body) {
  out_.resume_chunk(edge.chunk);
  std::swap(state_, edge.state);
  body();
  std::swap(state_, edge.state);
}

void Translator::agree_on_virtuals(std::vector<Edge>& edges, const Slots& live) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (int slot = 0; slot < std::ssize(edges[0].state.slots); ++slot) {
      const auto is_virtual = [&](const Edge& edge) { return edge.state.slots[slot].is_virtual; };
      const auto agrees = [&](const Edge& edge) {
        return has_same_virtual(edges[0].state, edge.state, slot);
      };
      if (!live[slot] || std::ranges::none_of(edges, is_virtual) ||
          std::ranges::all_of(edges, agrees))
        continue;
      for (Edge& edge : edges)
        within(edge, [&] { state_.slots[slot] = make_real(state_.slots[slot]); });
      changed = true;
    }
  }
}

Value Translator::merge_slot(std::vector<Edge>& edges, int slot) {
  Value merged = edges[0].state.slots[slot];
  if (merged.is_virtual) return merged;
  const auto agree = [&](auto member, auto otherwise) {
    const auto same = [&](const Edge& edge) {
      return edge.state.slots[slot].*member == merged.*member;
    };
    if (!std::ranges::all_of(edges, same)) merged.*member = otherwise;
  };
  agree(&Value::id, last_id_ + 1);
  last_id_ = std::max(last_id_, merged.id);
  agree(&Value::stored, false);
  agree(&Value::closure, std::int16_t{-1});
  for (const Edge& edge : edges) {
    if (merged.closure < 0) let_escape(edge.state.slots[slot]);
  }
  agree(&Value::klass, nullptr);
  agree(&Value::shape, &mrb_no_shape);
  agree(&Value::tag, 0);
  agree(&Value::bits, 0);
  if (merged.stored || (merged.tag != 0 && merged.bits != 0)) return merged;

  const bool merges_tag = merged.tag == 0;
  const bool merges_bits = merged.bits == 0;
  const bool is_float = is(merged, MRB_TT_FLOAT);
  if (merges_tag) merged.tag = out_.variable(false);
  if (merges_bits) merged.bits = out_.variable(is_float);
  for (Edge& edge : edges) {
    within(edge, [&] {
      const Value value = read_slot(slot);
      if (merges_tag) out_.move(merged.tag, value.tag);
      if (merges_bits) out_.move(merged.bits, is_float ? value.bits : raw_bits(value));
    });
  }
  return merged;
}

void Translator::join(std::vector<Edge>& edges) {
  State merged;
  if (edges.size() == 1) {
    merged = std::move(edges[0].state);
  } else {
    const Slots live = live_slots();
    const auto is_plain = [](const Edge& edge) {
      return std::ranges::none_of(edge.state.slots, &Value::is_virtual);
    };
    if (!std::ranges::all_of(edges, is_plain)) agree_on_virtuals(edges, live);
    const int size = static_cast<int>(edges[0].state.slots.size());
    merged.slots.reserve(size);
    for (int slot = 0; slot < size; ++slot)
      merged.slots.push_back(live[slot] ? merge_slot(edges, slot) : unknown());
    merged.objects = edges[0].state.objects;
    merged.memos = edges[0].state.memos;
    merged.written_frames = edges[0].state.written_frames;
    for (const Edge& edge : edges) {
      std::erase_if(merged.memos, [&](const Memo& memo) {
        return std::ranges::none_of(edge.state.memos, [&](const Memo& other) {
          return other.object == memo.object && other.key == memo.key &&
                 is_same(other.value, memo.value) && other.value.klass == memo.value.klass &&
                 other.value.shape == memo.value.shape;
        });
      });
      merged.written_frames = std::min(merged.written_frames, edge.state.written_frames);
      merged.latest_call = std::max(merged.latest_call, edge.state.latest_call);
    }
  }
  const Label label = out_.label();
  for (const Edge& edge : edges) {
    out_.resume_chunk(edge.chunk);
    out_.jump(label);
  }
  resume(label, std::move(merged));
}

void Translator::poll() {
  const Operand flag = out_.pointer(const_cast<int*>(&mrb_->interrupt_requested));
  out_.add({.op = Op::poll, .a = flag, .target = exit_for({Reason::interrupt})});
}

// Makes the checks that have been moved out of the loop, and drops what the loop does not keep
// true.
void Translator::assume_at_loop_top(int slot, SlotHints& hints) {
  Value& value = state_.slots[slot];
  if (value.is_virtual && (hints.varies || hints.escapes)) value = make_real(value);
  if (value.is_virtual) return;
  if (hints.loaded || hints.varies) read_slot(slot);

  Type wanted{tag_of(value).value_or(hints.tag.fact)};
  if (hints.tag.kind == hints.tag.checked && wanted.tag != hints.tag.fact)
    hints.tag.kind = hints.tag.nothing;
  if (!tag_of(value) && hints.tag.kind != hints.tag.checked) return;
  if (hints.tag.kind == hints.tag.nothing) return;
  if (hints.klass.kind == hints.klass.checked && value.klass == nullptr && wanted.tag > MRB_TT_CPTR)
    wanted.klass = hints.klass.fact;
  if (hints.shape.kind == hints.shape.checked && value.shape == &mrb_no_shape &&
      wanted.tag == MRB_TT_OBJECT)
    wanted.shape = hints.shape.fact;
  if (!tag_of(value) || wanted != Type{wanted.tag})
    expect(read_slot(slot), wanted, {Reason::hoisted});
}

void Translator::open_loop() {
  Frame& frame = top();
  const auto [found, is_new] = frame.hints->loops.try_emplace(frame.index);
  LoopHints& hints = found->second;
  const Slots live = live_slots();
  const int size = frame.head.base + frame.code->irep.nregs;
  hints.slots.resize(size);
  // What the loop plainly assigns is known without a pass over it.
  for (int index = frame.index; is_new && index <= frame.instruction().loop_end; ++index) {
    const Bytecode& at = frame.code->instructions[index];
    const Registers written = at.feedback.seen ? frame.code->written_by(at) : Registers();
    for (int reg = 0; written.any() && reg < frame.code->irep.nregs; ++reg)
      hints.slots[frame.head.base + reg].varies |= written[reg];
  }

  for (int slot = 0; slot < size; ++slot) {
    if (live[slot]) assume_at_loop_top(slot, hints.slots[slot]);
  }
  // What a call needs is written once, and not in every round.
  if (hints.makes_calls) {
    Slots constant = live;
    for (int slot = 0; slot < size; ++slot)
      constant[slot] = live[slot] && !hints.slots[slot].varies;
    prepare_call(constant);
  }
  for (int slot = 0; slot < size; ++slot) {
    Value& value = state_.slots[slot];
    const SlotHints& slot_hints = hints.slots[slot];
    if (!live[slot]) value = unknown();
    if (!live[slot] || value.is_virtual) continue;
    if (slot_hints.klass.kind == slot_hints.klass.nothing) value.klass = nullptr;
    if (slot_hints.shape.kind == slot_hints.shape.nothing) value.shape = &mrb_no_shape;
    if (!slot_hints.varies) {
      if (hints.makes_calls && !out_.is_constant(value.bits)) value.bits = 0;
      if (hints.makes_calls && !out_.is_constant(value.tag)) value.tag = 0;
      continue;
    }
    let_escape(value);
    const bool keeps_tag = tag_of(value) && slot_hints.tag.kind != slot_hints.tag.nothing;
    Value variable{.tag = keeps_tag ? value.tag : out_.variable(false), .id = ++last_id_};
    variable.bits = out_.variable(is(variable, MRB_TT_FLOAT));
    if (!keeps_tag) out_.move(variable.tag, value.tag);
    out_.move(variable.bits, keeps_tag ? value.bits : raw_bits(value));
    variable.klass = keeps_tag ? value.klass : nullptr;
    variable.shape = keeps_tag ? value.shape : &mrb_no_shape;
    value = variable;
  }
  state_.memos.clear();
  drop_unused_virtuals();

  const Label label = out_.label();
  out_.place(label);
  frame.loops.insert_or_assign(frame.index, OpenLoop{label, state_});
  snapshot_ = -1;
  poll();
}

void Translator::compare_with_loop_top(const State& top_state, int slot, SlotHints& hints,
                                       bool may_check) {
  const Value& before = top_state.slots[slot];
  if (!hints.varies && state_.slots[slot].id != before.id) return revise(hints.varies);
  if (before.is_virtual) {
    if (!has_same_virtual(top_state, state_, slot)) revise(hints.escapes);
    return;
  }
  if (before.stored && state_.slots[slot].id == before.id) store_slot(slot);
  const Value& now = state_.slots[slot];
  const bool makes_calls = state_.latest_call != top_state.latest_call;
  if (before.bits == 0 && now.bits != 0 && !makes_calls) revise(hints.loaded);
  // A value's tag cannot change, whatever this path has forgotten of it.
  if (hints.varies || !tag_of(before))
    settled_ &= confirm(hints.tag, tag_of(before), tag_of(now), may_check);
  settled_ &= confirm(hints.klass, unless<RClass*>(before.klass, nullptr),
                      unless<RClass*>(now.klass, nullptr), may_check);
  settled_ &= confirm(hints.shape, unless(before.shape, &mrb_no_shape),
                      unless(now.shape, &mrb_no_shape), may_check);
}

void Translator::close_loop(int level, int index) {
  Frame& frame = frames_[level];
  const OpenLoop& loop = frame.loops.at(index);
  LoopHints& hints = frame.hints->loops.at(index);
  const Slots live = live_slots(level, index);
  const bool may_check = !frame.code->instructions[index].feedback.keeps_checks;
  if (state_.latest_call != loop.state.latest_call) revise(hints.makes_calls);
  const int size = static_cast<int>(hints.slots.size());
  for (int slot = 0; slot < size; ++slot) {
    if (live[slot] && hints.slots[slot].varies) state_.slots[slot] = make_real(state_.slots[slot]);
  }
  for (int slot = 0; slot < size; ++slot) {
    if (live[slot]) compare_with_loop_top(loop.state, slot, hints.slots[slot], may_check);
  }
  if (!settled_) return;

  std::vector<std::pair<Operand, Operand>> moves;
  for (int slot = 0; slot < size; ++slot) {
    if (!live[slot] || !hints.slots[slot].varies) continue;
    const Value& variable = loop.state.slots[slot];
    const Value value = read_slot(slot);
    if (!tag_of(variable)) moves.emplace_back(variable.tag, value.tag);
    moves.emplace_back(variable.bits, tag_of(variable) ? value.bits : raw_bits(value));
  }
  // One variable may get the old value of another.
  for (auto& [to, from] : moves) {
    const Operand source = from;
    if (to == source ||
        std::ranges::none_of(moves, [&](const auto& move) { return move.first == source; }))
      continue;
    from = out_.variable(out_.is_float(source));
    out_.move(from, source);
  }
  for (const auto& [to, from] : moves) out_.move(to, from);
  out_.jump(loop.top);
}

}  // namespace gmr::jit
