// Finding which method a call goes to.
#include <mruby.h>

#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {

void Translator::call_super(Call& call) {
  const int level = outermost_level();
  if (frames_[level].has_own_environment()) return step();
  RClass* target = target_class(level);
  call.name = level == 0 ? unit_.scope.name : frames_[level].head.name;
  if (target == nullptr || call.name == 0 || target->tt == MRB_TT_MODULE ||
      (target->flags & MRB_FL_CLASS_IS_PREPENDED) != 0) {
    return step();
  }
  const auto on_class = [&](Value self) {
    const std::optional<Method> method =
        inherits(class_of(self), target) ? assume_method(target->super, call.name) : std::nullopt;
    Call own = call;
    own.receiver = self;
    method ? call_method(own, *method) : step();
  };
  with_class(call.receiver, *call.feedback, on_class, [&](Value) { step(); });
}

// Many classes often share a few methods. Then the method cache is asked which it is, and each
// method is written once, for any class.
bool Translator::dispatch_by_method(Call& call) {
  const Feedback& seen = *call.feedback;
  if (class_of(call.receiver) != nullptr || seen.types.empty() ||
      seen.recompilations > most_recompilations)
    return false;
  const mrb_vtype tag = seen.types[0].tag;
  std::vector<RClass*> classes;
  std::vector<Method> methods;
  for (const Type& type : seen.types) {
    if (type.tag != tag || (tag != MRB_TT_OBJECT && tag != MRB_TT_CDATA)) return false;
    if (std::ranges::find(classes, type.klass) != classes.end()) continue;
    classes.push_back(type.klass);
    const std::optional<Method> method = assume_method(type.klass, call.name);
    if (!method || !(method->is_public || call.ignores_visibility)) return false;
    const auto is_same = [&](const Method& other) {
      return other.identity == method->identity && other.found_in == method->found_in;
    };
    if (std::ranges::none_of(methods, is_same)) methods.push_back(*method);
  }
  if (!seen.more_classes && classes.size() < methods.size() + 2) return false;
  if (tag_of(call.receiver).value_or(tag) != tag || (seen.more_classes && methods.size() > 4))
    return false;

  call.receiver = expect(call.receiver, {tag}, {Reason::type, call.feedback});
  const Operand entry =
      cached_method(out_.load(pointer_width, call.receiver.bits, offsetof(RBasic, c)), call.name);
  const Operand identity =
      out_.load(pointer_width, entry, offsetof(mrb_cache_entry, m) + identity_offset);
  const Operand owner = out_.load(pointer_width, entry, offsetof(mrb_cache_entry, c0));
  const Operand public_name = out_.load(Width::u32, entry, offsetof(mrb_cache_entry, public_mid));
  for (const Method& method : methods) {
    const bool is_last = &method == &methods.back() && !seen.more_methods;
    const Otherwise otherwise{Reason::method, call.feedback, is_last ? -1 : out_.label()};
    const int pinned = snapshot();
    State before = is_last ? State() : state_;
    check({Condition::equal, identity, out_.constant(static_cast<std::int64_t>(method.identity))},
          otherwise);
    check({Condition::equal, owner, out_.pointer(method.found_in)}, otherwise);
    if (!call.ignores_visibility)
      check({Condition::equal, public_name, out_.constant(call.name)}, otherwise);
    Call own = call;
    call_method(own, method);
    if (is_last) return true;
    if (reachable_) proceed(depth());
    resume(otherwise.label, std::move(before));
    snapshot_ = pinned;
  }
  call_generic();
  return true;
}

// The address of an entry of the method cache, which is filled if it has to be.
Operand Translator::cached_method(Operand klass, mrb_sym name) {
  Operand index = out_.binary(Op::bit_xor, klass, out_.constant(name ^ name >> 15));
  index = out_.binary(Op::multiply, index, out_.constant(static_cast<std::int32_t>(0x9e3779b1)));
  index = out_.binary(Op::bit_and, out_.binary(Op::shift_right, index, out_.constant(16)),
                      out_.constant(MRB_METHOD_CACHE_SIZE - 1));
  const Operand entry = out_.variable(false);
  out_.move(
      entry,
      out_.binary(Op::add, out_.binary(Op::multiply, index, out_.constant(sizeof(mrb_cache_entry))),
                  out_.pointer(&mrb_->cache[0])));
  const Operand other_class = out_.binary(
      Op::bit_xor, out_.load(pointer_width, entry, offsetof(mrb_cache_entry, c)), klass);
  const Operand other_name =
      out_.binary(Op::bit_xor, out_.load(Width::u32, entry, offsetof(mrb_cache_entry, mid)),
                  out_.constant(name));
  const Label found = out_.label();
  out_.branch(
      {Condition::equal, out_.binary(Op::bit_or, other_class, other_name), out_.constant(0)},
      found);
  out_.move(entry,
            out_.call<helpers::cache_method>(out_.pointer(mrb_), klass, out_.constant(name)));
  out_.place(found);
  return entry;
}

void Translator::dispatch(Call call) {
  if (dispatch_by_method(call)) return;
  const auto on_class = [&](Value receiver) {
    Call own = call;
    own.receiver = receiver;
    call_on_known_class(own);
  };
  with_class(call.receiver, *call.feedback, on_class, [&](Value) { call_generic(); });
}

void Translator::assume(RClass* klass) {
  if (std::ranges::find(unit_.classes, klass) != unit_.classes.end()) return;
  unit_.classes.push_back(klass);
  runtime_.assume(klass);
}

std::optional<Method> Translator::assume_method(RClass* klass, mrb_sym name) {
  assume(klass);
  runtime_.assume(name);
  return find_method(mrb_, klass, name);
}

Builtin Translator::builtin_for(RClass* klass, mrb_sym name) {
  const std::optional<Method> method = assume_method(klass, name);
  return method ? runtime_.builtins.of(*method) : Builtin::none;
}

void Translator::call_on_known_class(Call& call) {
  const std::optional<Method> method = assume_method(class_of(call.receiver), call.name);
  if (!method) return call_generic();
  if (!method->is_public && !call.ignores_visibility && !is_built_in(top().code->irep) &&
      (mrb_->strict || mrb_->on_lenience != nullptr)) {
    RClass* own_class = class_of(get(0));
    const bool is_protected =
        mrb_method_visibility(mrb_, class_of(call.receiver), call.name) == MRB_PROTECTED;
    if (!is_protected || own_class != class_of(call.receiver)) return call_generic();
  }
  call_method(call, *method);
}

// The instruction as it stands, whatever call it has been turned into.
void Translator::call_generic() {
  if (top().instruction().op != OP_EACH) return step();
  call_helper({.receiver = get(3), .arguments = {get(4)}, .block = nil()}, runtime_.builtins.call,
              Helping::block);
}

}  // namespace gmr::jit
