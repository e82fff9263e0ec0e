// The error of a value that fits no pattern.
#include <mruby.h>
#include <mruby/class.h>

#include "script/language/language.hpp"

namespace gmr::ruby {
namespace {

mrb_value pattern_error(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*", &given, &count);
  return mrb_funcall_argv(mrb, mrb_obj_value(mrb_class_get(mrb, "NoMatchingPatternError")),
                          mrb_intern_lit(mrb, "explain"), count, given);
}

}  // namespace

void open_patterns(mrb_state* mrb, RClass* helpers) {
  mrb_define_class_method(mrb, helpers, "pattern_error", pattern_error, MRB_ARGS_ANY());
}

}  // namespace gmr::ruby
