// `rescue` and `ensure`. Entering them costs nothing: the VM looks in the unit's table of handlers
// when something is raised, or jumps out.
#include <utility>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {

void Generator::begin(const pm_begin_node_t& node, Use use) {
  const auto unprotected = [&](Use inner) {
    if (node.rescue_clause == nullptr) {
      compile(node.statements, node.else_clause != nullptr ? Use::discarded : inner);
      if (node.else_clause != nullptr) compile(node.else_clause, inner);
      return;
    }
    rescue(node.statements, node.else_clause, inner, [&](Reg error, Label& done) {
      for (const auto* clause = node.rescue_clause; clause != nullptr;
           clause = clause->subsequent) {
        rescue_clause(*clause, error, inner, done);
      }
    });
  };
  if (node.ensure_clause == nullptr) return unprotected(use);

  // The VM takes a jump to a handler's first instruction to stay inside it. `redo` must not.
  code().emit(Op::NOP);
  const Reg value = top();
  const std::size_t protection = code().begin_handler(Handler::Kind::ensure);
  ++scope_->ensures;
  unprotected(use == Use::discarded ? use : Use::kept);
  --scope_->ensures;
  code().end_handler(protection);
  code().unit.handlers[protection].target = code().offset();

  // What is pending is an exception, a jump that is under way, or nil if the body ran to its end.
  pop_to(value);
  claim();
  const Reg pending = push_op(Op::EXCEPT);
  const std::size_t handling = code().begin_handler(Handler::Kind::handling, pending);
  compile(node.ensure_clause->statements, Use::discarded);
  code().end_handler(handling);
  code().emit(Op::RAISEIF, pending);
  deliver(value, use);
}

// A clause that matches leaves its value in the register below the error's, and jumps to the label.
void Generator::rescue(Node body, Node otherwise, Use use,
                       const std::function<void(Reg, Label&)>& clauses) {
  const Reg value = top();
  const Use body_use = use == Use::discarded ? use : Use::kept;
  Destination start{{}, scope_->ensures};
  Label done;
  code().bind(start.label);
  const std::size_t protection = code().begin_handler(Handler::Kind::rescue);
  compile(body, otherwise ? Use::discarded : body_use);
  code().end_handler(protection);
  if (otherwise) compile(otherwise, body_use);
  code().jump(done);

  code().unit.handlers[protection].target = code().offset();
  claim();
  const Reg error = push_op(Op::EXCEPT);
  const std::size_t handling = code().begin_handler(Handler::Kind::handling, error);
  Destination* const outer = std::exchange(scope_->retry, &start);
  clauses(error, done);
  scope_->retry = outer;
  code().end_handler(handling);
  code().emit(Op::RAISEIF, error);
  code().bind(done);
  deliver(value, use);
}

void Generator::rescue_clause(const pm_rescue_node_t& clause, Reg error, Use use, Label& done) {
  const Visit visit(*this, &clause);
  const Nodes classes = nodes(clause.exceptions);
  Label matched;
  Label next;
  for (std::size_t i = 0; i + 1 < classes.size(); ++i)
    rescue_test(classes[i], error, Op::JMPIF, matched);
  rescue_test(classes.empty() ? Node() : classes.back(), error, Op::JMPNOT, next);
  code().bind(matched);
  write(place(clause.reference), error);
  pop_to(error + 1);
  use == Use::discarded ? compile(clause.statements, use)
                        : compile_into(error - 1, clause.statements);
  code().jump(done);
  code().bind(next);
}

void Generator::rescue_modifier(const pm_rescue_modifier_node_t& node, Use use) {
  rescue(node.expression, {}, use, [&](Reg error, Label& done) {
    Label other;
    rescue_test({}, error, Op::JMPNOT, other);
    compile_into(error - 1, node.rescue_expression);
    code().jump(done);
    code().bind(other);
  });
}

// With no class, it tests for a StandardError.
void Generator::rescue_test(Node error_class, Reg error, Op jump, Label& target) {
  const Reg matches = top();
  if (error_class.is(PM_SPLAT_NODE)) {
    push_helpers();
    push(error_class);
    push_copy(error);
    send(matches, "rescues?");
  } else {
    code().emit(Op::RESCUE, error,
                error_class ? push(error_class) : push_constant("StandardError"));
  }
  code().jump_if(jump, matches, target);
  pop_to(matches);
}

}  // namespace gmr::compiler
