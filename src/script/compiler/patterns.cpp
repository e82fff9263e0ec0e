// Pattern matching: `case`/`in`, `value => pattern` and `value in pattern`.
#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// The variable of `*name`, if it has one.
Node splat_target(Node splat) {
  return splat.is(PM_SPLAT_NODE) ? splat.as<pm_splat_node_t>().expression : Node();
}

}  // namespace

void Generator::case_in(const pm_case_match_node_t& node, Use use) {
  const Reg subject = push(node.predicate);
  const Nodes clauses = nodes(node.conditions);
  Label done;
  for (const Node clause : clauses) {
    // Only the error of a lone pattern says why it did not match.
    Mismatch mismatch =
        clauses.size() == 1 && node.else_clause == nullptr ? explained_mismatch() : Mismatch();
    match(clause.as<pm_in_node_t>().pattern, subject, mismatch);
    const Reg tests_top = top();
    pop_to(subject);  // a body has no more need of the subject
    compile(clause.as<pm_in_node_t>().statements, use);
    pop_to(tests_top);
    if (use != Use::returned) code().jump(done);
    code().bind(mismatch.label);
    if (clause.get() == clauses.back() && node.else_clause == nullptr)
      raise_mismatch(subject, mismatch);
  }
  pop_to(subject);
  compile(node.else_clause, use);
  code().bind(done);
}

void Generator::match_predicate(const pm_match_predicate_node_t& node) {
  const Reg subject = push(node.value);
  Mismatch mismatch;
  Label done;
  match(node.pattern, subject, mismatch);
  code().emit(Op::LOADT, subject);
  code().jump(done);
  code().bind(mismatch.label);
  code().emit(Op::LOADF, subject);
  code().bind(done);
}

void Generator::match_required(const pm_match_required_node_t& node) {
  const Reg subject = push(node.value);
  Mismatch mismatch = explained_mismatch();
  Label done;
  match(node.pattern, subject, mismatch);
  code().jump(done);
  code().bind(mismatch.label);
  raise_mismatch(subject, mismatch);
  code().bind(done);
  code().emit(Op::LOADNIL, subject);
}

Generator::Mismatch Generator::explained_mismatch() {
  const Reg reason = claim();
  claim();
  claim();
  return {{}, reason};
}

void Generator::raise_mismatch(Reg subject, const Mismatch& mismatch) {
  const Reg error = push_helpers();
  push_copy(subject);
  for (int i = 0; mismatch.reason && i < 3; ++i) push_copy(*mismatch.reason + i);
  send(error, "pattern_error");
  code().emit(Op::RAISEIF, error);
}

// Goes on only if `holds` is true. language/patterns.rb words each reason.
void Generator::require(Reg holds, Mismatch& mismatch, std::string_view reason, Reg subject,
                        const std::function<void()>& push_detail) {
  if (!mismatch.reason) return code().jump_if(Op::JMPNOT, holds, mismatch.label);
  Label passed;
  code().jump_if(Op::JMPIF, holds, passed);
  code().emit(Op::LOADSYM, *mismatch.reason, code().symbol(reason));
  code().move(*mismatch.reason + 1, subject);
  const Reg detail = top();
  push_detail ? push_detail() : void(push_op(Op::LOADNIL));
  code().move(*mismatch.reason + 2, detail);
  pop_to(detail);
  code().jump(mismatch.label);
  code().bind(passed);
}

void Generator::match(Node pattern, Reg subject, Mismatch& mismatch) {
  const Visit visit(*this, pattern);
  switch (pattern->type) {
    case PM_LOCAL_VARIABLE_TARGET_NODE: return write(place(pattern), subject);
    case PM_IMPLICIT_NODE: return match(pattern.as<pm_implicit_node_t>().value, subject, mismatch);
    case PM_PARENTHESES_NODE:
      return match(pattern.as<pm_parentheses_node_t>().body, subject, mismatch);
    case PM_ARRAY_PATTERN_NODE:
      return match_array(pattern.as<pm_array_pattern_node_t>(), subject, mismatch);
    case PM_FIND_PATTERN_NODE:
      return match_find(pattern.as<pm_find_pattern_node_t>(), subject, mismatch);
    case PM_HASH_PATTERN_NODE:
      return match_hash(pattern.as<pm_hash_pattern_node_t>(), subject, mismatch);
    case PM_PINNED_VARIABLE_NODE:
      return match_value(pattern.as<pm_pinned_variable_node_t>().variable, subject, mismatch);
    case PM_PINNED_EXPRESSION_NODE:
      return match_value(pattern.as<pm_pinned_expression_node_t>().expression, subject, mismatch);
    case PM_CAPTURE_PATTERN_NODE:
      match(pattern.as<pm_capture_pattern_node_t>().value, subject, mismatch);
      return write(place(pattern.as<pm_capture_pattern_node_t>().target), subject);
    case PM_ALTERNATION_PATTERN_NODE: {
      Mismatch first;
      Label matched;
      match(pattern.as<pm_alternation_pattern_node_t>().left, subject, first);
      code().jump(matched);
      code().bind(first.label);
      match(pattern.as<pm_alternation_pattern_node_t>().right, subject, mismatch);
      return code().bind(matched);
    }
    case PM_IF_NODE: {
      const auto& guard = pattern.as<pm_if_node_t>();
      return match_guarded(guard.statements->body.nodes[0], guard.predicate, true, subject,
                           mismatch);
    }
    case PM_UNLESS_NODE: {
      const auto& guard = pattern.as<pm_unless_node_t>();
      return match_guarded(guard.statements->body.nodes[0], guard.predicate, false, subject,
                           mismatch);
    }
    default: return match_value(pattern, subject, mismatch);
  }
}

void Generator::match_value(Node pattern, Reg subject, Mismatch& mismatch) {
  const Reg expected = push(pattern);
  const Reg matches = mismatch.reason ? push_copy(expected) : expected;
  push_copy(subject);
  emit_call(matches, pattern.is(PM_SYMBOL_NODE) || pattern.is(PM_INTEGER_NODE) ? "==" : "===", {1},
            false);
  require(matches, mismatch, "value", subject, [&] { push_copy(expected); });
  pop_to(expected);
}

void Generator::match_guarded(Node pattern, Node guard, bool wanted, Reg subject,
                              Mismatch& mismatch) {
  match(pattern, subject, mismatch);
  Label passed;
  branch(guard, wanted, passed);
  require(push_op(Op::LOADF), mismatch, "guard", subject);
  code().bind(passed);
}

// Pushes what `deconstruct` or `deconstruct_keys` gives, which must be of the class `type`.
Reg Generator::push_parts(Reg subject, std::string_view method, std::string_view type,
                          Mismatch& mismatch, const std::function<void()>& push_keys) {
  const Reg parts = push_copy(subject);
  code().emit(Op::LOADSYM, claim(), code().symbol(method));
  send(parts, "respond_to?");
  require(parts, mismatch, method, subject);
  code().move(parts, subject);
  if (push_keys) push_keys();
  send(parts, method);

  Label is_right;
  const Reg check = push_constant(type);
  push_copy(parts);
  send(check, "===");
  code().jump_if(Op::JMPIF, check, is_right);
  raise("TypeError", std::string(method) + " must return " + std::string(type));
  code().bind(is_right);
  pop_to(check);
  return parts;
}

// Pushes the subject's Array and then its size, once both are known to be right.
Reg Generator::push_deconstructed(Node constant, Reg subject, int least, bool has_rest,
                                  Mismatch& mismatch) {
  if (constant) match_value(constant, subject, mismatch);
  const Reg array = push_parts(subject, "deconstruct", "Array", mismatch, nullptr);
  const Reg size = push_copy(array);
  send(size, "size");
  const Reg fits = push_copy(size);
  push_integer(least);
  code().emit(has_rest ? Op::GE : Op::EQ, fits);
  require(fits, mismatch, has_rest ? "too_short" : "length", array, [&] { push_integer(least); });
  pop_to(fits);
  return array;
}

void Generator::match_array(const pm_array_pattern_node_t& pattern, Reg subject,
                            Mismatch& mismatch) {
  const int before = static_cast<int>(pattern.requireds.size);
  const int after = static_cast<int>(pattern.posts.size);
  const Reg array = push_deconstructed(pattern.constant, subject, before + after,
                                       pattern.rest != nullptr, mismatch);
  const auto match_items = [&](Nodes items, int index) {
    for (const Node item : items) {
      const Reg value = push_copy(array);
      push_integer(index++);
      emit_call(value, "[]", {1}, false);
      match(item, value, mismatch);
      pop_to(value);
    }
  };
  match_items(nodes(pattern.requireds), 0);
  if (const Node target = splat_target(pattern.rest)) {
    const Reg rest = push_copy(array);
    push_integer(before);
    push_copy(array + 1);
    push_integer(before + after);
    emit_call(rest + 2, "-", {1}, false);
    send(rest, "[]");
    match(target, rest, mismatch);
  }
  match_items(nodes(pattern.posts), -after);
}

// [*before, a, b, *after] tries each position in turn.
void Generator::match_find(const pm_find_pattern_node_t& pattern, Reg subject, Mismatch& mismatch) {
  const int count = static_cast<int>(pattern.requireds.size);
  const Reg array = push_deconstructed(pattern.constant, subject, count, true, mismatch);
  const Reg position = push_integer(-1);
  const auto push_offset = [&](int offset) {
    const Reg sum = push_copy(position);
    push_integer(offset);
    emit_call(sum, "+", {1}, false);
    return sum;
  };

  Mismatch try_next;
  code().bind(try_next.label);
  code().emit(Op::ADDI, position, 1);
  const Reg fits = push_offset(count);
  push_copy(array + 1);
  emit_call(fits, "<=", {1}, false);
  require(fits, mismatch, "find", array);
  pop_to(fits);
  int offset = 0;
  for (const Node item : nodes(pattern.requireds)) {
    const Reg value = push_copy(array);
    push_offset(offset++);
    emit_call(value, "[]", {1}, false);
    match(item, value, try_next);
    pop_to(value);
  }

  const auto bind_part = [&](Node splat, std::string_view method, int skipped) {
    const Node target = splat_target(splat);
    if (!target) return;
    const Reg part = push_copy(array);
    push_offset(skipped);
    send(part, method);
    match(target, part, mismatch);
  };
  bind_part(pattern.left, "take", 0);
  bind_part(pattern.right, "drop", count);
}

void Generator::match_hash(const pm_hash_pattern_node_t& pattern, Reg subject, Mismatch& mismatch) {
  if (pattern.constant != nullptr) match_value(pattern.constant, subject, mismatch);
  const Node rest = pattern.rest;
  const Node rest_target =
      rest.is(PM_ASSOC_SPLAT_NODE) ? rest.as<pm_assoc_splat_node_t>().value : Node();
  std::vector<pm_node_t*> keys;
  for (const Node pair : nodes(pattern.elements)) keys.push_back(pair.as<pm_assoc_node_t>().key);
  const bool is_exact = rest.is(PM_NO_KEYWORDS_PARAMETER_NODE) || (!rest && keys.empty());

  // The subject is told which keys are wanted, or nil if all are.
  const Reg hash = push_parts(subject, "deconstruct_keys", "Hash", mismatch, [&] {
    rest_target || keys.empty() ? push_op(Op::LOADNIL) : push_array(keys);
  });

  for (const Node pair : nodes(pattern.elements)) {
    const Node key = pair.as<pm_assoc_node_t>().key;
    const Reg value = push_copy(hash);
    push(key);
    send(value, "key?");
    require(value, mismatch, "key", hash, [&] { push(key); });
    code().move(value, hash);
    push(key);
    emit_call(value, "[]", {1}, false);
    match(pair.as<pm_assoc_node_t>().value, value, mismatch);
    pop_to(value);
  }
  if (!rest_target && !is_exact) return;

  const Reg others = push_copy(hash);
  push_array(keys);
  emit_call(others, "except", {Arguments::packed}, false);
  if (rest_target) return match(rest_target, others, mismatch);
  const Reg is_empty = push_copy(others);
  send(is_empty, "empty?");
  require(is_empty, mismatch, keys.empty() ? "not_empty" : "rest", others);
}

}  // namespace gmr::compiler
