// The code generator. Each family of nodes has a file, named above its functions here.
//
// Temporaries are a stack. A node leaves its value in the register that was `top()` when it began,
// and may use any above that one. A call's frame starts at its receiver, so it overwrites all
// above.
#pragma once

#include <functional>

#include "script/compiler/scope.hpp"
#include "script/compiler/syntax_tree.hpp"

namespace gmr::compiler {

// Thrown for code that parses, and cannot be compiled.
struct Refusal : std::runtime_error {
  Refusal(Node node, const std::string& message) : std::runtime_error(message), node(node) {}
  Node node;
};

// What becomes of a node's value.
enum class Use : std::uint8_t { discarded, kept, returned };

// How a call's arguments lie in the registers after its receiver.
struct Arguments {
  // As a count, this means that they are in one Array, or one Hash.
  static constexpr int packed = 15;
  int operand() const { return positional | keywords << 4; }

  int positional = 0;
  int keywords = 0;
  bool has_block = false;
};

// Whether an argument stands for any number of them.
inline bool is_spread(Node argument) {
  return argument.is(PM_SPLAT_NODE) || argument.is(PM_FORWARDING_ARGUMENTS_NODE);
}

// Something that can be assigned, whose receiver and index have been evaluated.
struct Place {
  enum class Kind : std::uint8_t {
    nowhere,
    local,
    instance,
    global,
    class_variable,
    constant,
    scoped_constant,
    attribute,
    index,
    list
  };

  Kind kind = Kind::nowhere;
  std::string_view name;
  std::string_view writer;
  // The registers of the receiver and the index.
  Reg base = 0;
  int size = 0;
  Arguments arguments;
  bool on_self = false;
  bool skips_nil = false;
  // The parts of a list such as `a, *b, c`, and which of them has the star.
  std::vector<Place> parts;
  std::optional<int> rest;
};

class Generator {
 public:
  Generator(const Source& source, const SyntaxTree& tree) : source_(source), tree_(tree) {}

  Unit program(std::vector<std::string>& added_locals);
  int latest_line() const { return latest_line_; }

 private:
  // Counts the depth of the recursion, and makes a node's line the current one for a while.
  class Visit {
   public:
    Visit(Generator& generator, Node node);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

   private:
    Generator& generator_;
    Scope& scope_;
    int line_;
    Reg top_;
  };

  // generator.cpp
  void compile(Node node, Use use);
  bool compile_statement(Node node, Use use);
  void compile_value(Node node);
  void deliver(Reg value, Use use);
  Reg push(Node node);
  // A register that holds the node's value until other code runs. It may be a variable's own.
  Reg operand(Node node);
  void compile_into(Reg to, Node node);
  Reg claim();
  Reg push_copy(Reg from);
  Reg push_op(Op op, int b = 0);
  Reg push_symbol(std::string_view name) { return push_op(Op::LOADSYM, code().symbol(name)); }
  Reg push_constant(std::string_view name);
  Reg push_helpers() { return push_op(Op::GETGV, code().symbol(helpers_global)); }
  // Calls a method with all that was pushed after `receiver`, and pops that.
  void send(Reg receiver, std::string_view method, Op op = Op::SEND);
  void raise(std::string_view error_class, std::string_view message);
  void set_line(const std::uint8_t* position);
  void pop_to(Reg top) { scope_->top = top; }
  Reg top() const { return scope_->top; }
  Assembler& code() { return scope_->code; }
  std::string_view name(pm_constant_id_t id) const { return tree_.name(id); }

  // literals.cpp
  bool load_simple(Reg to, Node node);
  void load_integer(Reg to, std::int64_t value);
  Reg push_integer(std::int64_t value);
  Reg push_integer(const pm_integer_t& value);
  Reg push_string(std::string_view text);
  Reg push_interpolation(Nodes parts);
  void string(Node node, std::string_view text);
  Reg push_regexp(Node node, const std::function<void()>& push_source);
  void regexp(Node node);
  Reg push_array(Nodes elements);
  Reg push_hash(Nodes elements);
  void range(const pm_range_node_t& node);
  void unsupported_number(Node node);
  static std::optional<std::int64_t> small_integer(Node node);

  // variables.cpp
  Variable variable(std::string_view name) const;
  std::optional<Reg> own_register(Node node) const;
  Variable it_variable() const;
  void load(Reg to, Variable variable);
  Reg push_variable(Variable variable);
  void store(Variable variable, Reg from);
  void read_global(std::string_view name);
  void write_global(std::string_view name, Reg from);
  void read_match_part(int part);
  Reg push_namespace(Node parent);
  void declare_locals(const pm_constant_id_list_t& names);
  void declare_hidden_locals(std::initializer_list<Node> roots);
  std::string flip_flop_local(Node node) const;

  // assignments.cpp
  bool assignment(Node node, Use use);
  Place place(Node target);
  Place attribute_place(Node node, Node receiver, std::string_view reader, std::string_view writer);
  Place index_place(Node node, Node receiver, Nodes index);
  Place constant_place(Node parent, pm_constant_id_t id);
  Place list_place(const pm_node_list_t& lefts, Node rest, const pm_node_list_t& rights);
  Reg push_operands(const Place& place);
  Reg read(const Place& place);
  // `is_last` lets it use up the place's registers and the value's.
  void write(const Place& place, Reg value, bool is_last = false);
  void spread(const Place& list, Reg value);
  void assign(const std::function<Place()>& prepare, bool has_operands, Node value,
              std::string_view operation, Use use);
  bool assign_local(const Place& place, Node value, std::string_view operation, Use use);
  void jump_unless_set(const Place& place, Label& unset);
  void multiple_assignment(const pm_multi_write_node_t& node, Use use);

  // calls.cpp
  void call(const pm_call_node_t& node);
  void call_on(Reg receiver, const pm_call_node_t& node);
  bool call_as_instruction(Reg receiver, const pm_call_node_t& node);
  void operate(Reg left, std::string_view operation, Node right);
  Arguments push_arguments(Nodes list, Node block);
  int push_keywords(Nodes elements);
  bool push_block(Node block);
  Variable forwarded(Node node, std::string_view name) const;
  std::optional<Variable> method_block() const;
  void emit_call(Reg receiver, std::string_view method, Arguments arguments, bool on_self);
  void yield(const pm_yield_node_t& node);
  void super(Node node);
  Arguments push_own_arguments(const Scope& method, int depth);
  void named_captures(const pm_match_write_node_t& node);

  // control.cpp
  void statements(Nodes body, Use use);
  void branch(Node condition, bool when, Label& target);
  void conditional(Node condition, Node if_true, Node if_false, Use use);
  void logical(Node left, Op skip, Node right, Use use);
  void flip_flop(const pm_flip_flop_node_t& node);
  void case_when(const pm_case_node_t& node, Use use);
  void when_test(Node test, std::optional<Reg> subject, bool when, Label& target);
  void loop(Node node, Node condition, bool repeats_when, Node body, Use use);
  void for_loop(const pm_for_node_t& node);
  void leave(Node node);
  Reg jump_value(const pm_arguments_node_t* arguments);
  void go_to(Destination& destination);

  // exceptions.cpp
  void begin(const pm_begin_node_t& node, Use use);
  void rescue(Node body, Node otherwise, Use use, const std::function<void(Reg, Label&)>& clauses);
  void rescue_clause(const pm_rescue_node_t& clause, Reg error, Use use, Label& done);
  void rescue_modifier(const pm_rescue_modifier_node_t& node, Use use);
  void rescue_test(Node error_class, Reg error, Op jump, Label& target);

  // definitions.cpp
  int unit(Scope::Kind kind, Node node, const std::function<void()>& body);
  Unit finish_unit();
  Reg push_closure(Op op, Node node, const pm_constant_id_list_t& locals, Node parameters,
                   Node body);
  void method_definition(const pm_def_node_t& node);
  void module_definition(Node node);
  void module_body(Reg module, Node node, const pm_constant_id_list_t& locals, Node body);
  void alias(const pm_alias_method_node_t& node);
  void global_alias(const pm_alias_global_variable_node_t& node);
  void undef(const pm_undef_node_t& node);

  // parameters.cpp
  void declare_parameters(Node parameters);
  void declare_parameter_list(const pm_parameters_node_t& list);
  void receive_parameters(Node parameters);
  void receive_keywords(const pm_parameters_node_t& list);

  // patterns.cpp
  void case_in(const pm_case_match_node_t& node, Use use);
  void match_predicate(const pm_match_predicate_node_t& node);
  void match_required(const pm_match_required_node_t& node);
  // Where to go when a pattern does not match, and three registers for the reason if it is wanted.
  struct Mismatch {
    Label label;
    std::optional<Reg> reason;
  };
  Mismatch explained_mismatch();
  void raise_mismatch(Reg subject, const Mismatch& mismatch);
  void require(Reg holds, Mismatch& mismatch, std::string_view reason, Reg subject,
               const std::function<void()>& push_detail = {});
  void match(Node pattern, Reg subject, Mismatch& mismatch);
  void match_value(Node pattern, Reg subject, Mismatch& mismatch);
  void match_guarded(Node pattern, Node guard, bool wanted, Reg subject, Mismatch& mismatch);
  Reg push_parts(Reg subject, std::string_view method, std::string_view type, Mismatch& mismatch,
                 const std::function<void()>& push_keys);
  Reg push_deconstructed(Node constant, Reg subject, int least, bool has_rest, Mismatch& mismatch);
  void match_array(const pm_array_pattern_node_t& pattern, Reg subject, Mismatch& mismatch);
  void match_find(const pm_find_pattern_node_t& pattern, Reg subject, Mismatch& mismatch);
  void match_hash(const pm_hash_pattern_node_t& pattern, Reg subject, Mismatch& mismatch);

  // defined.cpp
  void defined(Node node);
  void check_defined(Node node, Label& undefined);
  Reg push_if_defined(Node node, Label& undefined);
  Reg check_call(const pm_call_node_t& node, Label& undefined);
  void check_name(std::string_view helper, std::optional<Reg> owner, std::string_view name,
                  Label& undefined);

  const Source& source_;
  const SyntaxTree& tree_;
  Scope* scope_ = nullptr;
  int depth_ = 0;
  int latest_line_ = 0;
};

}  // namespace gmr::compiler
