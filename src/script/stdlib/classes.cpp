// What Marshal needs to know of a class.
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

}  // namespace

void open_classes(mrb_state* mrb) {
  mrb_define_method(mrb, mrb->class_class, "__plain?", class_is_plain, MRB_ARGS_NONE());
  // A class may hide or replace its own `allocate`.
  mrb_define_alias(mrb, mrb->class_class, "__allocate", "allocate");
}

}  // namespace gmr::ruby
