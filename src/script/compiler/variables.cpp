// Local and global variables, and the hidden locals that hold `$~` and the states of flip-flops.
#include <algorithm>
#include <array>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// A method that calls one of these may read `$~` in a way that its own text does not show.
constexpr std::array<std::string_view, 6> match_readers{
    "last_match", "binding", "eval", "instance_eval", "class_eval", "module_eval"};

}  // namespace

// Prism's own depths are of no use, since the body of a `for` is a scope only here.
Variable Generator::variable(std::string_view name) const {
  const auto found = scope_->find(name);
  if (!found)
    throw Refusal(&tree_.root(), "the variable " + std::string(name) + " is out of reach");
  return *found;
}

std::optional<Reg> Generator::own_register(Node node) const {
  std::optional<Variable> found;
  if (node.is(PM_SELF_NODE)) return 0;
  if (node.is(PM_IT_LOCAL_VARIABLE_READ_NODE)) found = it_variable();
  if (node.is(PM_LOCAL_VARIABLE_READ_NODE)) {
    found = variable(name(node.as<pm_local_variable_read_node_t>().name));
  }
  return found && found->depth == 0 ? std::optional(found->reg) : std::nullopt;
}

Variable Generator::it_variable() const {
  Variable it{1, 0};
  for (const Scope* scope = scope_; scope->kind == Scope::Kind::for_body; scope = scope->outer) {
    ++it.depth;
  }
  return it;
}

void Generator::load(Reg to, Variable variable) {
  if (variable.depth == 0) return code().move(to, variable.reg);
  code().emit(Op::GETUPVAR, to, variable.reg, variable.depth - 1);
}

Reg Generator::push_variable(Variable variable) {
  const Reg value = claim();
  load(value, variable);
  return value;
}

void Generator::store(Variable variable, Reg from) {
  if (variable.depth == 0) return code().move(variable.reg, from);
  code().emit(Op::SETUPVAR, from, variable.reg, variable.depth - 1);
}

void Generator::read_global(std::string_view name) {
  if (name == "$~") {
    push_variable(variable(match_local));
  } else if (name == "$!" || name == "$@") {
    send(push_helpers(), name == "$!" ? "current_error" : "current_backtrace");
  } else {
    push_op(Op::GETGV, code().symbol(name));
  }
}

void Generator::write_global(std::string_view name, Reg from) {
  if (name != "$~" && name != "$!" && name != "$@") {
    return code().emit(Op::SETGV, from, code().symbol(name));
  }
  const Reg helpers = push_helpers();
  push_copy(from);
  send(helpers, name == "$~" ? "set_match" : name == "$!" ? "set_error" : "set_backtrace");
  pop_to(helpers);
}

// A group by its number, or $&, $`, $' or $+ by the negated character.
void Generator::read_match_part(int part) {
  const Reg value = push_helpers();
  push_variable(variable(match_local));
  push_integer(part);
  send(value, "match_part");
}

// What stands before `::`, which is Object if nothing does.
Reg Generator::push_namespace(Node parent) { return parent ? push(parent) : push_op(Op::OCLASS); }

void Generator::declare_locals(const pm_constant_id_list_t& names) {
  for (const pm_constant_id_t id : std::span(names.ids, names.size)) scope_->declare(name(id));
}

std::string Generator::flip_flop_local(Node node) const {
  return "*flip-flop " + std::to_string(node->node_id);
}

// A method shares these with its blocks, and must have them before its first temporary.
void Generator::declare_hidden_locals(std::initializer_list<Node> roots) {
  std::vector<Node> waiting(roots);
  bool reads_match = false;
  const auto is_match = [&](pm_constant_id_t id) { return name(id) == "$~"; };
  while (!waiting.empty()) {
    const Node node = waiting.back();
    waiting.pop_back();
    if (!node) continue;
    switch (node->type) {
      case PM_DEF_NODE: waiting.emplace_back(node.as<pm_def_node_t>().receiver); continue;
      case PM_MODULE_NODE:
        waiting.emplace_back(node.as<pm_module_node_t>().constant_path);
        continue;
      case PM_SINGLETON_CLASS_NODE:
        waiting.emplace_back(node.as<pm_singleton_class_node_t>().expression);
        continue;
      case PM_CLASS_NODE:
        waiting.emplace_back(node.as<pm_class_node_t>().constant_path);
        waiting.emplace_back(node.as<pm_class_node_t>().superclass);
        continue;
      case PM_FLIP_FLOP_NODE: scope_->declare(flip_flop_local(node)); break;
      case PM_BACK_REFERENCE_READ_NODE:
      case PM_NUMBERED_REFERENCE_READ_NODE:
      case PM_MATCH_WRITE_NODE: reads_match = true; break;
      case PM_GLOBAL_VARIABLE_READ_NODE:
        reads_match |= is_match(node.as<pm_global_variable_read_node_t>().name);
        break;
      case PM_GLOBAL_VARIABLE_OR_WRITE_NODE:
        reads_match |= is_match(node.as<pm_global_variable_or_write_node_t>().name);
        break;
      case PM_GLOBAL_VARIABLE_AND_WRITE_NODE:
        reads_match |= is_match(node.as<pm_global_variable_and_write_node_t>().name);
        break;
      case PM_GLOBAL_VARIABLE_OPERATOR_WRITE_NODE:
        reads_match |= is_match(node.as<pm_global_variable_operator_write_node_t>().name);
        break;
      case PM_CALL_NODE:
        reads_match |= std::count(match_readers.begin(), match_readers.end(),
                                  name(node.as<pm_call_node_t>().name)) > 0;
        break;
      default: break;
    }
    const auto wait = [](const pm_node_t* child, void* list) {
      static_cast<std::vector<Node>*>(list)->emplace_back(child);
      return false;
    };
    pm_visit_child_nodes(node.get(), wait, &waiting);
  }
  if (reads_match && !scope_->find(match_local)) scope_->add_local(match_local);
}

}  // namespace gmr::compiler
