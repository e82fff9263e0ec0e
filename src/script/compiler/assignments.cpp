// `=`, `+=`, `||=` and their kin on every kind of place, and multiple assignment.
#include <algorithm>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

using Kind = Place::Kind;

// These stand where an operator's name would.
constexpr std::string_view plain = "=";
constexpr std::string_view if_unset = "||";
constexpr std::string_view if_set = "&&";

bool is_on_self(Node call) { return call.has(PM_CALL_NODE_FLAGS_IGNORE_VISIBILITY); }

}  // namespace

bool Generator::assignment(Node node, Use use) {
  // Prism has a type of node for each kind of place and each kind of assignment.
  const auto operation_of = [&](const auto& it, std::string_view otherwise) {
    if constexpr (requires { it.binary_operator; })
      return name(it.binary_operator);
    else
      return otherwise;
  };
  const auto to_variable = [&](Kind kind, const auto& it, std::string_view operation = {}) {
    assign(
        [&] {
          return Place{kind, name(it.name)};
        },
        false, it.value, operation_of(it, operation), use);
    return true;
  };
  const auto to_path = [&](const auto& it, std::string_view operation = {}) {
    assign([&] { return constant_place(it.target->parent, it.target->name); }, true, it.value,
           operation_of(it, operation), use);
    return true;
  };
  const auto to_attribute = [&](const auto& it, std::string_view operation = {}) {
    assign(
        [&] { return attribute_place(node, it.receiver, name(it.read_name), name(it.write_name)); },
        true, it.value, operation_of(it, operation), use);
    return true;
  };
  const auto to_index = [&](const auto& it, std::string_view operation = {}) {
    assign([&] { return index_place(node, it.receiver, nodes(it.arguments)); }, true, it.value,
           operation_of(it, operation), use);
    return true;
  };

#define GMR_VARIABLE_WRITES(TYPE, type, kind)                                   \
  case PM_##TYPE##_WRITE_NODE:                                                  \
      return to_variable(kind, node.as<pm_##type##_write_node_t>(), plain);     \
  case PM_##TYPE##_OR_WRITE_NODE:                                               \
    return to_variable(kind, node.as<pm_##type##_or_write_node_t>(), if_unset); \
  case PM_##TYPE##_AND_WRITE_NODE:                                              \
    return to_variable(kind, node.as<pm_##type##_and_write_node_t>(), if_set);  \
  case PM_##TYPE##_OPERATOR_WRITE_NODE:                                         \
    return to_variable(kind, node.as<pm_##type##_operator_write_node_t>())

  switch (node->type) {
    GMR_VARIABLE_WRITES(LOCAL_VARIABLE, local_variable, Kind::local);
    GMR_VARIABLE_WRITES(INSTANCE_VARIABLE, instance_variable, Kind::instance);
    GMR_VARIABLE_WRITES(GLOBAL_VARIABLE, global_variable, Kind::global);
    GMR_VARIABLE_WRITES(CLASS_VARIABLE, class_variable, Kind::class_variable);
    GMR_VARIABLE_WRITES(CONSTANT, constant, Kind::constant);
    case PM_CONSTANT_PATH_WRITE_NODE:
      return to_path(node.as<pm_constant_path_write_node_t>(), plain);
    case PM_CONSTANT_PATH_OR_WRITE_NODE:
      return to_path(node.as<pm_constant_path_or_write_node_t>(), if_unset);
    case PM_CONSTANT_PATH_AND_WRITE_NODE:
      return to_path(node.as<pm_constant_path_and_write_node_t>(), if_set);
    case PM_CONSTANT_PATH_OPERATOR_WRITE_NODE:
      return to_path(node.as<pm_constant_path_operator_write_node_t>());
    case PM_CALL_OR_WRITE_NODE: return to_attribute(node.as<pm_call_or_write_node_t>(), if_unset);
    case PM_CALL_AND_WRITE_NODE: return to_attribute(node.as<pm_call_and_write_node_t>(), if_set);
    case PM_CALL_OPERATOR_WRITE_NODE: return to_attribute(node.as<pm_call_operator_write_node_t>());
    case PM_INDEX_OR_WRITE_NODE: return to_index(node.as<pm_index_or_write_node_t>(), if_unset);
    case PM_INDEX_AND_WRITE_NODE: return to_index(node.as<pm_index_and_write_node_t>(), if_set);
    case PM_INDEX_OPERATOR_WRITE_NODE: return to_index(node.as<pm_index_operator_write_node_t>());
    default: break;
  }
#undef GMR_VARIABLE_WRITES

  // `a.b = c` and `a[b] = c` are calls whose last argument is the value.
  if (!node.is(PM_CALL_NODE) || !node.has(PM_CALL_NODE_FLAGS_ATTRIBUTE_WRITE)) return false;
  const auto& call = node.as<pm_call_node_t>();
  const Nodes arguments = nodes(call.arguments);
  if (arguments.empty()) return false;
  const auto prepare = [&] {
    return name(call.name) == "[]="
               ? index_place(node, call.receiver, arguments.first(arguments.size() - 1))
               : attribute_place(node, call.receiver, "", name(call.name));
  };
  assign(prepare, true, arguments.back(), plain, use);
  return true;
}

void Generator::assign(const std::function<Place()>& prepare, bool has_operands, Node value,
                       std::string_view operation, Use use) {
  // The value must outlast the call of a writer, so it gets a register below the receiver.
  const Reg result = has_operands && use != Use::discarded ? claim() : top();
  const Place place = prepare();
  if (place.kind == Kind::local && assign_local(place, value, operation, use)) return;
  const auto keep = [&](Reg from) {
    if (use != Use::discarded) code().move(result, from);
  };

  Label done;
  if (place.skips_nil) {
    keep(place.base);
    code().jump_if(Op::JMPNIL, place.base, done);
  }
  Reg assigned = top();
  if (operation == if_unset || operation == if_set) {
    Label unset;
    if (operation == if_unset) jump_unless_set(place, unset);
    keep(read(place));
    code().jump_if(operation == if_unset ? Op::JMPIF : Op::JMPNOT, assigned, done);
    code().bind(unset);
    pop_to(assigned);
    push(value);
  } else if (operation != plain) {
    operate(read(place), operation, value);
  } else {
    assigned = has_operands || use == Use::kept ? push(value) : operand(value);
  }
  if (has_operands) keep(assigned);
  write(place, assigned, true);
  code().bind(done);
  deliver(has_operands ? result : assigned, use);
}

// The cases that can work in the variable's own register.
bool Generator::assign_local(const Place& place, Node value, std::string_view operation, Use use) {
  const auto [reg, depth] = variable(place.name);
  const auto step = small_integer(value);
  if (depth > 0 || use == Use::kept) return false;
  if (operation == plain) {
    compile_into(reg, value);
  } else if ((operation == "+" || operation == "-") && step && *step >= 0 && *step <= UINT8_MAX) {
    code().emit(operation == "+" ? Op::ADDI : Op::SUBI, reg, static_cast<int>(*step));
  } else {
    return false;
  }
  deliver(reg, use);
  return true;
}

// `||=` may set a constant or a class variable that it would be an error to read.
void Generator::jump_unless_set(const Place& place, Label& unset) {
  if (place.kind == Kind::constant) check_name("constant?", {}, place.name, unset);
  if (place.kind == Kind::scoped_constant)
    check_name("constant_in?", place.base, place.name, unset);
  if (place.kind == Kind::class_variable) check_name("class_variable?", {}, place.name, unset);
}

Place Generator::place(Node target) {
  if (!target) return {};
  const auto named = [&](Kind kind, const auto& it) { return Place{kind, name(it.name)}; };
  switch (target->type) {
    case PM_LOCAL_VARIABLE_TARGET_NODE:
      return named(Kind::local, target.as<pm_local_variable_target_node_t>());
    case PM_REQUIRED_PARAMETER_NODE:
      return named(Kind::local, target.as<pm_required_parameter_node_t>());
    case PM_INSTANCE_VARIABLE_TARGET_NODE:
      return named(Kind::instance, target.as<pm_instance_variable_target_node_t>());
    case PM_GLOBAL_VARIABLE_TARGET_NODE:
      return named(Kind::global, target.as<pm_global_variable_target_node_t>());
    case PM_CLASS_VARIABLE_TARGET_NODE:
      return named(Kind::class_variable, target.as<pm_class_variable_target_node_t>());
    case PM_CONSTANT_TARGET_NODE:
      return named(Kind::constant, target.as<pm_constant_target_node_t>());
    case PM_CONSTANT_PATH_TARGET_NODE: {
      const auto& path = target.as<pm_constant_path_target_node_t>();
      return constant_place(path.parent, path.name);
    }
    case PM_CALL_TARGET_NODE: {
      const auto& call = target.as<pm_call_target_node_t>();
      return attribute_place(target, call.receiver, "", name(call.name));
    }
    case PM_INDEX_TARGET_NODE: {
      const auto& index = target.as<pm_index_target_node_t>();
      return index_place(target, index.receiver, nodes(index.arguments));
    }
    case PM_MULTI_TARGET_NODE: {
      const auto& list = target.as<pm_multi_target_node_t>();
      return list_place(list.lefts, list.rest, list.rights);
    }
    case PM_SPLAT_NODE: return place(target.as<pm_splat_node_t>().expression);
    case PM_IMPLICIT_REST_NODE: return {};
    default: throw Refusal(target, "this cannot be assigned");
  }
}

Place Generator::attribute_place(Node node, Node receiver, std::string_view reader,
                                 std::string_view writer) {
  const bool skips_nil = node.has(PM_CALL_NODE_FLAGS_SAFE_NAVIGATION);
  const bool on_self = is_on_self(node) || receiver.is(PM_SELF_NODE);
  const Reg base = on_self && !skips_nil ? claim() : push(receiver);
  return {Kind::attribute, reader, writer, base, 1, {}, on_self, skips_nil};
}

Place Generator::index_place(Node node, Node receiver, Nodes index) {
  const Reg base = push(receiver);
  // The value will be one more argument. Keywords come before it, so they are a plain Hash.
  Arguments arguments{static_cast<int>(index.size())};
  if (arguments.positional + 1 >= Arguments::packed ||
      std::any_of(index.begin(), index.end(), is_spread)) {
    push_array(index);
    arguments.positional = Arguments::packed;
  } else {
    for (const Node argument : index) push(argument);
  }
  return {Kind::index,
          "[]",
          "[]=",
          base,
          top() - base,
          arguments,
          is_on_self(node) || receiver.is(PM_SELF_NODE),
          node.has(PM_CALL_NODE_FLAGS_SAFE_NAVIGATION)};
}

Place Generator::constant_place(Node parent, pm_constant_id_t id) {
  return {Kind::scoped_constant, name(id), "", push_namespace(parent), 1};
}

Place Generator::list_place(const pm_node_list_t& lefts, Node rest, const pm_node_list_t& rights) {
  Place list{Kind::list};
  for (const Node part : nodes(lefts)) list.parts.push_back(place(part));
  if (rest.is(PM_SPLAT_NODE)) {
    list.rest = static_cast<int>(lefts.size);
    list.parts.push_back(place(rest));
  }
  for (const Node part : nodes(rights)) list.parts.push_back(place(part));
  if (list.parts.size() > UINT8_MAX) throw TooLarge("too many variables in one assignment");
  return list;
}

Reg Generator::push_operands(const Place& place) {
  const Reg copy = place.on_self ? claim() : push_copy(place.base);
  for (int i = 1; i < place.size; ++i) push_copy(place.base + i);
  return copy;
}

Reg Generator::read(const Place& place) {
  const Reg value = top();
  switch (place.kind) {
    case Kind::local: push_variable(variable(place.name)); break;
    case Kind::instance: push_op(Op::GETIV, code().symbol(place.name)); break;
    case Kind::global: read_global(place.name); break;
    case Kind::class_variable: push_op(Op::GETCV, code().symbol(place.name)); break;
    case Kind::constant: push_op(Op::GETCONST, code().symbol(place.name)); break;
    case Kind::scoped_constant:
      code().emit(Op::GETMCNST, push_operands(place), code().symbol(place.name));
      break;
    default: emit_call(push_operands(place), place.name, place.arguments, place.on_self);
  }
  return value;
}

void Generator::write(const Place& place, Reg value, bool is_last) {
  const Reg before = top();
  switch (place.kind) {
    case Kind::nowhere: break;
    case Kind::local: store(variable(place.name), value); break;
    case Kind::instance: code().emit(Op::SETIV, value, code().symbol(place.name)); break;
    case Kind::global: write_global(place.name, value); break;
    case Kind::class_variable: code().emit(Op::SETCV, value, code().symbol(place.name)); break;
    case Kind::constant: code().emit(Op::SETCONST, value, code().symbol(place.name)); break;
    case Kind::list: spread(place, value); break;
    case Kind::scoped_constant:
      push_copy(value);
      push_copy(place.base);
      code().emit(Op::SETMCNST, before, code().symbol(place.name));
      break;
    case Kind::attribute:
    case Kind::index: {
      Label done;
      if (place.skips_nil && !is_last) code().jump_if(Op::JMPNIL, place.base, done);
      Reg receiver = place.base;
      if (!is_last || value != place.base + place.size) {
        receiver = push_operands(place);
        push_copy(value);
      }
      Arguments arguments = place.arguments;
      if (arguments.positional == Arguments::packed) {
        code().emit(Op::ARYPUSH, receiver + 1, 1);
      } else {
        ++arguments.positional;
      }
      emit_call(receiver, place.writer, arguments, place.on_self);
      code().bind(done);
    }
  }
  pop_to(before);
}

// Takes a value apart, and leaves its register as it was.
void Generator::spread(const Place& list, Reg value) {
  const Reg array = push_copy(value);
  code().emit(Op::TOARY, array);
  const int count = static_cast<int>(list.parts.size());
  const int lefts = list.rest.value_or(count);
  for (int i = 0; i < lefts; ++i) {
    const Place& part = list.parts[i];
    const bool is_own = part.kind == Kind::local && variable(part.name).depth == 0;
    const Reg item = is_own ? variable(part.name).reg : claim();
    code().emit(Op::AREF, item, array, i);
    write(part, item);
    pop_to(array + 1);
  }
  if (!list.rest) return;
  for (int i = lefts + 1; i < count; ++i) claim();
  code().emit(Op::APOST, array, lefts, count - lefts - 1);
  for (int i = lefts; i < count; ++i) write(list.parts[i], array + i - lefts);
}

void Generator::multiple_assignment(const pm_multi_write_node_t& node, Use use) {
  const Reg result = top();
  const Place list = list_place(node.lefts, node.rest, node.rights);
  const Node value = node.value;
  // `a, b = b, a` needs no Array.
  if (use == Use::discarded && !list.rest && value.is(PM_ARRAY_NODE) &&
      !value.has(PM_ARRAY_NODE_FLAGS_CONTAINS_SPLAT) &&
      value.as<pm_array_node_t>().elements.size == list.parts.size()) {
    Reg item = top();
    for (const Node element : nodes(value.as<pm_array_node_t>().elements)) push(element);
    for (const Place& part : list.parts) write(part, item++);
    return;
  }
  const Reg whole = push(value);
  write(list, whole);
  if (use == Use::kept) code().move(result, whole);
  deliver(whole, use);
}

}  // namespace gmr::compiler
