// What the translator knows at one point of the code that it is writing.
#pragma once

#include <tuple>

#include "script/jit/unit.hpp"

namespace gmr::jit {

// A slot is a register of mruby's stack, counted from the first of the unit's own frame.
inline constexpr int most_slots = 384;
using Slots = std::bitset<most_slots>;

// A Ruby value. The tag is a constant if the type is known, and the bits are a float operand if
// that type is Float. In a slot that is `stored`, either may be 0 until it is loaded.
struct Value {
  Operand tag = 0;
  Operand bits = 0;
  // Copies of one value share it, so that what is learned of one is known of all.
  int id = 0;
  // The slot's memory has it.
  bool stored = false;
  // It has not been allocated, and has no bits.
  bool is_virtual = false;
  // An index into the translator's closures.
  std::int16_t closure = -1;
  // These hold until the next call.
  RClass* klass = nullptr;
  const mrb_shape* shape = &mrb_no_shape;
};

struct VirtualObject {
  int id = 0;
  ObjectKind kind;
  // None is virtual itself, or has a known class or shape, which would have to be kept true.
  std::vector<Value> fields;
  // Its address, once it has been allocated after all.
  Operand address = 0;
};

// Something that was read from memory or checked, and need not be again.
struct Memo {
  // An index of a variable, or one of these.
  enum Key : int {
    slots = -1,
    length = -2,
    items = -3,
    not_frozen = -4,
    environment = -5,
    native = -6,
    native_type = -7
  };

  // A Value's id, or for an outer scope's variables, -1 less its level.
  int object = 0;
  int key = 0;
  Value value;
};

struct State {
  std::vector<Value> slots;
  std::vector<VirtualObject> objects;
  std::vector<Memo> memos;
  // How many of the frames are on mruby's stack.
  int written_frames = 1;
  // Differs if a call has been made since.
  int latest_call = 0;
};

// A way into an instruction. Its chunk stays open, for what the other ways turn out to need.
struct Edge {
  int chunk = 0;
  State state;
};

// What a loop's top assumes of a slot. It starts as `entry`, and only moves down the list, so that
// translating again and again comes to an end.
template <class T>
struct Assumption {
  enum Kind : std::uint8_t {
    entry,    // what is known on the way in
    checked,  // `fact`, which is checked on the way in
    nothing,
  };
  Kind kind = entry;
  T fact{};
};

struct SlotHints {
  bool varies = false;
  bool escapes = false;
  bool loaded = false;
  Assumption<mrb_vtype> tag;
  Assumption<RClass*> klass;
  Assumption<const mrb_shape*> shape;
};

struct LoopHints {
  bool makes_calls = false;
  std::vector<SlotHints> slots;
};

// What earlier passes learned about one frame of the tree of inlined calls.
struct FrameHints {
  // By instruction, code and class.
  std::map<std::tuple<int, const mrb_irep*, const RClass*>, FrameHints> callees;
  std::map<int, LoopHints> loops;
  std::optional<bool> inlined;
  // One of its blocks must be a real Proc, so its frame and its locals must be real too.
  bool captured = false;
  // Code outside the unit may get hold of such a Proc, and so run it, change those locals or keep
  // them.
  bool escapes = false;
};

struct Attempt {
  FrameHints hints;
  // The hints name classes, so they are good only until an assumption changes.
  std::uint64_t epoch = 0;
  int passes = 0;
};

}  // namespace gmr::jit
