// `new`, which makes a virtual object where it can.
#include <mruby.h>
#include <mruby/presym.h>

#include "script/jit/translator.hpp"

namespace gmr::jit {

// Class#new.
bool Translator::construct(Call& call, const Method& method) {
  const auto known = constant_of(call.receiver);
  if (!known || !mrb_class_p(*known) ||
      builtin_for(class_of(call.receiver), MRB_SYM(allocate)) != Builtin::allocate)
    return false;
  RClass* klass = mrb_class_ptr(*known);
  const std::optional<Method> initialize = assume_method(klass, MRB_SYM(initialize));
  if (!initialize || MRB_UNDEF_ALLOCATOR_P(klass)) return false;
  const Builtin builtin = runtime_.builtins.of(*initialize);
  if (builtin == Builtin::vec2_initialize && klass == runtime_.builtins.vec2_class &&
      !call.keywords) {
    const auto on_x = [&](Value x) {
      with_tag(call.arguments[1], call.tags[1], [&](Value y) {
        Call own = call;
        own.arguments = {x, y};
        if (!vector_builtin(own, builtin)) call_generic();
      });
    };
    if (call.arguments.size() == 2) with_tag(call.arguments[0], call.tags[0], on_x);
    return call.arguments.size() == 2;
  }

  const mrb_vtype tag =
      MRB_INSTANCE_TT(klass) == MRB_TT_FALSE ? MRB_TT_OBJECT : MRB_INSTANCE_TT(klass);
  if ((tag != MRB_TT_OBJECT && tag != MRB_TT_ARRAY) || klass == mrb_->nil_class ||
      klass == mrb_->false_class)
    return false;
  snapshot();
  Call own = call;
  own.receiver = make_virtual({tag, klass}, {});
  if (builtin == Builtin::do_nothing)
    return call.arguments.empty() && !call.keywords && give(own.receiver);
  if (initialize->function != nullptr || MRB_PROC_ENV_P(initialize->proc)) return false;
  if (tag == MRB_TT_ARRAY && !own.arguments.empty() && own.tags[0] == Tags{1} << MRB_TT_INTEGER &&
      !tag_of(own.arguments[0])) {
    own.arguments[0] = expect(own.arguments[0], {MRB_TT_INTEGER}, {});
  }
  Code& code = runtime_.profile.code_of(*initialize->proc->body.irep);
  std::optional<Binding> binding = bind(own, code, true);
  if (!binding) return false;

  FrameHints& hints = top().hints->callees[{top().index, method.proc->body.irep, klass}];
  push_frame({.hints = &hints,
              .head = {method.owner, method.name},
              .method = method.proc,
              .block = call.block},
             {&own.receiver, 1});
  enter({.code = &code,
         .head = {initialize->owner, initialize->name},
         .method = initialize->proc,
         .block = call.block},
        std::move(*binding), klass);
  frames_.pop_back();
  return true;
}

}  // namespace gmr::jit
