// `defined?`. It evaluates only the receivers and namespaces in its operand, and an error in one of
// those makes it nil.
#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// Sees through parentheses and `begin` around one expression. Nothing at all is nil.
Node unwrapped(Node node) {
  for (;;) {
    if (node.is(PM_PARENTHESES_NODE)) {
      node = node.as<pm_parentheses_node_t>().body;
    } else if (node.is(PM_IMPLICIT_NODE)) {
      node = node.as<pm_implicit_node_t>().value;
    } else if (node.is(PM_STATEMENTS_NODE) && node.as<pm_statements_node_t>().body.size == 1) {
      node = node.as<pm_statements_node_t>().body.nodes[0];
    } else if (node.is(PM_BEGIN_NODE) && node.as<pm_begin_node_t>().rescue_clause == nullptr &&
               node.as<pm_begin_node_t>().ensure_clause == nullptr) {
      node = node.as<pm_begin_node_t>().statements;
    } else {
      return node;
    }
  }
}

// With a block written out, a call counts as any other expression.
bool is_plain_call(Node node) {
  return node.is(PM_CALL_NODE) && !Node(node.as<pm_call_node_t>().block).is(PM_BLOCK_NODE);
}

std::string_view description_of(Node node) {
  if (!node) return "nil";
  if (is_plain_call(node))
    return node.has(PM_CALL_NODE_FLAGS_ATTRIBUTE_WRITE) ? "assignment" : "method";
  switch (node->type) {
    case PM_NIL_NODE: return "nil";
    case PM_SELF_NODE: return "self";
    case PM_TRUE_NODE: return "true";
    case PM_FALSE_NODE: return "false";
    case PM_LOCAL_VARIABLE_READ_NODE:
    case PM_IT_LOCAL_VARIABLE_READ_NODE: return "local-variable";
    case PM_INSTANCE_VARIABLE_READ_NODE: return "instance-variable";
    case PM_CLASS_VARIABLE_READ_NODE: return "class variable";
    case PM_GLOBAL_VARIABLE_READ_NODE:
    case PM_BACK_REFERENCE_READ_NODE:
    case PM_NUMBERED_REFERENCE_READ_NODE: return "global-variable";
    case PM_CONSTANT_READ_NODE:
    case PM_CONSTANT_PATH_NODE: return "constant";
    case PM_YIELD_NODE: return "yield";
    case PM_SUPER_NODE:
    case PM_FORWARDING_SUPER_NODE: return "super";
    case PM_MATCH_WRITE_NODE: return "method";
    default:
      return std::string_view(pm_node_type_to_str(node->type)).ends_with("_WRITE_NODE")
                 ? "assignment"
                 : "expression";
  }
}

}  // namespace

void Generator::defined(Node node) {
  node = unwrapped(node);
  const Reg value = top();
  Label undefined;
  Label done;
  const bool evaluates = is_plain_call(node) || node.is(PM_CONSTANT_PATH_NODE) ||
                         node.is(PM_ARRAY_NODE) || node.is(PM_HASH_NODE);
  const std::size_t protection = evaluates ? code().begin_handler(Handler::Kind::rescue) : 0;
  check_defined(node, undefined);
  if (evaluates) code().end_handler(protection);
  code().emit(Op::FREEZE, push_string(description_of(node)));
  code().jump(done);
  if (evaluates) {
    code().unit.handlers[protection].target = code().offset();
    code().emit(Op::EXCEPT, value);
  }
  code().bind(undefined);
  code().emit(Op::LOADNIL, value);
  code().bind(done);
}

void Generator::check_defined(Node node, Label& undefined) {
  node = unwrapped(node);
  if (!node) return;
  const Visit visit(*this, node);
  const auto check_all = [&](const pm_node_list_t& list) {
    for (const Node item : nodes(list)) check_defined(item, undefined);
  };
  if (is_plain_call(node)) return void(check_call(node.as<pm_call_node_t>(), undefined));
  switch (node->type) {
    case PM_ARRAY_NODE: return check_all(node.as<pm_array_node_t>().elements);
    case PM_HASH_NODE: return check_all(node.as<pm_hash_node_t>().elements);
    case PM_KEYWORD_HASH_NODE: return check_all(node.as<pm_keyword_hash_node_t>().elements);
    case PM_SPLAT_NODE: return check_defined(node.as<pm_splat_node_t>().expression, undefined);
    case PM_ASSOC_SPLAT_NODE:
      return check_defined(node.as<pm_assoc_splat_node_t>().value, undefined);
    case PM_ASSOC_NODE:
      check_defined(node.as<pm_assoc_node_t>().key, undefined);
      return check_defined(node.as<pm_assoc_node_t>().value, undefined);
    case PM_INSTANCE_VARIABLE_READ_NODE:
      return check_name("instance_variable?", 0,
                        name(node.as<pm_instance_variable_read_node_t>().name), undefined);
    case PM_CLASS_VARIABLE_READ_NODE:
      return check_name("class_variable?", {}, name(node.as<pm_class_variable_read_node_t>().name),
                        undefined);
    case PM_CONSTANT_READ_NODE:
      return check_name("constant?", {}, name(node.as<pm_constant_read_node_t>().name), undefined);
    case PM_CONSTANT_PATH_NODE: {
      const auto& path = node.as<pm_constant_path_node_t>();
      const Reg owner =
          path.parent != nullptr ? push_if_defined(path.parent, undefined) : push_op(Op::OCLASS);
      return check_name("constant_in?", owner, name(path.name), undefined);
    }
    case PM_GLOBAL_VARIABLE_READ_NODE: {
      const std::string_view global = name(node.as<pm_global_variable_read_node_t>().name);
      if (global == "$~" || global == "$!" || global == "$@" || global == "$_") return;
      return check_name("global?", {}, global, undefined);
    }
    case PM_BACK_REFERENCE_READ_NODE:
    case PM_NUMBERED_REFERENCE_READ_NODE: return code().jump_if(Op::JMPNIL, push(node), undefined);
    case PM_YIELD_NODE: {
      const auto block = method_block();
      return block ? code().jump_if(Op::JMPNIL, push_variable(*block), undefined)
                   : code().jump(undefined);
    }
    case PM_SUPER_NODE:
    case PM_FORWARDING_SUPER_NODE: {
      const Reg exists = push_helpers();
      send(exists, "super?");
      return code().jump_if(Op::JMPNOT, exists, undefined);
    }
    default: return;
  }
}

// Checks and evaluates in one pass, so that each call of a chain is made once.
Reg Generator::push_if_defined(Node node, Label& undefined) {
  const Reg value = top();
  if (is_plain_call(node)) {
    const Visit visit(*this, node);
    call_on(check_call(node.as<pm_call_node_t>(), undefined), node.as<pm_call_node_t>());
  } else {
    check_defined(node, undefined);
    compile(node, Use::kept);
  }
  claim();
  return value;
}

// Leaves the receiver pushed.
Reg Generator::check_call(const pm_call_node_t& node, Label& undefined) {
  for (const Node argument : nodes(node.arguments)) check_defined(argument, undefined);
  const bool has_receiver = node.receiver != nullptr;
  const Reg receiver =
      has_receiver ? push_if_defined(node.receiver, undefined) : push_op(Op::LOADSELF);
  check_name(has_receiver ? "public_method?" : "method?", receiver, name(node.name), undefined);
  return receiver;
}

void Generator::check_name(std::string_view helper, std::optional<Reg> owner, std::string_view name,
                           Label& undefined) {
  const Reg exists = push_helpers();
  if (owner) push_copy(*owner);
  push_symbol(name);
  send(exists, helper);
  code().jump_if(Op::JMPNOT, exists, undefined);
  pop_to(exists);
}

}  // namespace gmr::compiler
