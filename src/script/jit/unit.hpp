// The compiled code of one Site, and what is needed to go back from it to the interpreter.
#pragma once

#include <deque>

#include "script/jit/backend.hpp"
#include "script/jit/code.hpp"

namespace gmr::jit {

class Runtime;

// An object that compiled code has not needed to allocate yet. Its tag says what its fields are:
// variables for a plain object, items for an Array or a Struct, keys and values by turns for a
// Hash, the ends for a Range, and x and y for a Vec2. A Proc has none.
struct ObjectKind {
  mrb_vtype tag = MRB_TT_OBJECT;
  RClass* klass = nullptr;
  const mrb_shape* shape = nullptr;
  bool excludes_end = false;
  bool is_frozen = false;

  bool operator==(const ObjectKind&) const = default;
};
inline constexpr std::size_t most_fields = 16;

// A block or lambda whose code is known. `home` counts frames from the unit's own.
struct Closure {
  const mrb_irep* irep = nullptr;
  int home = 0;
  bool is_lambda = false;
};

struct SavedValue {
  Operand tag = 0;
  Operand bits = 0;
  // Or else an index into Snapshot::objects.
  int object = -1;
};

struct SavedObject {
  ObjectKind kind;
  Closure closure;
  std::vector<SavedValue> fields;
};

// How a frame was called. A block has no owner, and takes that and its name from its proc.
struct FrameHead {
  RClass* owner = nullptr;
  mrb_sym name = 0;
  // Its first register, counted from the unit's own.
  int base = 0;
  int positional = 0;
  bool takes_keywords = false;
  const mrb_code* return_pc = nullptr;
};

struct SavedFrame {
  FrameHead head;
  SavedValue proc;
  SavedValue block;
};

// What mruby's stacks lack at the start of an instruction.
struct Snapshot {
  const mrb_code* pc = nullptr;
  // These follow the frames that are there already.
  int written_frames = 1;
  std::vector<SavedFrame> frames;
  std::vector<std::pair<int, SavedValue>> slots;
  std::vector<SavedObject> objects;
};

enum class Reason : std::uint8_t {
  // If one of these recurs, the unit is compiled again.
  unseen,   // the instruction had never run
  type,     // a value is not of a type that it had met
  miss,     // its short path does not serve
  method,   // a class has some other method than those that were met
  hoisted,  // a check that was moved out of a loop failed
  // These are expected.
  unsupported,
  interrupt,
  transfer,  // another unit may go on from here
};

struct Exit {
  int snapshot = 0;
  Reason reason = Reason::unseen;
  Feedback* blamed = nullptr;
  int count = 0;
};

// A call that a helper makes for compiled code. The receiver and the arguments are in the
// registers.
struct CallSite {
  mrb_func_t function = nullptr;
  const RProc* proc = nullptr;
  RClass* owner = nullptr;
  mrb_sym name = 0;
  int receiver = 0;
  int count = 0;
  const mrb_code* start_pc = nullptr;
  const mrb_code* return_pc = nullptr;
  bool may_be_private = false;
  // The receiver is the caller's `self`, and is not in its register yet.
  bool is_to_self = false;
  bool has_block = false;
};

// What a unit assumes of the frame that it is entered in. One block can be run as a proc, a lambda
// or a method, and in any class.
struct Scope {
  explicit Scope(const mrb_context& context);
  bool admits(const mrb_context& context, const mrb_callinfo& frame) const;

  std::uint32_t flags;
  bool at_base;
  RClass* lexical_class;
  RClass* target_class;
  mrb_sym name;
  bool needs_lexical_class = false;
  bool needs_method = false;
};

struct Unit {
  Runtime* runtime = nullptr;
  // Null once the unit is discarded, when its exits' Feedback may be gone too.
  Site* site = nullptr;
  Scope scope;
  // How far it reaches past its own frame, in frames and in registers.
  int frames = 0;
  int registers = 0;
  int running = 0;

  std::unique_ptr<MachineCode> code;
  std::vector<OperandInfo> operands;
  // The variable that has the address of its own frame.
  Operand frame = 0;
  std::vector<Snapshot> snapshots;
  std::vector<Exit> exits;
  std::deque<CallSite> calls;
  std::deque<ObjectKind> kinds;
  // It is discarded when one of these is freed.
  std::vector<RClass*> classes;
  std::vector<const mrb_irep*> stored_procs;
};

// Makes mruby's stacks as the interpreter would have had them. The heap must be paused.
void rebuild_frames(mrb_state* mrb, const Unit& unit, const Snapshot& snapshot,
                    const std::int64_t* cells);
// Makes all that the snapshot refers to visible to the collector, until the arena is next restored.
void expose_to_collector(mrb_state* mrb, const Unit& unit, const Snapshot& snapshot,
                         const std::int64_t* cells);

}  // namespace gmr::jit
