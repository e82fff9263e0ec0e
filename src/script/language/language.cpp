#include "script/language/language.hpp"

#include <mruby/class.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include "script/compiler/translate.hpp"

namespace gmr::ruby {
namespace {

mrb_value alias_global(mrb_state* mrb, mrb_value /*helpers*/) {
  mrb_sym alias = 0;
  mrb_sym original = 0;
  mrb_get_args(mrb, "nn", &alias, &original);
  // The compiler reads these by name, and not from the table of globals.
  const std::string_view name = mrb_sym_name(mrb, original);
  if (name.size() == 2 && std::string_view("~&`'+!@").find(name[1]) != std::string_view::npos) {
    mrb_raisef(mrb, E_NOTIMP_ERROR, "%n cannot have an alias", original);
  }
  mrb_gv_alias(mrb, alias, original);
  return mrb_nil_value();
}

// A block has no parameters to pass on. In a game that is not strict, it passes none.
mrb_value check_bare_super(mrb_state* mrb, mrb_value helpers) {
  if (!mrb->strict || caller_of(mrb).mid == 0) return helpers;
  mrb->c->ci->mid = 0;
  mrb_raise(mrb, E_RUNTIME_ERROR,
            "implicit argument passing of super from method defined by define_method() is not "
            "supported. Specify all arguments explicitly.");
  return helpers;
}

// `+"text"` may be changed with no warning, even where the literal would be frozen.
mrb_value unfrozen_string(mrb_state* mrb, mrb_value string) {
  if (mrb_frozen_p(mrb_str_ptr(string))) return mrb_obj_dup(mrb, string);
  mrb_str_ptr(string)->flags &= ~MRB_STR_CHILLED;
  return string;
}

}  // namespace

void open_language(mrb_state* mrb) {
  const int arena = mrb_gc_arena_save(mrb);
  RClass* helpers = mrb_module_new(mrb);
  const std::string_view name = compiler::helpers_global;
  mrb_gv_set(mrb, mrb_intern_static(mrb, name.data(), name.size()), mrb_obj_value(helpers));
  mrb_define_class_method(mrb, helpers, "alias_global", alias_global, MRB_ARGS_REQ(2));
  mrb_define_class_method(mrb, helpers, "check_bare_super", check_bare_super, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->string_class, "+@", unfrozen_string, MRB_ARGS_NONE());
  open_defined(mrb, helpers);
  open_eval(mrb);
  open_exceptions(mrb, helpers);
  open_last_match(mrb, helpers);
  open_patterns(mrb, helpers);
  open_visibility(mrb);
  mrb_gc_arena_restore(mrb, arena);
}

}  // namespace gmr::ruby
