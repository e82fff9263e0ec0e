// The passes, and the walk over the instructions of one frame.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/presym.h>
#include <mruby/string.h>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

// Past this many instructions the rest of a method is left to another unit, which bounds the time
// that one compilation takes.
constexpr int longest_unit = 700;

}  // namespace

FrameHints first_hints(const Site& site) {
  // Unless the frame has only just begun, it may have made blocks already.
  const Code& code = *site.code;
  const int first = code.instructions[0].op == OP_ENTER
                        ? 1 + static_cast<int>(MRB_ASPEC_OPT(code.parameters()))
                        : -1;
  const bool is_fresh = site.index <= first && code.instructions[site.index].loop_end < 0;
  const bool escapes = code.exposed || (!is_fresh && code.irep.rlen > 0);
  return {.captured = escapes, .escapes = escapes};
}

Translator::Translator(Runtime& runtime, Site& site, FrameHints& hints)
    : runtime_(runtime),
      mrb_(runtime.mrb),
      site_(site),
      unit_{.runtime = &runtime, .site = &site, .scope = Scope(*runtime.mrb->c)},
      frame_(out_.program().parameter),
      registers_(out_.variable(false)),
      abandon_(out_.label()) {
  frames_.push_back({.code = site.code, .hints = &hints, .index = site.index});
  unit_.frame = frame_;
  unit_.registers = site.code->irep.nregs + 1;
  for (int slot = 0; slot < unit_.registers; ++slot) state_.slots.push_back(unknown());
}

bool Translator::translate() {
  out_.move(registers_, out_.load(pointer_width, frame_, offsetof(mrb_callinfo, stack)));
  walk(site_.index);
  out_.begin_chunk();
  out_.place(abandon_);
  out_.add({.op = Op::leave, .a = out_.constant(Runtime::resume)});
  return settled_;
}

void Translator::walk(int first) {
  Frame& frame = top();
  for (int index = first; reachable_ || !frame.edges.empty(); ++index) {
    if (!reachable_) index = frame.edges.begin()->first;
    if (!frame.edges.empty() && frame.edges.begin()->first == index) {
      if (reachable_) go(depth(), index);
      if (frame.edges.begin()->first != index) continue;
      frame.index = index;
      join(frame.edges.extract(frame.edges.begin()).mapped());
    }
    frame.index = index;
    snapshot_ = -1;
    if (!state_.objects.empty()) drop_unused_virtuals();
    Bytecode& at = frame.instruction();
    if (!at.feedback.seen) {
      leave(Reason::unseen);
    } else if (++size_ > longest_unit && depth() == 0) {
      leave(Reason::transfer);
    } else {
      if (at.loop_end >= 0) open_loop();
      translate(at);
    }
  }
}

bool Translator::load_literal(const Bytecode& at) {
  const auto whole = [&](std::int64_t number) { return give(integer(out_.constant(number))); };
  const mrb_irep& irep = top().code->irep;
  if (at.op >= OP_LOADI__1 && at.op <= OP_LOADI_7) return whole(at.op - OP_LOADI_0);
  switch (at.op) {
    case OP_LOADI: return whole(at.b);
    case OP_LOADINEG: return whole(-at.b);
    case OP_LOADI16: return whole(static_cast<std::int16_t>(at.b));
    case OP_LOADI32:
      return whole(static_cast<std::int32_t>(static_cast<std::uint32_t>(at.b) << 16 | at.c));
    case OP_LOADSYM: return give(literal(mrb_symbol_value(irep.syms[at.b])));
    case OP_EXCEPT:  // compiled code is never entered with an error on its way
    case OP_LOADNIL: return give(nil());
    case OP_LOADT:
    case OP_LOADF: return give(boolean(at.op == OP_LOADT));
    case OP_STRING: {
      const Operand string =
          out_.call<helpers::make_string>(runtime_address(), out_.pointer(irep.pool + at.b));
      return give(typed(MRB_TT_STRING, string, mrb_->string_class));
    }
    case OP_LOADL: {
      const mrb_pool_value& number = irep.pool[at.b];
      if (number.tt == IREP_TT_FLOAT) return give(real(out_.float_constant(number.u.f)));
      return number.tt != IREP_TT_BIGINT &&
             whole(number.tt == IREP_TT_INT32 ? number.u.i32 : number.u.i64);
    }
    default: return false;
  }
}

void Translator::jump_if(const Bytecode& at) {
  const Value value = get(at.a);
  const Test holds = at.op == OP_JMPNIL ? nil_test(value) : truth_of(value);
  const Test jumps = at.op == OP_JMPNOT ? !holds : holds;
  if (const auto known = out_.decide(jumps)) {
    if (*known) go(depth(), at.target);
    return;
  }
  const auto learn_that = [&](bool has_jumped) {
    const bool held = has_jumped == (at.op != OP_JMPNOT);
    Value known = value;
    if (at.op == OP_JMPNIL ? held : !held) {
      known.tag = out_.constant(MRB_TT_FALSE);
      if (at.op == OP_JMPNIL) known.bits = known.tag;
    } else if (at.op != OP_JMPNIL && out_.origin_of(value.tag)) {
      known.tag = out_.constant(MRB_TT_TRUE);
    }
    if (known.tag != value.tag || known.bits != value.bits) learn(known);
  };
  const auto jump = [&] {
    learn_that(true);
    go(depth(), at.target);
  };
  const std::vector<Bytecode>& code = top().code->instructions;
  if (!code[top().index + 1].feedback.seen && code[at.target].feedback.seen) {
    check(jumps, {Reason::unseen});
    return jump();
  }
  code[at.target].feedback.seen ? fork(jumps, jump) : check(!jumps, {Reason::unseen});
  learn_that(false);
}

// An operator's instruction does the work for numbers and the core collections, whatever their
// methods have become, and calls the method for the rest.
void Translator::operate(Bytecode& at, mrb_sym name, Builtin builtin) {
  const bool is_immediate = at.op == OP_ADDI || at.op == OP_SUBI;
  Call call{.name = name,
            .receiver = get(at.a),
            .block = nil(),
            .feedback = &at.feedback,
            .tags = at.feedback.arguments};
  call.arguments.push_back(is_immediate ? integer(out_.constant(at.b)) : get(at.a + 1));
  if (at.op == OP_SETIDX) call.arguments.push_back(get(at.a + 2));

  const auto on_operands = [&](const Value& left, const Value& right) {
    RClass* klass = class_of(left);
    if (at.op == OP_GETIDX && klass == mrb_->array_class && is(right, MRB_TT_INTEGER)) {
      return give(read_item(left, right.bits, at.feedback.missed));
    }
    if (at.op == OP_SETIDX && klass == mrb_->array_class && is(right, MRB_TT_INTEGER)) {
      return write_item(left, right.bits, call.arguments[1]) && give(call.arguments[1]);
    }
    if (at.op == OP_GETIDX) return klass == mrb_->hash_class && read_key(left, right);
    if (at.op == OP_SETIDX || !tag_of(right)) return false;
    if (is_number(right)) {
      const std::optional<Value> result = arithmetic(builtin, left, right);
      return result && give(*result);
    }
    Call own = call;
    own.receiver = left;
    own.arguments[0] = right;
    call_on_known_class(own);
    return true;
  };
  const auto on_receiver = [&](Value left) {
    RClass* klass = class_of(left);
    if (at.op == OP_EQ && is(left, MRB_TT_SYMBOL)) {
      if (const auto same = identity_test(left, call.arguments[0])) give(boolean(*same));
      return;
    }
    const bool is_collection =
        klass == mrb_->array_class || (klass == mrb_->hash_class && at.op == OP_GETIDX);
    if (at.op == OP_GETIDX || at.op == OP_SETIDX ? is_collection : is_number(left)) {
      return with_tag(call.arguments[0], call.tags[0], [&](Value right) {
        if (!on_operands(left, right)) step();
      });
    }
    const bool is_own_work =
        is_immediate || (klass == mrb_->string_class && (at.op == OP_ADD || at.op == OP_GETIDX)) ||
        (at.op == OP_EQ && tag_of(left) <= MRB_TT_CPTR &&
         builtin_for(klass, name) != Builtin::identical);
    Call own = call;
    own.receiver = left;
    is_own_work ? step() : call_on_known_class(own);
  };
  with_class(call.receiver, at.feedback, on_receiver, [&](Value) { step(); });
}

// The loop of Array#each, with the block in register 1 and the index in 2.
void Translator::each_item(Bytecode& at) {
  const Otherwise never{Reason::unsupported};
  const Value array = make_real(expect(get(0), {MRB_TT_ARRAY}, never));
  const Value block = expect(get(1), {MRB_TT_PROC}, never);
  const Operand index = expect(get(2), {MRB_TT_INTEGER}, never).bits;
  fork(!Test{Condition::less, index, length_of(array)}, [&] { go(depth(), top().index + 1); });
  snapshot();
  const Value item = load_value(item_address(array, index), 0);
  set(2, integer(out_.binary(Op::add, index, out_.constant(1))));
  set(3, block);
  set(4, item);
  Call call{.name = MRB_SYM(call),
            .receiver = block,
            .arguments = {item},
            .block = nil(),
            .feedback = &at.feedback};
  call_proc(call);
  if (reachable_) proceed(depth());
}

// Leaves the instruction to the interpreter, without leaving the unit.
void Translator::step() {
  const Bytecode& at = top().instruction();
  const Slots live = live_slots();
  let_operands_escape(at, live);
  prepare_call(live);
  const Operand frame = frame_address(depth());
  if (at.op >= OP_SSEND && at.op <= OP_SENDB && at.c <= packed) {
    const bool is_to_self = at.op == OP_SSEND || at.op == OP_SSENDB;
    const CallSite& call =
        unit_.calls.emplace_back(CallSite{.name = top().code->irep.syms[at.b],
                                          .receiver = at.a,
                                          .count = at.c,
                                          .start_pc = at.start,
                                          .return_pc = at.end,
                                          .may_be_private = is_to_self,
                                          .is_to_self = is_to_self,
                                          .has_block = at.op == OP_SSENDB || at.op == OP_SENDB});
    after_call(out_.call<Runtime::send>(runtime_address(), frame, out_.pointer(&call)), depth());
  } else {
    after_call(out_.call<Runtime::step>(runtime_address(), frame, out_.pointer(at.start)), depth());
  }
  const Registers written = top().code->written_by(at);
  for (int reg = 0; reg < top().code->irep.nregs; ++reg) {
    if (written[reg]) state_.slots[top().head.base + reg] = unknown();
  }
}

void Translator::translate(Bytecode& at) {
  const auto name = [&] { return top().code->irep.syms[at.b]; };
  const auto give_constant = [&](std::optional<mrb_value> value) {
    value ? set(at.a, literal(*value)) : step();
  };
  switch (at.op) {
    case OP_NOP: return;
    case OP_MOVE: return set(at.a, get(at.b));
    case OP_LOADSELF: return set(at.a, get(0));
    case OP_GETIV: return read_variable(get(0), name(), at.feedback);
    case OP_SETIV:
      return at.feedback.missed ? step() : write_variable(get(0), name(), get(at.a), at.feedback);
    case OP_GETGV:
      out_.call<helpers::get_global>(runtime_address(), out_.constant(name()));
      return set(at.a, load_scratch(0));
    case OP_SETGV:
      store_scratch(0, make_real(get(at.a)));
      out_.call<helpers::set_global>(runtime_address(), out_.constant(name()));
      return;
    case OP_GETCONST: return give_constant(lexical_constant(name()));
    case OP_GETMCNST: return give_constant(scoped_constant(get(at.a), name()));
    case OP_OCLASS: return give_constant(mrb_obj_value(mrb_->object_class));
    case OP_GETUPVAR: return read_outer(at.a, at.b, at.c);
    case OP_SETUPVAR: return write_outer(at.b, at.c, get(at.a));
    case OP_BLKPUSH: {
      if ((at.b & 0x7FF) != 0) return step();
      const Value block = get(1 + (at.b >> 11));
      check(!nil_test(block), {Reason::unsupported});
      return set(at.a, block);
    }
    case OP_JMP: return go(depth(), at.target);
    case OP_JMPUW: return at.under_ensure ? leave(Reason::unsupported) : go(depth(), at.target);
    case OP_JMPIF:
    case OP_JMPNOT:
    case OP_JMPNIL: return jump_if(at);
    case OP_RAISEIF: return check(nil_test(get(at.a)), {Reason::unsupported});
    case OP_RETURN:
    case OP_RETURN_BLK:
    case OP_BREAK: return unwind(at);
    case OP_ENTER:
    case OP_ERR:
    case OP_STOP: return leave(Reason::unsupported);
    case OP_SEND:
    case OP_SENDB:
    case OP_SSEND:
    case OP_SSENDB:
    case OP_SUPER: return send(at);
    case OP_EACH: return each_item(at);
    case OP_BLOCK:
    case OP_LAMBDA: return make_closure(at);
    case OP_NOT: return mrb_->truth_redefined ? step() : set(at.a, boolean(!truth_of(get(at.a))));
    case OP_NIL_P: return mrb_->truth_redefined ? step() : set(at.a, boolean(nil_test(get(at.a))));
    case OP_ADD:
    case OP_ADDI: return operate(at, MRB_OPSYM(add), Builtin::add);
    case OP_SUB:
    case OP_SUBI: return operate(at, MRB_OPSYM(sub), Builtin::subtract);
    case OP_MUL: return operate(at, MRB_OPSYM(mul), Builtin::multiply);
    case OP_DIV: return operate(at, MRB_OPSYM(div), Builtin::divide);
    case OP_EQ: return operate(at, MRB_OPSYM(eq), Builtin::equal);
    case OP_LT: return operate(at, MRB_OPSYM(lt), Builtin::less);
    case OP_LE: return operate(at, MRB_OPSYM(le), Builtin::less_equal);
    case OP_GT: return operate(at, MRB_OPSYM(gt), Builtin::greater);
    case OP_GE: return operate(at, MRB_OPSYM(ge), Builtin::greater_equal);
    case OP_GETIDX: return operate(at, MRB_OPSYM(aref), Builtin::none);
    case OP_SETIDX: return operate(at, MRB_OPSYM(aset), Builtin::none);
    default:
      if (!load_literal(at) && !make_collection(at) && !take_apart(at) && !take_keyword(at)) step();
  }
}

}  // namespace gmr::jit
