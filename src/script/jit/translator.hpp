// Turns bytecode into the intermediate form. It walks the instructions in order with abstract
// values, and walks into the methods and blocks that it inlines. What it assumes and then finds
// false, such as the type of a loop's variable, goes into the hints, and it starts again.
//
// An instruction makes all of its checks before it has any effect, since an exit does it again.
#pragma once

#include <mruby.h>
#include <mruby/data.h>

#include <span>
#include <utility>

#include "base/function_ref.hpp"
#include "script/jit/runtime.hpp"
#include "script/jit/state.hpp"

namespace gmr::jit {

struct Translation {
  Unit unit;
  Program program;
};

FrameHints first_hints(const Site& site);

// One pass. The top frame must be at the site.
class Translator {
 public:
  Translator(Runtime& runtime, Site& site, FrameHints& hints);

  // False if the hints have changed, so that another pass is needed.
  bool translate();
  Translation result() { return {std::move(unit_), out_.finish()}; }

 private:
  struct OpenLoop {
    Label top;
    State state;
  };

  struct Frame {
    // Null for the frame of Class#new, which only keeps the object.
    Code* code = nullptr;
    FrameHints* hints = nullptr;
    FrameHead head;
    // A method has the first, and an inlined block the second. The unit's own frame has neither.
    const RProc* method = nullptr;
    Value closure;
    // Set if that block was made outside the unit.
    const StoredProc* stored = nullptr;
    Value block;
    // It is written on entry, and popped as the interpreter would.
    bool pinned = false;
    int index = 0;
    Slots live_below;
    std::map<int, std::vector<Edge>> edges;
    std::map<int, OpenLoop> loops;

    // Whether it has outer variables that are not the unit's, as a stored Proc or a method from
    // `define_method` does.
    bool has_own_environment() const {
      return stored != nullptr || (method != nullptr && MRB_PROC_ENV_P(method));
    }
    Bytecode& instruction() const { return code->instructions[index]; }
  };

  struct Call {
    mrb_sym name = 0;
    Value receiver;
    std::vector<Value> arguments;
    // A virtual Hash.
    std::optional<Value> keywords;
    Value block;
    bool ignores_visibility = false;
    Feedback* feedback = nullptr;
    std::array<Tags, 2> tags{};
  };

  // Which of the Runtime's helpers makes a call.
  enum class Helping : std::uint8_t { function, block, send, public_send };

  // The registers of a callee after its ENTER, and the instruction that comes next.
  struct Binding {
    std::vector<Value> registers;
    int index = 0;
  };

  // Where to go if a check fails: to a label, or else out of the unit.
  struct Otherwise {
    Reason reason = Reason::type;
    Feedback* blamed = nullptr;
    Label label = -1;
  };
  using Case = FunctionRef<void(Value)>;

  // instructions.cpp
  void walk(int first);
  void translate(Bytecode& at);
  bool load_literal(const Bytecode& at);
  void jump_if(const Bytecode& at);
  void operate(Bytecode& at, mrb_sym name, Builtin builtin);
  void each_item(Bytecode& at);
  void step();

  // values.cpp
  Frame& top() { return frames_.back(); }
  int depth() const { return static_cast<int>(frames_.size()) - 1; }
  Feedback& feedback() { return top().instruction().feedback; }
  Value unknown() { return {.id = ++last_id_, .stored = true}; }
  Value typed(mrb_vtype tag, Operand bits, RClass* klass = nullptr);
  Value integer(Operand bits) { return typed(MRB_TT_INTEGER, bits); }
  Value real(Operand bits) { return typed(MRB_TT_FLOAT, bits); }
  Value nil() { return literal(mrb_nil_value()); }
  Value boolean(bool holds) { return literal(mrb_bool_value(holds)); }
  Value boolean(Test test);
  Value literal(mrb_value value);
  std::optional<mrb_vtype> tag_of(const Value& value) const;
  bool is(const Value& value, mrb_vtype tag) const { return tag_of(value) == tag; }
  bool is_number(const Value& value) const {
    return is(value, MRB_TT_INTEGER) || is(value, MRB_TT_FLOAT);
  }
  std::optional<mrb_value> constant_of(const Value& value) const;
  bool is_nil(const Value& value) const;
  RClass* class_of(const Value& value) const;
  Test truth_of(const Value& value);
  Test nil_test(const Value& value);
  Operand raw_bits(const Value& value);
  Operand bits_as(mrb_vtype tag, Operand raw);
  Value read_slot(int slot);
  void write_slot(int slot, Value value);
  Value get(int reg) { return read_slot(top().head.base + reg); }
  void set(int reg, const Value& value) { write_slot(top().head.base + reg, value); }
  // Where the instruction's receiver is, and its result goes.
  int result_register() { return top().instruction().op == OP_EACH ? 3 : top().instruction().a; }
  bool give(const Value& result);
  void store_slot(int slot);
  Value load_value(Operand address, std::size_t offset);
  void store_value(Operand address, std::size_t offset, const Value& value);
  void write_barrier(Operand owner, const Value& value);
  Value load_scratch(int index);
  void store_scratch(int index, const Value& value);
  Operand runtime_address() { return out_.pointer(&runtime_); }
  void learn(const Value& value);
  Value recall(int object, int key, FunctionRef<Value()> read);
  Operand recall_word(const Value& object, Memo::Key key, Width width, std::size_t offset);

  // checks.cpp
  int snapshot();
  int exit_for(Otherwise otherwise);
  void leave(Reason reason);
  void check(Test test, Otherwise otherwise);
  void check_usual(Test test) { check(test, {Reason::miss}); }
  Value expect(Value value, Type type, Otherwise otherwise);
  void fork(Test test, FunctionRef<void()> if_so);
  void for_each_type(const Value& value, std::span<const Type> types, Feedback* blamed, Case body,
                     const Case* others);
  void with_tag(const Value& value, Tags tags, Case body);
  void with_class(const Value& value, Feedback& seen, Case body, Case others);
  void with_shape(const Value& value, Feedback& seen, Case body, Case others);

  // joins.cpp
  Slots live_slots(int level, int index) const;
  Slots live_slots() { return live_slots(depth(), top().index); }
  void go(int level, int index);
  void proceed(int level);
  void resume(Label label, State state);
  void join(std::vector<Edge>& edges);
  void agree_on_virtuals(std::vector<Edge>& edges, const Slots& live);
  Value merge_slot(std::vector<Edge>& edges, int slot);
  void within(Edge& edge, FunctionRef<void()> body);
  void open_loop();
  void assume_at_loop_top(int slot, SlotHints& hints);
  void close_loop(int level, int index);
  void compare_with_loop_top(const State& top_state, int slot, SlotHints& hints, bool may_check);
  void poll();
  void revise(bool& hint) { settled_ &= std::exchange(hint, true); }

  // frames.cpp
  Operand frame_address(int level);
  void push_frame(Frame frame, std::span<const Value> registers);
  void write_frames();
  void prepare_call(const Slots& live);
  void forget_after_call();
  void after_call(Operand caller, int level);
  void pop_frame(int level);
  void return_from(int level, Value result);
  void unwind(const Bytecode& at);
  void make_closure(const Bytecode& at);
  int home_of(int level) const;
  int outermost_level() const;

  // escapes.cpp
  void let_escape(const Value& value);
  void let_frame_escape(int level);
  void let_slots_escape(const Slots& live, int first, int end = most_slots);
  void let_locals_escape(const Frame& frame);
  void let_operands_escape(const Bytecode& at, const Slots& live);
  void give_back_spares(int level);

  // outer_variables.cpp
  std::optional<int> outer_slot(int reg, int& levels) const;
  Value outer_environment(int levels, int reg);
  void read_outer(int target, int reg, int levels);
  void write_outer(int reg, int levels, Value value);

  // calls.cpp
  void send(Bytecode& at);
  bool gather_arguments(Call& call, int counts, bool has_block);
  std::optional<Value> block_argument(Value block);
  void call_method(Call& call, const Method& method);
  bool call_builtin(Call& call, Builtin builtin);
  bool call_directly(Call& call, const Method& method);
  void call_helper(const Call& call, const Method& method, Helping helping);
  bool call_ruby(Call& call, const Method& method);
  void enter(Frame frame, Binding binding, const RClass* key);
  bool should_inline(const Frame& frame) const;

  // procs.cpp
  void call_proc(Call& call);
  bool dispatch_by_proc(const Call& call);
  void call_stored(Call call, const StoredProc& stored, Operand environment);
  Operand variables_outside(Operand environment, int level);

  // dispatch.cpp
  void call_super(Call& call);
  bool dispatch_by_method(Call& call);
  Operand cached_method(Operand klass, mrb_sym name);
  void dispatch(Call call);
  void call_on_known_class(Call& call);
  void assume(RClass* klass);
  std::optional<Method> assume_method(RClass* klass, mrb_sym name);
  Builtin builtin_for(RClass* klass, mrb_sym name);
  void call_generic();

  // construction.cpp
  bool construct(Call& call, const Method& method);

  // structs.cpp
  std::optional<std::vector<Value>> members_of(RClass* klass);
  bool assign_members(std::vector<Value>& fields, const std::vector<Value>& members,
                      const Value& keywords);
  bool construct_struct(Call& call, bool is_data);
  bool struct_builtin(Call& call, Builtin builtin);

  // parameters.cpp
  std::optional<Binding> bind(Call& call, Code& code, bool is_strict);
  bool spread(std::vector<Value>& arguments, Code& code);
  bool take_real_keyword(const Bytecode& at, Operand hash);
  bool take_keyword(const Bytecode& at);

  // objects.cpp
  Value make_virtual(ObjectKind kind, std::vector<Value> fields);
  VirtualObject* virtual_of(const Value& value);
  Value make_real(Value value);
  Value make_real_for_stack(Value value);
  void drop_unused_virtuals();
  void check_flags_clear(const Value& object, std::uint32_t flags);
  void check_not_frozen(const Value& object);
  void read_variable(const Value& object, mrb_sym name, Feedback& seen);
  void write_variable(const Value& object, mrb_sym name, const Value& value, Feedback& seen);
  void write_known_variable(Value object, mrb_sym name, const Value& value);
  void write_any_variable(const Value& object, mrb_sym name, const Value& value);
  bool access_attribute(Call& call, const Method& method);
  std::optional<Test> identity_test(Value a, Value b);
  bool inherits(RClass* klass, RClass* ancestor);
  bool answer_respond_to(RClass* klass, const Value& name);
  bool object_builtin(Call& call, Builtin builtin);

  // constants.cpp
  RClass* target_class(int level);
  std::optional<mrb_value> lexical_constant(mrb_sym name);
  std::optional<mrb_value> scoped_constant(const Value& scope, mrb_sym name);

  // numbers.cpp
  Operand as_float(const Value& number);
  std::optional<Value> arithmetic(Builtin operation, const Value& a, const Value& b);
  std::optional<Value> integer_arithmetic(Builtin operation, Operand a, Operand b);
  std::optional<Value> integer_division(Builtin operation, Operand a, Operand b);
  std::optional<Value> float_arithmetic(Builtin operation, Operand a, Operand b);
  std::optional<Value> unary_number(Builtin operation, const Value& number);
  std::optional<Value> maths_function(Builtin operation, std::span<const Value> arguments);
  bool number_builtin(Call& call, Builtin builtin);

  // vectors.cpp
  using Components = std::array<Operand, 2>;
  Operand native_of(const Value& object, const mrb_data_type& type);
  Value make_vec2(Components components);
  std::optional<Components> components_of(const Value& value);
  void check_finite(std::span<const Operand> numbers);
  bool vector_builtin(Call& call, Builtin builtin);

  // arrays.cpp and hashes.cpp
  Value make_array(std::vector<Value> items);
  std::optional<Value> make_hash(std::vector<Value> pairs);
  bool make_collection(const Bytecode& at);
  bool copy_splat(const Value& value);
  bool take_apart(const Bytecode& at);
  Operand length_of(const Value& array);
  Operand item_address(const Value& array, Operand index);
  Value read_item(Value array, Operand index, bool may_be_outside);
  bool write_item(Value array, Operand index, const Value& item);
  void push_item(Value array, const Value& item);
  std::optional<std::size_t> virtual_key(const Value& hash, const Value& key);
  bool read_key(Value hash, const Value& key);
  bool write_key(Value hash, const Value& key, const Value& value);
  bool array_builtin(Call& call, Builtin builtin);
  bool hash_builtin(Call& call, Builtin builtin);
  bool range_builtin(Call& call, Builtin builtin);

  Runtime& runtime_;
  mrb_state* mrb_;
  Site& site_;
  Unit unit_;
  Builder out_;
  std::deque<Frame> frames_;
  std::vector<Closure> closures_;
  State state_;
  // False after a jump, until the next label.
  bool reachable_ = true;
  bool settled_ = true;
  // That of the current instruction, once it has one.
  int snapshot_ = -1;
  int last_id_ = 0;
  // Instructions translated so far.
  int size_ = 0;
  // The addresses of the unit's own frame and of its registers. A call may move both.
  Operand frame_;
  Operand registers_;
  // Returns to the interpreter after a call.
  Label abandon_;
};

// Offsets and bits of mruby's structures, for compiled code.
namespace layout {

inline constexpr std::size_t value_size = sizeof(mrb_value);
inline constexpr std::size_t tag = offsetof(mrb_value, tt);
// An object's header ends in one word of 8 bits of tag, 3 of colour and 21 of flags.
inline constexpr std::size_t header_word = 2 * sizeof(void*);
inline constexpr int flags_shift = 11;
inline constexpr std::int64_t black = 4 << 8;

}  // namespace layout

}  // namespace gmr::jit
