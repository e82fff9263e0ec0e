// `private` and its kin, and the methods that ask about them. The VM does the enforcing. A game
// that is not strict is shown every method as public, unless it asks for the private ones.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/hash.h>
#include <mruby/variable.h>

#include "script/language/internals.hpp"
#include "script/language/language.hpp"
#include "script/vm.hpp"

namespace gmr::ruby {
namespace {

// Sets of visibilities.
constexpr int is_public = 1 << MRB_PUBLIC;
constexpr int is_private = 1 << MRB_PRIVATE;
constexpr int is_protected = 1 << MRB_PROTECTED;

// The engine's own Ruby may call any method, as CRuby's C does.
bool is_enforced(mrb_state* mrb) { return mrb->strict && is_games_code(caller_of(mrb).proc); }

bool is_among(mrb_state* mrb, RClass* type, mrb_sym name, int wanted) {
  return ((wanted & is_public) != 0 && !is_enforced(mrb)) ||
         (wanted & 1 << mrb_method_visibility(mrb, type, name)) != 0;
}

// Calls `visit` with each name, of a list or of one Array, and returns what `private` does.
template <class Visit>
mrb_value each_name(mrb_state* mrb, Visit visit) {
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*!", &given, &count);
  const mrb_value result = count == 1 ? given[0] : mrb_ary_new_from_values(mrb, count, given);
  const mrb_value names = mrb_array_p(result) ? result : mrb_ary_new_from_values(mrb, 1, &result);
  for (mrb_int i = 0; i < RARRAY_LEN(names); ++i)
    visit(mrb_obj_to_sym(mrb, mrb_ary_entry(names, i)));
  return result;
}

mrb_value set_visibility(mrb_state* mrb, RClass* type, mrb_visibility visibility) {
  if (mrb_get_argc(mrb) > 0) {
    return each_name(mrb,
                     [&](mrb_sym name) { mrb_set_method_visibility(mrb, type, name, visibility); });
  }
  const mrb_callinfo& caller = caller_of(mrb);
  if (mrb_vm_ci_target_class(&caller) == type) mrb_set_default_visibility(caller.proc, visibility);
  return mrb_nil_value();
}

template <mrb_visibility Visibility>
mrb_value for_instances(mrb_state* mrb, mrb_value module) {
  return set_visibility(mrb, mrb_class_ptr(module), Visibility);
}

template <mrb_visibility Visibility>
mrb_value for_top_level(mrb_state* mrb, mrb_value /*main*/) {
  return set_visibility(mrb, mrb->object_class, Visibility);
}

template <mrb_visibility Visibility>
mrb_value for_class(mrb_state* mrb, mrb_value module) {
  set_visibility(mrb, mrb_singleton_class_ptr(mrb, module), Visibility);
  return module;
}

mrb_value module_function(mrb_state* mrb, mrb_value self) {
  mrb_check_type(mrb, self, MRB_TT_MODULE);
  RClass* module = mrb_class_ptr(self);
  RClass* singleton = mrb_singleton_class_ptr(mrb, self);
  if (mrb_get_argc(mrb) == 0) {
    // Released games could call every method of such a module on it, wherever it was defined.
    if (!is_enforced(mrb)) mrb_include_module(mrb, singleton, module);
    return set_visibility(mrb, module, MRB_MODULE_FUNCTION);
  }
  return each_name(mrb, [&](mrb_sym name) {
    mrb_define_method_raw(mrb, singleton, name, mrb_method_search(mrb, module, name));
    mrb_set_method_visibility(mrb, module, name, MRB_PRIVATE);
  });
}

template <bool Private>
mrb_value for_constants(mrb_state* mrb, mrb_value module) {
  const mrb_sym list_name = mrb_intern_lit(mrb, "__private_constants__");
  const mrb_value earlier = mrb_iv_get(mrb, module, list_name);
  const mrb_value list = mrb_nil_p(earlier) ? mrb_ary_new(mrb) : mrb_ary_splat(mrb, earlier);
  each_name(mrb, [&](mrb_sym name) {
    if (mrb->strict && !mrb_iv_defined(mrb, module, name)) {
      mrb_name_error(mrb, name, "constant %v::%n not defined", module, name);
    }
    mrb_funcall(mrb, list, "delete", 1, mrb_symbol_value(name));
    if (Private) mrb_ary_push(mrb, list, mrb_symbol_value(name));
  });
  mrb_iv_set(mrb, module, list_name, list);
  ++mrb->const_version;
  return mrb_nil_value();
}

// The methods of `type` and its ancestors up to and including `last`, or of all if that is null.
mrb_value list_methods(mrb_state* mrb, RClass* type, RClass* last, int wanted) {
  mrb_value seen = mrb_hash_new(mrb);
  const auto note = [](mrb_state* state, mrb_sym name, mrb_method_t body, void* data) {
    const mrb_value names = *static_cast<mrb_value*>(data);
    if (!mrb_hash_key_p(state, names, mrb_symbol_value(name))) {
      mrb_hash_set(state, names, mrb_symbol_value(name), mrb_bool_value(!MRB_METHOD_UNDEF_P(body)));
    }
    return 0;
  };
  for (RClass* owner = type; owner != nullptr; owner = owner == last ? nullptr : owner->super) {
    mrb_mt_foreach(mrb, owner, note, &seen);
  }
  const mrb_value names = mrb_hash_keys(mrb, seen);
  const mrb_value list = mrb_ary_new(mrb);
  for (mrb_int i = 0; i < RARRAY_LEN(names); ++i) {
    const mrb_value name = mrb_ary_entry(names, i);
    if (mrb_test(mrb_hash_get(mrb, seen, name)) && is_among(mrb, type, mrb_symbol(name), wanted)) {
      mrb_ary_push(mrb, list, name);
    }
  }
  return list;
}

// Where a class keeps its own methods, which is not in itself once a module is prepended.
RClass* origin_of(RClass* type) {
  MRB_CLASS_ORIGIN(type);
  return type;
}

bool wants_inherited(mrb_state* mrb) {
  mrb_bool inherited = true;
  mrb_get_args(mrb, "|b", &inherited);
  return inherited;
}

template <int Wanted>
mrb_value instance_methods(mrb_state* mrb, mrb_value module) {
  RClass* type = mrb_class_ptr(module);
  return wants_inherited(mrb) ? list_methods(mrb, type, nullptr, Wanted)
                              : list_methods(mrb, origin_of(type), origin_of(type), Wanted);
}

template <int Wanted>
mrb_value methods(mrb_state* mrb, mrb_value self) {
  RClass* type = mrb_class(mrb, self);
  if (wants_inherited(mrb)) return list_methods(mrb, type, nullptr, Wanted);
  const bool only_singleton = Wanted == (is_public | is_protected) && type->tt == MRB_TT_SCLASS;
  return list_methods(mrb, type, origin_of(only_singleton ? type : mrb_class_real(type)), Wanted);
}

template <int Wanted>
mrb_value method_defined(mrb_state* mrb, mrb_value module) {
  mrb_sym name = 0;
  mrb_bool inherited = true;
  mrb_get_args(mrb, "n|b", &name, &inherited);
  RClass* type = inherited ? mrb_class_ptr(module) : origin_of(mrb_class_ptr(module));
  RClass* owner = type;
  return mrb_bool_value(!MRB_METHOD_UNDEF_P(mrb_method_search_vm(mrb, &owner, name)) &&
                        (inherited || owner == type) && is_among(mrb, type, name, Wanted));
}

mrb_value respond_to(mrb_state* mrb, mrb_value self) {
  mrb_sym name = 0;
  mrb_bool with_private = false;
  mrb_get_args(mrb, "n|b", &name, &with_private);
  return mrb_bool_value((mrb_respond_to(mrb, self, name) &&
                         (with_private || is_among(mrb, mrb_class(mrb, self), name, is_public))) ||
                        responds_to_missing(mrb, self, name, with_private));
}

mrb_value public_send(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) == 0) return mrb_f_send(mrb, self);
  const mrb_sym name = mrb_obj_to_sym(mrb, mrb_get_argv(mrb)[0]);
  if ((!mrb->strict && mrb->on_lenience == nullptr) ||
      mrb_method_visibility(mrb, mrb_class(mrb, self), name) == MRB_PUBLIC) {
    return mrb_f_send(mrb, self);
  }
  if (!mrb->strict) {
    mrb_report_lenience(mrb, mrb_format(mrb, "public_send calls '%n', which is not public", name));
    return mrb_f_send(mrb, self);
  }
  const bool has_keywords = mrb_keywords_given_p(mrb);
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_value block;
  mrb_get_args(mrb, "*&", &given, &count, &block);
  return mrb_funcall_with_keywords(mrb, self, mrb_intern_lit(mrb, "method_missing"), count, given,
                                   has_keywords, block);
}

template <bool OfInstances>
mrb_value public_method(mrb_state* mrb, mrb_value self) {
  const mrb_sym name = mrb_obj_to_sym(mrb, mrb_get_arg1(mrb));
  RClass* type = OfInstances ? mrb_class_ptr(self) : mrb_class(mrb, self);
  if (!is_among(mrb, type, name, is_public)) {
    mrb_name_error(mrb, name, "method '%n' for class '%C' is not public", name,
                   mrb_class_real(type));
  }
  return mrb_funcall(mrb, self, OfInstances ? "instance_method" : "method", 1,
                     mrb_symbol_value(name));
}

}  // namespace

bool responds_to_missing(mrb_state* mrb, mrb_value object, mrb_sym name, bool with_private) {
  static constexpr std::string_view hook_name = "respond_to_missing?";
  const mrb_sym hook = mrb_intern_static(mrb, hook_name.data(), hook_name.size());
  RClass* owner = mrb_class(mrb, object);
  const mrb_method_t body = mrb_method_search_vm(mrb, &owner, hook);
  // Kernel's own is in C, and says no.
  if (MRB_METHOD_UNDEF_P(body) || MRB_METHOD_FUNC_P(body)) return false;
  return mrb_test(
      mrb_funcall_id(mrb, object, hook, 2, mrb_symbol_value(name), mrb_bool_value(with_private)));
}

void open_visibility(mrb_state* mrb) {
  RClass* type = mrb->module_class;
  const auto define = [&](const char* name, mrb_func_t function) {
    mrb_define_method(mrb, type, name, function, MRB_ARGS_ANY());
  };
  define("public", for_instances<MRB_PUBLIC>);
  define("private", for_instances<MRB_PRIVATE>);
  define("protected", for_instances<MRB_PROTECTED>);
  define("module_function", module_function);
  define("public_class_method", for_class<MRB_PUBLIC>);
  define("private_class_method", for_class<MRB_PRIVATE>);
  define("public_constant", for_constants<false>);
  define("private_constant", for_constants<true>);
  define("instance_methods", instance_methods<is_public | is_protected>);
  define("public_instance_methods", instance_methods<is_public>);
  define("private_instance_methods", instance_methods<is_private>);
  define("protected_instance_methods", instance_methods<is_protected>);
  define("method_defined?", method_defined<is_public | is_protected>);
  define("public_method_defined?", method_defined<is_public>);
  define("private_method_defined?", method_defined<is_private>);
  define("protected_method_defined?", method_defined<is_protected>);
  define("public_instance_method", public_method<true>);

  type = mrb->kernel_module;
  define("methods", methods<is_public | is_protected>);
  define("public_methods", methods<is_public>);
  define("private_methods", methods<is_private>);
  define("protected_methods", methods<is_protected>);
  define("respond_to?", respond_to);
  define("public_send", public_send);
  define("public_method", public_method<false>);

  type = mrb_singleton_class_ptr(mrb, mrb_top_self(mrb));
  define("public", for_top_level<MRB_PUBLIC>);
  define("private", for_top_level<MRB_PRIVATE>);
}

}  // namespace gmr::ruby
