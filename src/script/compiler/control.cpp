// Conditions, `case`/`when`, loops, and the jumps out of them.
#include <utility>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {

void Generator::statements(Nodes body, Use use) {
  if (body.empty()) return compile({}, use);
  for (const Node statement : body.first(body.size() - 1)) compile(statement, Use::discarded);
  compile(body.back(), use);
}

// Jumps if the condition's truth is `when`, and else goes on.
void Generator::branch(Node condition, bool when, Label& target) {
  const Visit visit(*this, condition);
  // `decisive` is the truth of the left side that makes the right one needless.
  const auto either = [&](Node left, bool decisive, Node right) {
    Label decided;
    branch(left, decisive, decisive == when ? target : decided);
    branch(right, when, target);
    code().bind(decided);
  };
  switch (condition->type) {
    case PM_AND_NODE:
      return either(condition.as<pm_and_node_t>().left, false, condition.as<pm_and_node_t>().right);
    case PM_OR_NODE:
      return either(condition.as<pm_or_node_t>().left, true, condition.as<pm_or_node_t>().right);
    case PM_TRUE_NODE:
    case PM_FALSE_NODE:
    case PM_NIL_NODE:
      if (condition.is(PM_TRUE_NODE) == when) code().jump(target);
      return;
    case PM_PARENTHESES_NODE:
      if (const Node body = condition.as<pm_parentheses_node_t>().body;
          body.is(PM_STATEMENTS_NODE)) {
        const Nodes inside = nodes(body.as<pm_statements_node_t>().body);
        if (inside.size() == 1) return branch(inside[0], when, target);
      }
      break;
    default: break;
  }
  code().jump_if(when ? Op::JMPIF : Op::JMPNOT, operand(condition), target);
}

void Generator::conditional(Node condition, Node if_true, Node if_false, Use use) {
  Label done;
  if (use == Use::discarded && (!if_true || !if_false)) {
    branch(condition, !if_true, done);
    compile(if_true ? if_true : if_false, use);
  } else {
    Label otherwise;
    branch(condition, false, otherwise);
    compile(if_true, use);
    if (use != Use::returned) code().jump(done);
    code().bind(otherwise);
    compile(if_false, use);
  }
  code().bind(done);
}

void Generator::logical(Node left, Op skip, Node right, Use use) {
  Label done;
  const Reg value = top();
  if (use == Use::discarded) {
    branch(left, skip == Op::JMPIF, done);
  } else {
    code().jump_if(skip, push(left), done);
    pop_to(value);
  }
  compile(right, use);
  code().bind(done);
  deliver(value, use);
}

void Generator::flip_flop(const pm_flip_flop_node_t& node) {
  const Variable state = variable(flip_flop_local(&node));
  const Reg value = push_variable(state);
  const auto set_state = [&](Op load) {
    code().emit(load, value);
    store(state, value);
  };
  const auto unless = [&](Node condition, Label& target) {
    condition ? branch(condition, false, target) : code().jump(target);
  };
  Label is_on;
  Label yes;
  Label no;
  Label done;
  code().jump_if(Op::JMPIF, value, is_on);
  unless(node.left, no);
  set_state(Op::LOADT);
  if (Node(&node).has(PM_RANGE_FLAGS_EXCLUDE_END)) code().jump(yes);
  code().bind(is_on);
  unless(node.right, yes);
  set_state(Op::LOADF);
  code().bind(yes);
  code().emit(Op::LOADT, value);
  code().jump(done);
  code().bind(no);
  code().emit(Op::LOADF, value);
  code().bind(done);
}

void Generator::case_when(const pm_case_node_t& node, Use use) {
  const Reg value = top();
  const auto subject =
      node.predicate != nullptr ? std::optional(push(node.predicate)) : std::nullopt;
  const Reg tests_top = top();
  Label done;
  for (const Node clause : nodes(node.conditions)) {
    const auto& when = clause.as<pm_when_node_t>();
    Label matched;
    Label next;
    const Nodes tests = nodes(when.conditions);
    for (const Node test : tests.first(tests.size() - 1)) when_test(test, subject, true, matched);
    when_test(tests.back(), subject, false, next);
    code().bind(matched);
    pop_to(value);  // a body has no more need of the subject
    compile(when.statements, use);
    pop_to(tests_top);
    if (use != Use::returned) code().jump(done);
    code().bind(next);
  }
  pop_to(value);
  compile(node.else_clause, use);
  code().bind(done);
}

void Generator::when_test(Node test, std::optional<Reg> subject, bool when, Label& target) {
  if (!subject && !test.is(PM_SPLAT_NODE)) return branch(test, when, target);
  const Visit visit(*this, test);
  const Reg matches = push(test);
  if (subject) push_copy(*subject);
  if (test.is(PM_SPLAT_NODE)) {
    send(matches, subject ? "__case_eqq" : "any?");
  } else if (test.is(PM_SYMBOL_NODE) || test.is(PM_INTEGER_NODE)) {
    code().emit(Op::EQ, matches);
  } else {
    send(matches, "===");
  }
  code().jump_if(when ? Op::JMPIF : Op::JMPNOT, matches, target);
}

// The test comes last, so that a round takes one jump.
void Generator::loop(Node node, Node condition, bool repeats_when, Node body, Use use) {
  const Destination here{{}, scope_->ensures};
  Loop loop{here, here, here, use != Use::discarded ? std::optional(claim()) : std::nullopt};
  Loop* const outer = std::exchange(scope_->loop, &loop);
  // A loop is entered only at its top, which the JIT relies on.
  const bool tests_first = !node.has(PM_LOOP_FLAGS_BEGIN_MODIFIER);
  Label done;
  if (tests_first) {
    code().bind(loop.test.label);
    branch(condition, !repeats_when, done);
  }
  code().bind(loop.body.label);
  compile(body, Use::discarded);
  if (tests_first) {
    code().jump(loop.test.label);
  } else {
    code().bind(loop.test.label);
    branch(condition, repeats_when, loop.body.label);
  }
  code().bind(done);
  if (loop.value) code().emit(Op::LOADNIL, *loop.value);
  code().bind(loop.exit.label);
  scope_->loop = outer;
  if (loop.value) deliver(*loop.value, use);
}

// Calls `each` with a block that assigns its arguments to the variables of the scope around.
void Generator::for_loop(const pm_for_node_t& node) {
  const Reg collection = push(node.collection);
  const Node index = node.index;
  const int body = unit(Scope::Kind::for_body, &node, [&] {
    Signature& signature = scope_->signature;
    signature.required = 1;
    if (index.is(PM_MULTI_TARGET_NODE)) {
      const auto& list = index.as<pm_multi_target_node_t>();
      signature.required = static_cast<int>(list.lefts.size);
      signature.rest = Node(list.rest).is(PM_SPLAT_NODE);
      signature.post = static_cast<int>(list.rights.size);
      signature.spreads = true;
    }
    while (top() <= signature.block_register()) scope_->add_local("");
    receive_parameters(&node);
    const Reg temporaries = top();
    const Place target = place(index);
    if (target.kind != Place::Kind::list) write(target, 1);
    Reg argument = 1;
    for (const Place& part : target.parts) write(part, argument++);
    pop_to(temporaries);
    code().bind(scope_->body.label);
    compile(node.statements, Use::returned);
  });
  push_op(Op::BLOCK, body);
  emit_call(collection, "each", {.has_block = true}, false);
}

Reg Generator::jump_value(const pm_arguments_node_t* arguments) {
  const Nodes values = nodes(arguments);
  if (values.size() > 1) return push_array(values);
  return operand(values.empty() ? Node() : values[0]);
}

void Generator::go_to(Destination& destination) {
  code().jump(destination.label, destination.ensures == scope_->ensures ? Op::JMP : Op::JMPUW);
}

void Generator::leave(Node node) {
  Loop* const loop = scope_->loop;
  const bool in_block = scope_->kind == Scope::Kind::block || scope_->kind == Scope::Kind::for_body;
  const auto fail = [&](const char* message) { code().emit(Op::ERR, code().literal(message)); };
  switch (node->type) {
    case PM_RETURN_NODE:
      return code().emit(scope_->sees_outer() ? Op::RETURN_BLK : Op::RETURN,
                         jump_value(node.as<pm_return_node_t>().arguments));
    case PM_BREAK_NODE: {
      const pm_arguments_node_t* arguments = node.as<pm_break_node_t>().arguments;
      if (loop == nullptr)
        return in_block ? code().emit(Op::BREAK, jump_value(arguments)) : fail("unexpected break");
      if (loop->value) code().move(*loop->value, jump_value(arguments));
      if (!loop->value && arguments != nullptr) jump_value(arguments);
      return go_to(loop->exit);
    }
    case PM_NEXT_NODE: {
      const pm_arguments_node_t* arguments = node.as<pm_next_node_t>().arguments;
      if (loop == nullptr)
        return in_block ? code().emit(Op::RETURN, jump_value(arguments)) : fail("unexpected next");
      if (arguments != nullptr) jump_value(arguments);
      return go_to(loop->test);
    }
    case PM_REDO_NODE:
      if (loop == nullptr && !in_block) return fail("unexpected redo");
      return go_to(loop != nullptr ? loop->body : scope_->body);
    default:
      if (scope_->retry == nullptr) throw Refusal(node, "Invalid retry without rescue");
      return go_to(*scope_->retry);
  }
}

}  // namespace gmr::compiler
