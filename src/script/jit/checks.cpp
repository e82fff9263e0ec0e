// Exits, and the checks that make a value's type known.
#include <mruby.h>
#include <mruby/presym.h>
#include <mruby/variable.h>

#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

constexpr int most_tags = 3;

}  // namespace

int Translator::snapshot() {
  if (snapshot_ >= 0) return snapshot_;
  Snapshot snapshot{.pc = top().instruction().start, .written_frames = state_.written_frames};
  std::vector<Operand> kept{frame_};
  std::vector<int> object_ids;
  const auto save_plain = [&](const Value& value) {
    for (const Operand operand : {value.tag, value.bits}) {
      if (!out_.is_constant(operand) && std::find(kept.begin(), kept.end(), operand) == kept.end())
        kept.push_back(operand);
    }
    return SavedValue{value.tag, value.bits};
  };
  const auto save = [&](const Value& value) {
    if (!value.is_virtual) return save_plain(value);
    const auto index =
        std::find(object_ids.begin(), object_ids.end(), value.id) - object_ids.begin();
    if (index == std::ssize(object_ids)) {
      object_ids.push_back(value.id);
      SavedObject& saved = snapshot.objects.emplace_back();
      if (value.closure >= 0) {
        saved.closure = closures_[value.closure];
      } else {
        const VirtualObject& object = *virtual_of(value);
        saved.kind = object.kind;
        for (const Value& field : object.fields) saved.fields.push_back(save_plain(field));
      }
    }
    return SavedValue{.object = static_cast<int>(index)};
  };

  snapshot.frames.reserve(frames_.size() - state_.written_frames);
  for (int level = state_.written_frames; level <= depth(); ++level) {
    const Frame& frame = frames_[level];
    const SavedValue proc = frame.method != nullptr
                                ? SavedValue{out_.constant(MRB_TT_PROC), out_.pointer(frame.method)}
                                : save(frame.closure);
    snapshot.frames.push_back({frame.head, proc, save(frame.block)});
  }
  const Slots live = live_slots();
  snapshot.slots.reserve(live.count());
  for (int slot = 0; slot < std::ssize(state_.slots); ++slot) {
    if (live[slot] && !state_.slots[slot].stored)
      snapshot.slots.emplace_back(slot, save(state_.slots[slot]));
  }
  unit_.snapshots.push_back(std::move(snapshot));
  out_.program().kept_lists.push_back(std::move(kept));
  return snapshot_ = static_cast<int>(unit_.snapshots.size()) - 1;
}

int Translator::exit_for(Otherwise otherwise) {
  const Exit exit{snapshot(), otherwise.reason,
                  otherwise.blamed != nullptr ? otherwise.blamed : &feedback()};
  const Exit* last = unit_.exits.empty() ? nullptr : &unit_.exits.back();
  if (last == nullptr || last->snapshot != exit.snapshot || last->reason != exit.reason ||
      last->blamed != exit.blamed) {
    unit_.exits.push_back(exit);
    out_.program().list_of_exit.push_back(exit.snapshot);
  }
  return static_cast<int>(unit_.exits.size()) - 1;
}

void Translator::leave(Reason reason) {
  out_.add({.op = Op::exit, .target = exit_for({reason})});
  reachable_ = false;
}

void Translator::check(Test test, Otherwise otherwise) {
  if (out_.decide(test) == true) return;
  otherwise.label >= 0 ? out_.branch(!test, otherwise.label)
                       : out_.exit_if(!test, exit_for(otherwise));
}

// A null class, or no shape, is not checked.
Value Translator::expect(Value value, Type type, Otherwise otherwise) {
  if (!is(value, type.tag)) {
    const Operand tag = out_.constant(type.tag);
    check({Condition::equal, value.tag, tag}, otherwise);
    value.bits = bits_as(type.tag, raw_bits(value));
    value.tag = tag;
  }
  if (type.klass != nullptr && class_of(value) != type.klass) {
    if (type.tag == MRB_TT_FALSE) {
      const Operand bits = out_.constant(type.klass == mrb_->nil_class ? 0 : 1);
      check({Condition::equal, value.bits, bits}, otherwise);
      value.bits = bits;
    } else {
      assume(type.klass);
      const Operand klass = out_.load(pointer_width, value.bits, offsetof(RBasic, c));
      check({Condition::equal, klass, out_.pointer(type.klass)}, otherwise);
      value.klass = type.klass;
      // A singleton class has one instance. That of a class is worth knowing, for `new`.
      const bool is_module = type.tag == MRB_TT_CLASS || type.tag == MRB_TT_MODULE;
      if (is_module && type.klass->tt == MRB_TT_SCLASS) {
        value.bits = out_.pointer(
            mrb_ptr(mrb_iv_get(mrb_, mrb_obj_value(type.klass), MRB_SYM(__attached__))));
      }
    }
  }
  if (type.shape != &mrb_no_shape && value.shape != type.shape) {
    const Operand shape = out_.load(pointer_width, value.bits, offsetof(RShaped, shape));
    check({Condition::equal, shape, out_.pointer(type.shape)}, otherwise);
    value.shape = type.shape;
  }
  learn(value);
  return value;
}

// `if_so` must end in a jump, or else it goes on to the next instruction.
void Translator::fork(Test test, FunctionRef<void()> if_so) {
  const Label otherwise = out_.label();
  const int snapshot = snapshot_;
  out_.branch(!test, otherwise);
  State before = state_;
  if_so();
  if (reachable_) proceed(depth());
  resume(otherwise, std::move(before));
  snapshot_ = snapshot;
}

// Writes the body once for each type. With no case for the others, they exit.
void Translator::for_each_type(const Value& value, std::span<const Type> types, Feedback* blamed,
                               Case body, const Case* others) {
  const std::size_t forks = types.size() - (others == nullptr ? 1 : 0);
  for (const Type& type : types.first(forks)) {
    const Label next = out_.label();
    const int pinned = snapshot();
    State before = state_;
    body(expect(value, type, {.label = next}));
    if (reachable_) proceed(depth());
    resume(next, std::move(before));
    snapshot_ = pinned;
  }
  others != nullptr ? (*others)(value) : body(expect(value, types.back(), {Reason::type, blamed}));
}

// The tag stays unknown if there have been many.
void Translator::with_tag(const Value& value, Tags tags, Case body) {
  if ((tags & false_bit) != 0) tags = (tags & ~false_bit) | 1;
  if (tag_of(value) || tags == 0 || std::popcount(tags) > most_tags ||
      feedback().recompilations > most_recompilations) {
    return body(value);
  }
  std::vector<Type> types;
  for (; tags != 0; tags &= tags - 1)
    types.push_back({static_cast<mrb_vtype>(std::countr_zero(tags))});
  for_each_type(value, types, nullptr, body, nullptr);
}

void Translator::with_class(const Value& value, Feedback& seen, Case body, Case others) {
  if (class_of(value) != nullptr) return body(value);
  if (seen.more_classes || seen.recompilations > most_recompilations) return others(value);
  std::vector<Type> types;
  for (const Type& type : seen.types) {
    const Type wanted{type.tag, type.klass};
    if (tag_of(value).value_or(type.tag) == type.tag &&
        std::find(types.begin(), types.end(), wanted) == types.end()) {
      types.push_back(wanted);
    }
  }
  types.empty() ? leave(Reason::type) : for_each_type(value, types, &seen, body, nullptr);
}

void Translator::with_shape(const Value& value, Feedback& seen, Case body, Case others) {
  if (value.shape != &mrb_no_shape) return body(value);
  if (tag_of(value).value_or(MRB_TT_OBJECT) != MRB_TT_OBJECT) return others(value);
  bool has_others = seen.more_shapes || seen.recompilations > most_recompilations;
  const bool knows_class =
      std::ranges::any_of(seen.types, [&](Type type) { return type.klass == value.klass; });
  std::vector<Type> types;
  for (const Type& type : seen.types) {
    if (knows_class && type.klass != value.klass && !seen.more_classes && seen.recompilations == 0)
      continue;
    const Type wanted{MRB_TT_OBJECT, nullptr, type.shape};
    has_others |= type.shape == &mrb_no_shape;
    if (type.shape != &mrb_no_shape && std::find(types.begin(), types.end(), wanted) == types.end())
      types.push_back(wanted);
  }
  if (types.empty() && !has_others) return leave(Reason::type);
  for_each_type(value, types, &seen, body, has_others ? &others : nullptr);
}

}  // namespace gmr::jit
