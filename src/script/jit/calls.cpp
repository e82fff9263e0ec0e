// Calls: finding the method, and then inlining it, doing a built-in's work, or really calling it.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/hash.h>
#include <mruby/presym.h>
#include <mruby/variable.h>

#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

// In instructions that have been seen to run.
constexpr int longest_inlined_method = 160;
constexpr int longest_inlined_block = 300;
constexpr int short_recursion = 40;
constexpr int most_with_inlining = 600;
constexpr int deepest_inlining = 14;
constexpr int frames_for_a_block = 5;  // as in `any?`, which goes through `each`

}  // namespace

void Translator::send(Bytecode& at) {
  const bool is_super = at.op == OP_SUPER;
  const bool to_self = is_super || at.op == OP_SSEND || at.op == OP_SSENDB;
  Call call{.name = is_super ? 0 : top().code->irep.syms[at.b],
            .receiver = get(to_self ? 0 : at.a),
            .block = nil(),
            .ignores_visibility = to_self,
            .feedback = &at.feedback,
            .tags = at.feedback.arguments};
  if (!gather_arguments(call, is_super ? at.b : at.c, at.op != OP_SEND && at.op != OP_SSEND))
    return step();
  is_super ? call_super(call) : dispatch(std::move(call));
}

bool Translator::gather_arguments(Call& call, int counts, bool has_block) {
  int reg = result_register() + 1;
  if ((counts & packed) == packed) {
    const VirtualObject* list = virtual_of(get(reg++));
    if (list == nullptr || list->fields.size() + 2 >= packed) return false;
    call.arguments = list->fields;
  } else {
    for (int i = 0; i < (counts & packed); ++i) call.arguments.push_back(get(reg++));
  }

  std::vector<Value> pairs;
  if (counts >> 4 == packed) {
    const VirtualObject* hash = virtual_of(get(reg++));
    if (hash == nullptr || hash->kind.tag != MRB_TT_HASH) return false;
    pairs = hash->fields;
  } else {
    for (int i = 0; i < 2 * (counts >> 4); ++i) pairs.push_back(get(reg++));
  }
  if (!pairs.empty()) {
    snapshot();
    call.keywords = make_hash(std::move(pairs));
    if (!call.keywords) return false;
  }

  const std::optional<Value> block = has_block ? block_argument(get(reg)) : nil();
  if (block) call.block = *block;
  return block.has_value();
}

// Nil or a Proc, if it is known which.
std::optional<Value> Translator::block_argument(Value block) {
  if (!tag_of(block) || (is(block, MRB_TT_FALSE) && !is_nil(block))) {
    const Tags seen = feedback().block;
    if (seen == Tags{1} << MRB_TT_PROC && !tag_of(block)) return expect(block, {MRB_TT_PROC}, {});
    if (seen == Tags{1} << MRB_TT_FALSE) return expect(block, {MRB_TT_FALSE, mrb_->nil_class}, {});
  }
  if (is(block, MRB_TT_PROC) || is_nil(block)) return block;
  const auto name = constant_of(block);
  if (!name || !mrb_symbol_p(*name) ||
      builtin_for(mrb_->symbol_class, MRB_SYM(to_proc)) != Builtin::symbol_to_proc)
    return std::nullopt;
  const mrb_value procs =
      mrb_iv_get(mrb_, mrb_obj_value(mrb_->symbol_class), mrb_intern_lit(mrb_, "@procs"));
  const mrb_value* proc =
      mrb_hash_p(procs) ? mrb_hash_slot(mrb_, mrb_hash_ptr(procs), *name) : nullptr;
  return proc != nullptr && mrb_proc_p(*proc) ? std::optional(literal(*proc)) : std::nullopt;
}

void Translator::call_method(Call& call, const Method& method) {
  if (method.identity == runtime_.builtins.call.identity && is(call.receiver, MRB_TT_PROC))
    return call_proc(call);
  const Builtin builtin = runtime_.builtins.of(method);
  const auto call_plainly = [&](Call& own) {
    const bool sends = builtin == Builtin::send || builtin == Builtin::public_send;
    if (sends && method.function != nullptr && !own.keywords && !own.arguments.empty())
      return call_helper(own, method,
                         builtin == Builtin::send ? Helping::send : Helping::public_send);
    if (method.function != nullptr) {
      if (access_attribute(own, method) || call_directly(own, method)) return;
      const bool is_plain = !own.keywords && method.takes(static_cast<int>(own.arguments.size()));
      return is_plain ? call_helper(own, method, Helping::function) : call_generic();
    }
    if (!(method.proc->body.irep->iseq[0] == OP_NEW ? construct(own, method)
                                                    : call_ruby(own, method)))
      call_generic();
  };
  // A built-in's code is shared by all of its callers, so only this one knows what it is given.
  const bool is_library = method.function == nullptr && is_built_in(*method.proc->body.irep) &&
                          method.proc->body.irep->iseq[0] != OP_NEW;
  const bool is_direct =
      method.function != nullptr && runtime_.vm.direct_call(method.function) != nullptr;
  const bool wants_tags =
      is_direct || (builtin != Builtin::none && builtin < Builtin::identical) || is_library;
  const std::size_t typed_count =
      !wants_tags                                                             ? 0
      : builtin >= Builtin::array_read && builtin != Builtin::hash_next_stamp ? 1
                                                                              : 2;
  const auto with_tags = [&](const auto& self, Call own, std::size_t index) -> void {
    if (index >= std::min(typed_count, own.arguments.size()) || builtin == Builtin::array_push) {
      if (builtin == Builtin::none || !call_builtin(own, builtin)) call_plainly(own);
      return;
    }
    const Tags tags = is_library && std::popcount(own.tags[index]) > 1 ? 0 : own.tags[index];
    with_tag(own.arguments[index], tags, [&](Value argument) {
      Call next = own;
      next.arguments[index] = argument;
      self(self, std::move(next), index + 1);
    });
  };
  with_tags(with_tags, call, 0);
}

// False if it has to be called after all.
bool Translator::call_builtin(Call& call, Builtin builtin) {
  const bool needs_class =
      builtin == Builtin::send ||
      (builtin >= Builtin::case_equal && builtin <= Builtin::class_of && builtin != Builtin::is_a);
  if (needs_class && class_of(call.receiver) == nullptr) return false;
  if (builtin == Builtin::send) {
    const auto name = call.arguments.empty() ? std::nullopt : constant_of(call.arguments[0]);
    if (!name || !mrb_symbol_p(*name) || !assume_method(class_of(call.receiver), mrb_symbol(*name)))
      return false;
    Call sent = call;
    sent.name = mrb_symbol(*name);
    sent.arguments.erase(sent.arguments.begin());
    sent.tags = {call.tags[1], 0};
    sent.ignores_visibility = true;
    call_on_known_class(sent);
    return true;
  }
  if (!is_nil(call.block) || builtin == Builtin::public_send) return false;
  if (builtin >= Builtin::struct_new) return struct_builtin(call, builtin);
  if (call.keywords) return false;
  if (builtin == Builtin::do_nothing) return call.arguments.empty() && give(nil());
  if (builtin >= Builtin::identical) return object_builtin(call, builtin);
  if (builtin >= Builtin::range_begin) return range_builtin(call, builtin);
  if (builtin >= Builtin::hash_read) return hash_builtin(call, builtin);
  if (builtin >= Builtin::array_read) return array_builtin(call, builtin);
  return builtin >= Builtin::vec2_initialize ? vector_builtin(call, builtin)
                                             : number_builtin(call, builtin);
}

// A bound method that needs no frame: see script/direct_call.hpp.
bool Translator::call_directly(Call& call, const Method& method) {
  const ruby::DirectCall* direct = runtime_.vm.direct_call(method.function);
  if (direct == nullptr || feedback().missed || call.keywords || !is(call.receiver, MRB_TT_CDATA))
    return false;
  const bool sets = direct->kind == ruby::DirectCall::setter;
  if (call.arguments.size() != (sets ? 1 : 0) || (sets && !is_number(call.arguments[0])))
    return false;
  const Value object = make_real(call.receiver);
  const Operand native = native_of(object, *direct->type);
  const Operand second = sets                                       ? as_float(call.arguments[0])
                         : direct->kind == ruby::DirectCall::action ? out_.pointer(&runtime_.vm)
                                                                    : 0;
  const bool gets = direct->kind == ruby::DirectCall::getter;
  const Operand result = out_.call({direct->function, {native, second}}, gets);
  if (!gets) check_usual(!Test{Condition::equal, result, out_.constant(0)});
  return give(gets ? real(result) : object);
}

void Translator::call_helper(const Call& call, const Method& method, Helping helping) {
  const Bytecode& at = top().instruction();
  const int first = top().head.base + result_register();
  Slots live = live_slots() & ~(~Slots() << first);
  int slot = first;
  const auto pass = [&](const Value& value) {
    const Value* there = slot < std::ssize(state_.slots) ? &state_.slots[slot] : nullptr;
    if (there == nullptr || there->id != value.id) write_slot(slot, value);
    live.set(slot++);
  };
  pass(call.receiver);
  for (const Value& argument : call.arguments) pass(argument);
  pass(call.block);
  let_slots_escape(live, first);
  prepare_call(live);

  const CallSite& site = unit_.calls.emplace_back(
      CallSite{method.function, method.proc, method.owner, method.name, result_register(),
               static_cast<int>(call.arguments.size()), at.start,
               at.op == OP_EACH ? at.start : at.end, helping == Helping::send});
  const Operand frame = frame_address(depth());
  const Operand runtime = runtime_address();
  const Operand details = out_.pointer(&site);
  after_call(helping == Helping::block ? out_.call<Runtime::call_block>(runtime, frame, details)
             : helping == Helping::function
                 ? out_.call<Runtime::call_function>(runtime, frame, details)
                 : out_.call<Runtime::send_by_name>(runtime, frame, details),
             depth());
  for (int above = first; above < std::ssize(state_.slots); ++above)
    state_.slots[above] = unknown();
}

bool Translator::call_ruby(Call& call, const Method& method) {
  if (MRB_PROC_ENV_P(method.proc) && (feedback().missed || !MRB_PROC_STRICT_P(method.proc)))
    return false;
  Code& code = runtime_.profile.code_of(*method.proc->body.irep);
  std::optional<Binding> binding = bind(call, code, MRB_PROC_STRICT_P(method.proc));
  if (!binding) return false;
  enter({.code = &code,
         .head = {method.owner, method.name},
         .method = method.proc,
         .block = call.block},
        std::move(*binding),
        class_of(call.receiver) != nullptr ? class_of(call.receiver) : method.owner);
  return true;
}

bool Translator::should_inline(const Frame& frame) const {
  const Code& code = *frame.code;
  const auto is_same = [&](const Frame& other) { return other.code == &code; };
  const auto times_open = std::count_if(frames_.begin(), frames_.end(), is_same);
  const int longest = frame.method != nullptr ? longest_inlined_method : longest_inlined_block;
  constexpr int trivial = 12;
  // A method whose own blocks would not fit is better called, since they would escape.
  const bool has_blocks = frame.method != nullptr && !is_built_in(code.irep) && code.irep.rlen > 0;
  if (has_blocks && depth() + frames_for_a_block >= deepest_inlining) return false;
  return times_open <= (is_built_in(code.irep)                      ? 3
                        : code.seen_instructions <= short_recursion ? 1
                                                                    : 0) &&
         depth() < deepest_inlining && !code.exposed && code.seen_instructions <= longest &&
         size_ + code.seen_instructions <=
             most_with_inlining + (code.seen_instructions < trivial ? 100 : 0);
}

// Runs a callee whose arguments are bound, in line or by a real call.
void Translator::enter(Frame frame, Binding binding, const RClass* key) {
  Code& code = *frame.code;
  const mrb_aspec spec = code.parameters();
  FrameHints& hints = top().hints->callees[{top().index, &code.irep, key}];
  if (!hints.inlined) hints.inlined = should_inline(frame);
  frame.hints = &hints;
  frame.index = binding.index;
  frame.head.positional = std::min(code.keywords_register() - 1, packed - 1);
  frame.head.takes_keywords = MRB_ASPEC_KEY(spec) + MRB_ASPEC_KDICT(spec) > 0;
  push_frame(std::move(frame), binding.registers);

  if (*hints.inlined) {
    snapshot_ = -1;
    if (runtime_.polls_in_every_frame()) poll();
    walk(binding.index);
    frames_.pop_back();
    return;
  }
  const int base = top().head.base;
  Slots live = top().live_below;
  for (int reg = 0; reg < code.irep.nlocals; ++reg) live.set(base + reg);
  let_slots_escape(live, base);
  let_escape(top().closure);
  let_escape(top().block);
  prepare_call(live);
  const Operand caller = out_.call<Runtime::call_site>(runtime_address(), frame_address(depth()),
                                                       out_.pointer(&code.site(binding.index)));
  frames_.pop_back();
  after_call(caller, depth());
  state_.written_frames = depth() + 1;
  for (int above = base; above < std::ssize(state_.slots); ++above) state_.slots[above] = unknown();
  if (top().code != nullptr) return;
  const Value object = read_slot(top().head.base);
  pop_frame(depth());
  write_slot(top().head.base, object);
  proceed(depth() - 1);
}

}  // namespace gmr::jit
