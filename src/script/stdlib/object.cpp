// Making and copying objects: what Marshal needs of a class, and `clone(freeze:)`.
#include <mruby.h>
#include <mruby/class.h>

#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

// Whether an instance has nothing but its instance variables.
mrb_value class_is_plain(mrb_state* mrb, mrb_value self) {
  const mrb_vtype type = MRB_INSTANCE_TT(mrb_class_ptr(self));
  return mrb_bool_value(type == MRB_TT_OBJECT ||
                        (type == MRB_TT_FALSE && mrb_class_ptr(self) != mrb->nil_class &&
                         mrb_class_ptr(self) != mrb->false_class));
}

mrb_value object_clone(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) == 0 && !mrb_keywords_given_p(mrb)) return mrb_obj_clone(mrb, self);
  const mrb_sym name = mrb_intern_lit(mrb, "freeze");
  mrb_value freeze;
  const mrb_kwargs keywords{1, 0, &name, &freeze, nullptr};
  mrb_get_args(mrb, ":", &keywords);
  if (mrb_undef_p(freeze) || mrb_nil_p(freeze)) return mrb_obj_clone(mrb, self);
  if (!mrb_true_p(freeze) && !mrb_false_p(freeze)) {
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "unexpected value for freeze: %T", freeze);
  }
  const mrb_value copy = mrb_obj_clone(mrb, self);
  if (mrb_true_p(freeze)) return mrb_obj_freeze(mrb, copy);
  if (mrb_immediate_p(copy)) mrb_raisef(mrb, E_ARGUMENT_ERROR, "can't unfreeze %T", copy);
  MRB_UNSET_FROZEN_FLAG(mrb_basic_ptr(copy));
  return copy;
}

}  // namespace

void open_object(mrb_state* mrb) {
  mrb_define_method(mrb, mrb->class_class, "__plain?", class_is_plain, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->kernel_module, "clone", object_clone, MRB_ARGS_KEY(1, 0));
  // A class may hide or replace its own `allocate`.
  mrb_define_alias(mrb, mrb->class_class, "__allocate", "allocate");
}

}  // namespace gmr::ruby
