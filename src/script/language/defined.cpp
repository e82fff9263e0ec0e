// What `defined?` and `||=` ask about the names in their caller's code.
#include <mruby.h>
#include <mruby/class.h>
#include <mruby/variable.h>

#include "script/language/internals.hpp"
#include "script/language/language.hpp"

namespace gmr::ruby {
namespace {

mrb_sym name_argument(mrb_state* mrb) { return mrb_symbol(mrb_get_arg1(mrb)); }

struct OwnedName {
  explicit OwnedName(mrb_state* mrb) { mrb_get_args(mrb, "on", &owner, &name); }
  mrb_value owner{};
  mrb_sym name = 0;
};

mrb_value has_instance_variable(mrb_state* mrb, mrb_value /*helpers*/) {
  const auto [owner, name] = OwnedName(mrb);
  return mrb_bool_value(mrb_iv_defined(mrb, owner, name));
}

mrb_value has_global(mrb_state* mrb, mrb_value /*helpers*/) {
  return mrb_bool_value(mrb_gv_defined(mrb, name_argument(mrb)));
}

mrb_value has_class_variable(mrb_state* mrb, mrb_value /*helpers*/) {
  for (const RProc* scope = caller_of(mrb).proc; scope != nullptr; scope = scope->upper) {
    RClass* type = MRB_PROC_TARGET_CLASS(scope);
    if (type == nullptr || type->tt == MRB_TT_SCLASS) continue;
    return mrb_bool_value(mrb_mod_cv_defined(mrb, type, name_argument(mrb)));
  }
  return mrb_false_value();
}

mrb_value has_constant(mrb_state* mrb, mrb_value /*helpers*/) {
  return mrb_bool_value(
      !mrb_undef_p(mrb_lexical_const_find(mrb, caller_of(mrb).proc, name_argument(mrb))));
}

mrb_value has_constant_in(mrb_state* mrb, mrb_value /*helpers*/) {
  const auto [owner, name] = OwnedName(mrb);
  return mrb_bool_value((mrb_class_p(owner) || mrb_module_p(owner) || mrb_sclass_p(owner)) &&
                        !mrb_undef_p(mrb_public_const_find(mrb, mrb_class_ptr(owner), name)));
}

template <bool HasReceiver>
mrb_value has_method(mrb_state* mrb, mrb_value /*helpers*/) {
  const auto [owner, name] = OwnedName(mrb);
  if (!mrb_respond_to(mrb, owner, name)) {
    return mrb_bool_value(responds_to_missing(mrb, owner, name, !HasReceiver));
  }
  return mrb_bool_value(!HasReceiver || !mrb->strict ||
                        mrb_method_visible_p(mrb, owner, name, caller_of(mrb).stack[0]));
}

mrb_value has_super(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_callinfo& caller = caller_of(mrb);
  const RClass* owner = mrb_vm_ci_target_class(&caller);
  return mrb_bool_value(caller.mid != 0 && owner != nullptr && owner->super != nullptr &&
                        mrb_obj_respond_to(mrb, owner->super, caller.mid));
}

}  // namespace

void open_defined(mrb_state* mrb, RClass* helpers) {
  const auto define = [&](const char* name, mrb_func_t function) {
    mrb_define_class_method(mrb, helpers, name, function, MRB_ARGS_ANY());
  };
  define("instance_variable?", has_instance_variable);
  define("global?", has_global);
  define("class_variable?", has_class_variable);
  define("constant?", has_constant);
  define("constant_in?", has_constant_in);
  define("method?", has_method<false>);
  define("public_method?", has_method<true>);
  define("super?", has_super);
}

}  // namespace gmr::ruby
