// What has a unit of its own: blocks, methods, classes and modules. Also `alias` and `undef`.
#include <algorithm>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {

// Compiles a unit inside the current one, and returns its index there.
int Generator::unit(Scope::Kind kind, Node node, const std::function<void()>& body) {
  Scope scope(kind, scope_);
  // An instruction counts the scopes out to a variable in one byte.
  if (scope.method().second > UINT8_MAX) throw Refusal(node, "nesting too deep");
  scope_ = &scope;
  set_line(node->location.start);
  body();
  Unit finished = finish_unit();
  scope_ = scope.outer;
  return code().child(std::move(finished));
}

Unit Generator::finish_unit() {
  Unit& unit = code().unit;
  unit.registers = std::max(unit.registers, static_cast<int>(unit.locals.size()) + 2);
  return std::move(unit);
}

Reg Generator::push_closure(Op op, Node node, const pm_constant_id_list_t& locals, Node parameters,
                            Node body) {
  const int index = unit(Scope::Kind::block, node, [&] {
    declare_parameters(parameters);
    declare_locals(locals);
    receive_parameters(parameters);
    code().bind(scope_->body.label);
    compile(body, Use::returned);
  });
  return push_op(op, index);
}

void Generator::method_definition(const pm_def_node_t& node) {
  const Reg owner = node.receiver != nullptr ? push(node.receiver) : push_op(Op::TCLASS);
  if (node.receiver != nullptr) code().emit(Op::SCLASS, owner);
  const int index = unit(Scope::Kind::method, &node, [&] {
    declare_parameters(node.parameters);
    declare_locals(node.locals);
    declare_hidden_locals({node.parameters, node.body});
    receive_parameters(node.parameters);
    compile(node.body, Use::returned);
  });
  push_op(Op::METHOD, index);
  code().emit(Op::DEF, owner, code().symbol(name(node.name)));
}

void Generator::module_definition(Node node) {
  const Reg module = top();
  // To the VM, nil is the namespace of the code around.
  const auto push_outer = [&](Node path) {
    if (!path.is(PM_CONSTANT_PATH_NODE)) return void(push_op(Op::LOADNIL));
    Label given;
    code().jump_if(Op::JMPIF, push_namespace(path.as<pm_constant_path_node_t>().parent), given);
    raise("TypeError", "nil is not a class/module");
    code().bind(given);
  };
  if (node.is(PM_SINGLETON_CLASS_NODE)) {
    const auto& it = node.as<pm_singleton_class_node_t>();
    code().emit(Op::SCLASS, push(it.expression));
    module_body(module, node, it.locals, it.body);
  } else if (node.is(PM_MODULE_NODE)) {
    const auto& it = node.as<pm_module_node_t>();
    push_outer(it.constant_path);
    code().emit(Op::MODULE, module, code().symbol(name(it.name)));
    module_body(module, node, it.locals, it.body);
  } else {
    const auto& it = node.as<pm_class_node_t>();
    push_outer(it.constant_path);
    push(it.superclass);
    code().emit(Op::CLASS, module, code().symbol(name(it.name)));
    module_body(module, node, it.locals, it.body);
  }
}

void Generator::module_body(Reg module, Node node, const pm_constant_id_list_t& locals, Node body) {
  if (!body) return code().emit(Op::LOADNIL, module);
  const int index = unit(Scope::Kind::module, node, [&] {
    declare_locals(locals);
    declare_hidden_locals({body});
    compile(body, Use::returned);
  });
  code().emit(Op::EXEC, module, index);
}

void Generator::alias(const pm_alias_method_node_t& node) {
  const Node new_name = node.new_name;
  const Node old_name = node.old_name;
  const Reg value = top();
  if (new_name.is(PM_SYMBOL_NODE) && old_name.is(PM_SYMBOL_NODE)) {
    const int first = code().symbol(bytes(new_name.as<pm_symbol_node_t>().unescaped));
    code().emit(Op::ALIAS, first, code().symbol(bytes(old_name.as<pm_symbol_node_t>().unescaped)));
  } else {
    push_op(Op::TCLASS);
    push(new_name);
    push(old_name);
    send(value, "alias_method");
    pop_to(value);
  }
  push_op(Op::LOADNIL);
}

void Generator::global_alias(const pm_alias_global_variable_node_t& node) {
  const Reg helpers = push_helpers();
  for (const Node global : {node.new_name, node.old_name}) {
    const std::string_view text(reinterpret_cast<const char*>(global->location.start),
                                global->location.end - global->location.start);
    push_symbol(text);
  }
  send(helpers, "alias_global");
}

void Generator::undef(const pm_undef_node_t& node) {
  const Reg value = top();
  for (const Node method : nodes(node.names)) {
    if (method.is(PM_SYMBOL_NODE)) {
      code().emit(Op::UNDEF, code().symbol(bytes(method.as<pm_symbol_node_t>().unescaped)));
      continue;
    }
    push_op(Op::TCLASS);
    push(method);
    send(value, "undef_method");
    pop_to(value);
  }
  push_op(Op::LOADNIL);
}

}  // namespace gmr::compiler
