// The choice of code for each type of node, and the stack of temporaries.
#include "script/compiler/generator.hpp"

#include <algorithm>
#include <deque>

namespace gmr::compiler {
namespace {

constexpr int deepest_nesting = 1024;

}  // namespace

Generator::Visit::Visit(Generator& generator, Node node)
    : generator_(generator), scope_(*generator.scope_), line_(scope_.code.line), top_(scope_.top) {
  if (generator.depth_ == deepest_nesting) throw Refusal(node, "nesting too deep");
  ++generator.depth_;
  generator.set_line(node->location.start);
}

Generator::Visit::~Visit() {
  --generator_.depth_;
  scope_.code.line = line_;
  scope_.top = top_;
}

void Generator::set_line(const std::uint8_t* position) {
  if (position != nullptr) code().line = latest_line_ = tree_.line_of(position);
}

Unit Generator::program(std::vector<std::string>& added_locals) {
  std::deque<Scope> scopes;
  for (auto outer = source_.outer_scopes.rbegin(); outer != source_.outer_scopes.rend(); ++outer) {
    scope_ =
        &scopes.emplace_back(outer->signature ? Scope::Kind::method : Scope::Kind::eval, scope_);
    if (outer->signature) scope_->signature = Signature::decode(*outer->signature);
    for (const std::string& local : outer->locals) scope_->add_local(local);
  }
  const pm_program_node_t& root = tree_.root();
  if (source_.extends_outer_scope) {
    const auto& locals = code().unit.locals;
    const auto before = std::ssize(locals);
    declare_locals(root.locals);
    declare_hidden_locals({root.statements});
    added_locals.assign(locals.begin() + before, locals.end());
  }
  scope_ = &scopes.emplace_back(scope_ != nullptr ? Scope::Kind::eval : Scope::Kind::file, scope_);
  code().line = source_.first_line;
  if (!source_.extends_outer_scope) {
    declare_locals(root.locals);
    declare_hidden_locals({root.statements});
  }

  for (const Node statement : nodes(root.statements->body)) {
    if (!statement.is(PM_PRE_EXECUTION_NODE)) continue;
    compile(statement.as<pm_pre_execution_node_t>().statements, Use::discarded);
  }
  compile(root.statements, Use::returned);
  return finish_unit();
}

// A missing node is nil.
void Generator::compile(Node node, Use use) {
  if (!node) {
    if (use == Use::discarded) return;
    const Reg value = push_op(Op::LOADNIL);
    deliver(value, use);
    return pop_to(value);
  }
  const Visit visit(*this, node);
  const Reg value = top();
  if (const auto own = own_register(node)) {
    if (use == Use::kept) push_copy(*own);
    return deliver(*own, use);
  }
  if (compile_statement(node, use) || assignment(node, use)) return;
  compile_value(node);
  deliver(value, use);
}

void Generator::deliver(Reg value, Use use) {
  if (use == Use::returned) code().emit(Op::RETURN, value);
}

// The nodes whose code depends on their use.
bool Generator::compile_statement(Node node, Use use) {
  switch (node->type) {
    case PM_STATEMENTS_NODE: statements(nodes(node.as<pm_statements_node_t>().body), use); break;
    case PM_PARENTHESES_NODE: compile(node.as<pm_parentheses_node_t>().body, use); break;
    case PM_ELSE_NODE: compile(node.as<pm_else_node_t>().statements, use); break;
    case PM_IMPLICIT_NODE: compile(node.as<pm_implicit_node_t>().value, use); break;
    case PM_SHAREABLE_CONSTANT_NODE:
      compile(node.as<pm_shareable_constant_node_t>().write, use);
      break;
    case PM_EMBEDDED_VARIABLE_NODE:
      compile(node.as<pm_embedded_variable_node_t>().variable, use);
      break;
    case PM_EMBEDDED_STATEMENTS_NODE:
      compile(node.as<pm_embedded_statements_node_t>().statements, use);
      break;
    case PM_PRE_EXECUTION_NODE: compile({}, use); break;  // `program` has run it
    case PM_IF_NODE: {
      const auto& it = node.as<pm_if_node_t>();
      conditional(it.predicate, it.statements, it.subsequent, use);
      break;
    }
    case PM_UNLESS_NODE: {
      const auto& it = node.as<pm_unless_node_t>();
      conditional(it.predicate, it.else_clause, it.statements, use);
      break;
    }
    case PM_AND_NODE:
      logical(node.as<pm_and_node_t>().left, Op::JMPNOT, node.as<pm_and_node_t>().right, use);
      break;
    case PM_OR_NODE:
      logical(node.as<pm_or_node_t>().left, Op::JMPIF, node.as<pm_or_node_t>().right, use);
      break;
    case PM_WHILE_NODE: {
      const auto& it = node.as<pm_while_node_t>();
      loop(node, it.predicate, true, it.statements, use);
      break;
    }
    case PM_UNTIL_NODE: {
      const auto& it = node.as<pm_until_node_t>();
      loop(node, it.predicate, false, it.statements, use);
      break;
    }
    case PM_CASE_NODE: case_when(node.as<pm_case_node_t>(), use); break;
    case PM_CASE_MATCH_NODE: case_in(node.as<pm_case_match_node_t>(), use); break;
    case PM_BEGIN_NODE: begin(node.as<pm_begin_node_t>(), use); break;
    case PM_RESCUE_MODIFIER_NODE: rescue_modifier(node.as<pm_rescue_modifier_node_t>(), use); break;
    case PM_MULTI_WRITE_NODE: multiple_assignment(node.as<pm_multi_write_node_t>(), use); break;
    case PM_RETURN_NODE:
    case PM_BREAK_NODE:
    case PM_NEXT_NODE:
    case PM_REDO_NODE:
    case PM_RETRY_NODE: leave(node); break;
    default: return false;
  }
  return true;
}

void Generator::compile_value(Node node) {
  const Reg value = claim();
  if (load_simple(value, node)) return;
  pop_to(value);
  switch (node->type) {
    case PM_INTEGER_NODE: push_integer(node.as<pm_integer_node_t>().value); break;
    case PM_RATIONAL_NODE:
    case PM_IMAGINARY_NODE: unsupported_number(node); break;
    case PM_STRING_NODE: string(node, bytes(node.as<pm_string_node_t>().unescaped)); break;
    case PM_SOURCE_FILE_NODE: string(node, source_.file); break;
    case PM_SOURCE_ENCODING_NODE: push_string("UTF-8"); break;
    case PM_INTERPOLATED_STRING_NODE:
      push_interpolation(nodes(node.as<pm_interpolated_string_node_t>().parts));
      if (node.has(PM_INTERPOLATED_STRING_NODE_FLAGS_FROZEN)) code().emit(Op::FREEZE, value);
      break;
    case PM_INTERPOLATED_SYMBOL_NODE:
      push_interpolation(nodes(node.as<pm_interpolated_symbol_node_t>().parts));
      code().emit(Op::INTERN, value);
      break;
    case PM_X_STRING_NODE:
      claim();
      push_string(bytes(node.as<pm_x_string_node_t>().unescaped));
      send(value, "`", Op::SSEND);
      break;
    case PM_INTERPOLATED_X_STRING_NODE:
      claim();
      push_interpolation(nodes(node.as<pm_interpolated_x_string_node_t>().parts));
      send(value, "`", Op::SSEND);
      break;
    case PM_REGULAR_EXPRESSION_NODE:
    case PM_INTERPOLATED_REGULAR_EXPRESSION_NODE:
    case PM_MATCH_LAST_LINE_NODE:
    case PM_INTERPOLATED_MATCH_LAST_LINE_NODE: regexp(node); break;
    case PM_ARRAY_NODE: push_array(nodes(node.as<pm_array_node_t>().elements)); break;
    case PM_HASH_NODE: push_hash(nodes(node.as<pm_hash_node_t>().elements)); break;
    case PM_KEYWORD_HASH_NODE: push_hash(nodes(node.as<pm_keyword_hash_node_t>().elements)); break;
    case PM_SPLAT_NODE: {
      const Node list = node.as<pm_splat_node_t>().expression;
      code().emit(Op::ARYSPLAT, list ? push(list) : push_variable(forwarded(node, "*")));
      break;
    }
    case PM_RANGE_NODE: range(node.as<pm_range_node_t>()); break;
    case PM_FLIP_FLOP_NODE: flip_flop(node.as<pm_flip_flop_node_t>()); break;

    case PM_GLOBAL_VARIABLE_READ_NODE:
      read_global(name(node.as<pm_global_variable_read_node_t>().name));
      break;
    case PM_BACK_REFERENCE_READ_NODE:
      read_match_part(-name(node.as<pm_back_reference_read_node_t>().name)[1]);
      break;
    case PM_NUMBERED_REFERENCE_READ_NODE: {
      const std::uint32_t number = node.as<pm_numbered_reference_read_node_t>().number;
      if (number == 0 || number > INT32_MAX)
        return compile({}, Use::kept);  // too large to be a group
      read_match_part(static_cast<int>(number));
      break;
    }
    case PM_CONSTANT_PATH_NODE: {
      const auto& path = node.as<pm_constant_path_node_t>();
      code().emit(Op::GETMCNST, push_namespace(path.parent), code().symbol(name(path.name)));
      break;
    }

    case PM_CALL_NODE: call(node.as<pm_call_node_t>()); break;
    case PM_YIELD_NODE: yield(node.as<pm_yield_node_t>()); break;
    case PM_SUPER_NODE:
    case PM_FORWARDING_SUPER_NODE: super(node); break;
    case PM_MATCH_WRITE_NODE: named_captures(node.as<pm_match_write_node_t>()); break;
    case PM_FOR_NODE: for_loop(node.as<pm_for_node_t>()); break;
    case PM_MATCH_PREDICATE_NODE: match_predicate(node.as<pm_match_predicate_node_t>()); break;
    case PM_MATCH_REQUIRED_NODE: match_required(node.as<pm_match_required_node_t>()); break;
    case PM_DEFINED_NODE: defined(node.as<pm_defined_node_t>().value); break;

    case PM_LAMBDA_NODE: {
      const auto& lambda = node.as<pm_lambda_node_t>();
      push_closure(Op::LAMBDA, node, lambda.locals, lambda.parameters, lambda.body);
      break;
    }
    case PM_DEF_NODE: method_definition(node.as<pm_def_node_t>()); break;
    case PM_CLASS_NODE:
    case PM_MODULE_NODE:
    case PM_SINGLETON_CLASS_NODE: module_definition(node); break;
    case PM_ALIAS_METHOD_NODE: alias(node.as<pm_alias_method_node_t>()); break;
    case PM_ALIAS_GLOBAL_VARIABLE_NODE:
      global_alias(node.as<pm_alias_global_variable_node_t>());
      break;
    case PM_UNDEF_NODE: undef(node.as<pm_undef_node_t>()); break;
    case PM_POST_EXECUTION_NODE: throw Refusal(node, "END blocks are not supported");
    default: throw Refusal(node, "this is not an expression");
  }
}

Reg Generator::push(Node node) {
  compile(node, Use::kept);
  return claim();
}

Reg Generator::operand(Node node) {
  const auto own = own_register(node);
  return own ? *own : push(node);
}

void Generator::compile_into(Reg to, Node node) {
  if (node && load_simple(to, node)) return;
  const Reg value = push(node);
  code().move(to, value);
  pop_to(value);
}

// The register after the last one claimed must exist too: a call puts its block there.
Reg Generator::claim() {
  if (top() >= 0xFFF0) throw TooLarge("this expression is too large");
  int& registers = code().unit.registers;
  registers = std::max(registers, top() + 2);
  return scope_->top++;
}

Reg Generator::push_copy(Reg from) { return push_op(Op::MOVE, from); }

Reg Generator::push_op(Op op, int b) {
  const Reg value = claim();
  code().emit(op, value, b);
  return value;
}

// A constant of Object, whatever the code around has by that name.
Reg Generator::push_constant(std::string_view name) {
  const Reg value = push_op(Op::OCLASS);
  code().emit(Op::GETMCNST, value, code().symbol(name));
  return value;
}

void Generator::send(Reg receiver, std::string_view method, Op op) {
  code().emit(op, receiver, code().symbol(method), top() - receiver - 1);
  pop_to(receiver + 1);
}

void Generator::raise(std::string_view error_class, std::string_view message) {
  const Reg error = push_constant(error_class);
  push_string(message);
  send(error, "new");
  code().emit(Op::RAISEIF, error);
  pop_to(error);
}

}  // namespace gmr::compiler
