// Calls and their arguments, operators, `yield` and `super`.
#include <algorithm>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// The instruction that does a call's work for the core classes, and makes the call for others.
std::optional<Op> instruction_for(std::string_view method, Arguments arguments) {
  struct Entry {
    std::string_view method;
    int arguments;
    Op op;
  };
  static constexpr Entry entries[] = {
      {"+", 1, Op::ADD},     {"-", 1, Op::SUB},     {"*", 1, Op::MUL},      {"/", 1, Op::DIV},
      {"==", 1, Op::EQ},     {"<", 1, Op::LT},      {"<=", 1, Op::LE},      {">", 1, Op::GT},
      {">=", 1, Op::GE},     {"[]", 1, Op::GETIDX}, {"[]=", 2, Op::SETIDX}, {"!", 0, Op::NOT},
      {"nil?", 0, Op::NIL_P}};
  for (const Entry& entry : entries) {
    if (entry.arguments == arguments.operand() && !arguments.has_block && entry.method == method) {
      return entry.op;
    }
  }
  return std::nullopt;
}

// A private method may be called with no receiver, or on the word `self`.
bool is_call_on_self(const pm_call_node_t& call) {
  return call.receiver == nullptr || Node(call.receiver).is(PM_SELF_NODE);
}

}  // namespace

void Generator::call(const pm_call_node_t& node) {
  call_on(is_call_on_self(node) ? claim() : push(node.receiver), node);
}

// The receiver has been pushed, unless it is self.
void Generator::call_on(Reg receiver, const pm_call_node_t& node) {
  // In a chain over several lines, a call is on the line of its name.
  set_line(node.message_loc.start);
  Label done;
  if (Node(&node).has(PM_CALL_NODE_FLAGS_SAFE_NAVIGATION)) {
    if (is_call_on_self(node)) code().emit(Op::LOADSELF, receiver);
    code().jump_if(Op::JMPNIL, receiver, done);
  }
  if (!call_as_instruction(receiver, node)) {
    const Arguments arguments = push_arguments(nodes(node.arguments), node.block);
    emit_call(receiver, name(node.name), arguments, is_call_on_self(node));
  }
  code().bind(done);
}

bool Generator::call_as_instruction(Reg receiver, const pm_call_node_t& node) {
  const std::string_view method = name(node.name);
  const Nodes arguments = nodes(node.arguments);
  if (node.block != nullptr) return false;
  if (!is_call_on_self(node) && arguments.size() == 1 && Node(arguments[0]).is(PM_INTEGER_NODE)) {
    operate(receiver, method, arguments[0]);
    return true;
  }
  if (node.receiver != nullptr || !arguments.empty() || method != "block_given?") return false;
  const auto block = method_block();
  if (!block) return false;
  Label given;
  Label done;
  load(receiver, *block);
  code().jump_if(Op::JMPIF, receiver, given);
  code().emit(Op::LOADF, receiver);
  code().jump(done);
  code().bind(given);
  code().emit(Op::LOADT, receiver);
  code().bind(done);
  return true;
}

// `left` is the last register pushed, and gets the result.
void Generator::operate(Reg left, std::string_view operation, Node right) {
  const auto step = small_integer(right);
  if ((operation == "+" || operation == "-") && step && *step >= 0 && *step <= UINT8_MAX) {
    return code().emit(operation == "+" ? Op::ADDI : Op::SUBI, left, static_cast<int>(*step));
  }
  push(right);
  emit_call(left, operation, {1}, false);
}

void Generator::emit_call(Reg receiver, std::string_view method, Arguments arguments,
                          bool on_self) {
  if (const auto op = on_self ? std::nullopt : instruction_for(method, arguments)) {
    code().emit(*op, receiver);
  } else {
    const Op plain = on_self ? Op::SSEND : Op::SEND;
    const Op with_block = on_self ? Op::SSENDB : Op::SENDB;
    code().emit(arguments.has_block ? with_block : plain, receiver, code().symbol(method),
                arguments.operand());
  }
  pop_to(receiver + 1);
}

Arguments Generator::push_arguments(Nodes list, Node block) {
  const Node last = list.empty() ? Node() : list.back();
  const bool has_keywords = last.is(PM_KEYWORD_HASH_NODE);
  if (has_keywords) list = list.first(list.size() - 1);

  Arguments arguments;
  if (list.size() >= Arguments::packed || std::any_of(list.begin(), list.end(), is_spread)) {
    push_array(list);
    arguments.positional = Arguments::packed;
  } else {
    for (const Node argument : list) push(argument);
    arguments.positional = static_cast<int>(list.size());
  }
  if (has_keywords)
    arguments.keywords = push_keywords(nodes(last.as<pm_keyword_hash_node_t>().elements));
  if (last.is(PM_FORWARDING_ARGUMENTS_NODE)) {
    const Reg hash = push_hash({});
    pop_to(push_variable(forwarded(last, "**")));
    code().emit(Op::HASHCAT, hash);
    arguments.keywords = Arguments::packed;
    if (!block) push_variable(forwarded(last, "&"));
    arguments.has_block = true;
  }
  arguments.has_block |= push_block(block);
  return arguments;
}

int Generator::push_keywords(Nodes elements) {
  const auto is_pair = [](Node element) { return element.is(PM_ASSOC_NODE); };
  if (elements.size() >= Arguments::packed ||
      !std::all_of(elements.begin(), elements.end(), is_pair)) {
    push_hash(elements);
    return Arguments::packed;
  }
  for (const Node pair : elements) {
    push(pair.as<pm_assoc_node_t>().key);
    push(pair.as<pm_assoc_node_t>().value);
  }
  return static_cast<int>(elements.size());
}

bool Generator::push_block(Node block) {
  if (block.is(PM_BLOCK_NODE)) {
    const auto& literal = block.as<pm_block_node_t>();
    push_closure(Op::BLOCK, block, literal.locals, literal.parameters, literal.body);
  } else if (block) {
    const Node given = block.as<pm_block_argument_node_t>().expression;
    given ? push(given) : push_variable(forwarded(block, "&"));
  }
  return static_cast<bool>(block);
}

// The method's nameless `*`, `**` or `&`. A method with `...` has all three.
Variable Generator::forwarded(Node node, std::string_view name) const {
  const auto [method, depth] = scope_->method();
  const auto found = method != nullptr ? method->find(name) : std::nullopt;
  if (!found) throw Refusal(node, "no anonymous " + std::string(name) + " parameter");
  return {found->reg, depth};
}

std::optional<Variable> Generator::method_block() const {
  const auto [method, depth] = scope_->method();
  if (method == nullptr) return std::nullopt;
  return Variable{method->signature.block_register(), depth};
}

void Generator::yield(const pm_yield_node_t& node) {
  constexpr int farthest_push = 64;
  const auto block = method_block();
  if (!block && !source_.outer_scopes.empty()) throw Refusal(&node, "Invalid yield");
  const Reg callee = claim();
  const Arguments arguments = push_arguments(nodes(node.arguments), {});
  if (block && block->depth == 0 && block->reg <= farthest_push) {
    code().emit(Op::BLKPUSH, callee, (block->reg - 1) << 11);
  } else {
    Label given;
    if (block) {
      load(callee, *block);
      code().jump_if(Op::JMPIF, callee, given);
    }
    code().emit(Op::ERR, code().literal("no block given (yield)"));
    code().bind(given);
  }
  emit_call(callee, "call", arguments, false);
}

void Generator::super(Node node) {
  const Reg receiver = claim();
  Arguments arguments;
  if (node.is(PM_SUPER_NODE)) {
    const auto& call = node.as<pm_super_node_t>();
    arguments = push_arguments(nodes(call.arguments), call.block);
  } else {
    const auto [method, depth] = scope_->method();
    if (method != nullptr) {
      arguments = push_own_arguments(*method, depth);
    } else {
      send(push_helpers(), "check_bare_super");
      pop_to(receiver + 1);
    }
    arguments.has_block = push_block(node.as<pm_forwarding_super_node_t>().block);
  }
  if (!arguments.has_block) {
    const auto block = method_block();
    block ? push_variable(*block) : push_op(Op::LOADNIL);
  }
  code().emit(Op::SUPER, receiver, arguments.operand());
}

// A bare `super` passes on what the method's parameters now hold.
Arguments Generator::push_own_arguments(const Scope& method, int depth) {
  const Signature& signature = method.signature;
  Arguments arguments{signature.positional()};
  const Reg first = top();
  Reg next = 1;
  const auto push_next = [&](int count) {
    for (int i = 0; i < count; ++i) push_variable({next++, depth});
  };
  push_next(signature.required + signature.optional);
  if (signature.rest || arguments.positional >= Arguments::packed) {
    code().emit(Op::ARRAY, first, top() - first);
    pop_to(first);
    claim();
    if (signature.rest) {
      push_next(1);
      code().emit(Op::ARYCAT, first);
      pop_to(first + 1);
    }
    push_next(signature.post);
    if (signature.post > 0) code().emit(Op::ARYPUSH, first, signature.post);
    pop_to(first + 1);
    arguments.positional = Arguments::packed;
  } else {
    push_next(signature.post);
  }
  if (!signature.takes_keywords()) return arguments;

  const Reg hash = top();
  for (int i = 0; i < signature.keywords; ++i) {
    const Reg keyword = signature.block_register() + 1 + i;
    push_symbol(method.code.unit.locals[keyword - 1]);
    push_variable({keyword, depth});
  }
  code().emit(Op::HASH, hash, signature.keywords);
  pop_to(hash);
  claim();
  if (signature.keyword_rest) {
    pop_to(push_variable({signature.keyword_hash(), depth}));
    code().emit(Op::HASHCAT, hash);
  }
  arguments.keywords = Arguments::packed;
  return arguments;
}

// /(?<name>.)/ =~ text
void Generator::named_captures(const pm_match_write_node_t& node) {
  const Reg position = push(node.call);
  for (const Node target : nodes(node.targets)) {
    const Place local = place(target);
    Label unmatched;
    const Reg group = push_copy(position);
    code().jump_if(Op::JMPNIL, group, unmatched);
    load(group, variable(match_local));
    push_symbol(local.name);
    send(group, "[]");
    code().bind(unmatched);
    write(local, group);
    pop_to(group);
  }
}

}  // namespace gmr::compiler
