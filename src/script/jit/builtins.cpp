#include "script/jit/builtins.hpp"

#include <mruby.h>
#include <mruby/class.h>
#include <mruby/proc.h>

#include <cstring>

#include "script/jit/ir.hpp"
#include "script/jit/method_cache.hpp"
#include "script/language/internals.hpp"
#include "script/values.hpp"

namespace gmr::jit {
namespace {

std::uintptr_t identity_of(const mrb_method_t& method) {
  std::uintptr_t word = 0;
  std::memcpy(&word, reinterpret_cast<const char*>(&method) + identity_offset, sizeof word);
  return word;
}

}  // namespace

std::optional<Method> find_method(mrb_state* mrb, RClass* klass, mrb_sym name) {
  if (klass == nullptr) return std::nullopt;
  Method method{.owner = klass, .name = name};
  const mrb_method_t found = mrb_method_search_vm(mrb, &method.owner, name);
  if (MRB_METHOD_UNDEF_P(found)) return std::nullopt;
  method.identity = identity_of(found);
  method.found_in = method.owner;
  method.is_public = cache_entry(mrb, klass, name).public_mid == name;
  if (MRB_METHOD_FUNC_P(found)) {
    method.function = MRB_METHOD_FUNC(found);
    method.refuses_arguments = MRB_METHOD_NOARG_P(found);
    return method;
  }
  method.proc = MRB_METHOD_PROC(found);
  if (MRB_PROC_ALIAS_P(method.proc)) {
    method.name = method.proc->body.mid;
    method.proc = method.proc->upper;
    // `super` in the original goes on from where that was defined.
    for (RClass* above = method.owner; above != nullptr && !MRB_PROC_ENV_P(method.proc);
         above = above->super) {
      if ((above->tt == MRB_TT_ICLASS ? above->c : above) != method.proc->e.target_class) continue;
      if ((above->flags & MRB_FL_CLASS_IS_PREPENDED) != 0) continue;
      method.owner = above;
      break;
    }
  }
  if (MRB_PROC_CFUNC_P(method.proc)) {
    method.function = MRB_PROC_CFUNC(method.proc);
    method.refuses_arguments = MRB_PROC_NOARG_P(method.proc);
  } else if (method.proc->body.irep == nullptr) {
    return std::nullopt;
  }
  return method;
}

Builtins::Builtins(ruby::Vm& vm) : vec2_class(vm.class_in(ruby::slot_of<Vec2>)) {
  using enum Builtin;
  mrb_state* mrb = vm.mrb();
  const auto know = [&](RClass* klass,
                        std::initializer_list<std::pair<const char*, Builtin>> methods) {
    for (const auto& [name, builtin] : methods) {
      const std::optional<Method> method = find_method(mrb, klass, mrb_intern_cstr(mrb, name));
      // One that is inherited is other classes' too, for which the short path would be wrong.
      GMR_CHECK(method && (method->found_in == klass || klass == mrb->object_class));
      if (!method) continue;
      // Its address must not be used again.
      if (method->proc != nullptr)
        mrb_gc_register(mrb, mrb_obj_value(from_word<RProc*>(method->identity)));
      known_[key_of(*method)] = builtin;
    }
  };
  for (RClass* number : {mrb->integer_class, mrb->float_class}) {
    know(number, {{"+", add},
                  {"-", subtract},
                  {"*", multiply},
                  {"/", divide},
                  {"==", equal},
                  {"<", less},
                  {"<=", less_equal},
                  {">", greater},
                  {">=", greater_equal},
                  {"<=>", order},
                  {"%", modulo},
                  {"**", power},
                  {"-@", negate},
                  {"abs", absolute},
                  {"to_f", to_float},
                  {"to_i", to_integer},
                  {"truncate", to_integer},
                  {"floor", floor},
                  {"ceil", ceil},
                  {"round", round}});
  }
  know(mrb->integer_class, {{"&", bit_and},
                            {"|", bit_or},
                            {"^", bit_xor},
                            {"<<", shift_left},
                            {">>", shift_right},
                            {"even?", is_even},
                            {"odd?", is_odd}});
  know(mrb->float_class, {{"nan?", is_nan}});
  know(mrb->integer_class->c, {{"__index", as_index}, {"__from", as_index}});
  know(mrb_module_get(mrb, "Math")->c, {{"sqrt", sqrt},
                                        {"sin", sin},
                                        {"cos", cos},
                                        {"tan", tan},
                                        {"atan", atan},
                                        {"exp", exp},
                                        {"atan2", atan2},
                                        {"hypot", hypot}});
  know(vec2_class, {{"initialize", vec2_initialize},
                    {"x", vec2_x},
                    {"y", vec2_y},
                    {"+", vec2_add},
                    {"-", vec2_subtract},
                    {"*", vec2_multiply},
                    {"/", vec2_divide},
                    {"-@", vec2_negate},
                    {"dot", vec2_dot},
                    {"length", vec2_length}});
  know(mrb->array_class, {{"[]", array_read},
                          {"[]=", array_write},
                          {"size", array_size},
                          {"length", array_size},
                          {"empty?", array_is_empty},
                          {"<<", array_push},
                          {"push", array_push},
                          {"pop", array_pop},
                          {"first", array_first},
                          {"last", array_last},
                          {"min", array_min},
                          {"max", array_max},
                          {"__svalue", array_single_value}});
  know(mrb->hash_class, {{"[]", hash_read},
                         {"[]=", hash_write},
                         {"key?", hash_has_key},
                         {"size", hash_size},
                         {"empty?", hash_is_empty},
                         {"default", hash_default},
                         {"__last_stamp", hash_last_stamp},
                         {"__next_stamp", hash_next_stamp},
                         {"__key_at", hash_key_at},
                         {"__value_at", hash_value_at},
                         {"__pair_at", hash_pair_at}});
  know(mrb->range_class,
       {{"begin", range_begin}, {"end", range_end}, {"exclude_end?", range_excludes_end}});
  know(mrb->object_class, {{"equal?", identical},
                           {"===", case_equal},
                           {"is_a?", is_a},
                           {"instance_of?", is_instance_of},
                           {"respond_to?", responds_to},
                           {"class", class_of},
                           {"itself", itself},
                           {"nil?", gives_false},
                           {"!", is_false},
                           {"block_given?", block_given},
                           {"__send__", send},
                           {"send", send},
                           {"public_send", public_send},
                           {"initialize", do_nothing}});
  know(mrb->nil_class, {{"nil?", gives_true}});
  know(mrb->symbol_class, {{"to_proc", symbol_to_proc}});
  know(mrb->module_class, {{"===", includes_object}});
  know(mrb->class_class, {{"allocate", allocate}});
  know(mrb->proc_class, {{"arity", proc_arity}, {"lambda?", proc_is_lambda}});
  know(mrb_class_get(mrb, "Struct"), {{"initialize", struct_initialize},
                                      {"to_a", struct_to_a},
                                      {"deconstruct", struct_to_a},
                                      {"deconstruct_keys", struct_pick}});
  know(mrb_class_get(mrb, "Data"), {{"initialize", data_initialize},
                                    {"deconstruct", struct_to_a},
                                    {"deconstruct_keys", struct_pick},
                                    {"to_h", data_to_h},
                                    {"with", data_with}});
  // Each class that Struct or Data makes is given its own `new`.
  for (const auto& [function, builtin] :
       {std::pair(&mrb_instance_new, struct_new), std::pair(&mrb_data_new, data_new)}) {
    mrb_method_t constructor{};
    MRB_METHOD_FROM_FUNC(constructor, function);
    known_[key_of({.identity = identity_of(constructor)})] = builtin;
  }
  responds_to_nothing = find_method(mrb, mrb->object_class, vm.symbol("respond_to_missing?"))
                            .value_or(Method{})
                            .identity;
  call = find_method(mrb, mrb->proc_class, vm.symbol("call")).value_or(Method{});
}

}  // namespace gmr::jit
