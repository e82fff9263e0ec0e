#include "script/binder.hpp"

#include <algorithm>

#include <mruby/array.h>
#include <mruby/class.h>

#include "script/values.hpp"

namespace gmr::ruby {
namespace {

void refuse_new(Rest /*arguments*/) { fail(Fault::type, "these are not made with `new`"); }
void refuse_copy(Rest /*arguments*/) { fail(Fault::type, "this object cannot be copied"); }

bool is_pair(mrb_value value) {
  const auto is_number = [&](int index) {
    const mrb_value item = RARRAY_PTR(value)[index];
    return mrb_integer_p(item) || mrb_float_p(item);
  };
  return mrb_array_p(value) && RARRAY_LEN(value) == 2 && is_number(0) && is_number(1);
}

}  // namespace

void spread_points(mrb_state* mrb) {
  const auto is_point = [](mrb_value value) {
    return native<Vec2>(value) != nullptr || native<Rect>(value) != nullptr || is_pair(value);
  };
  const mrb_value* given = mrb_get_argv(mrb);
  if (std::none_of(given, given + mrb_get_argc(mrb), is_point)) return;

  mrb_int count = 0;
  mrb_value block = mrb_nil_value();
  mrb_get_args(mrb, "*&", &given, &count, &block);  // with any keywords last, as a Hash
  const mrb_value all = mrb_ary_new_capa(mrb, count + 3);
  const auto add = [&](std::initializer_list<double> numbers) {
    for (const double number : numbers) mrb_ary_push(mrb, all, to_ruby(mrb, number));
  };
  for (const mrb_value value : std::span(given, static_cast<std::size_t>(count))) {
    if (const Vec2* point = native<Vec2>(value)) {
      add({point->x, point->y});
    } else if (const Rect* rect = native<Rect>(value)) {
      add({rect->x, rect->y, rect->w, rect->h});
    } else if (is_pair(value)) {
      for (const int index : {0, 1}) mrb_ary_push(mrb, all, RARRAY_PTR(value)[index]);
    } else {
      mrb_ary_push(mrb, all, value);
    }
  }
  // The form of a call whose arguments are packed in one Array. That it is frozen tells
  // gather_arguments that they are not as the game wrote them.
  MRB_SET_FROZEN_FLAG(mrb_basic_ptr(all));
  mrb_callinfo* call = mrb->c->ci;
  call->n = 15;
  call->nk = 0;
  call->stack[1] = all;
  call->stack[2] = block;
}

Module& Module::raw_function(std::string_view name, mrb_func_t function) {
  mrb_define_class_method_id(vm_.mrb(), module_, vm_.symbol(name), function, MRB_ARGS_ANY());
  return *this;
}

Module& Module::raw_method(std::string_view name, mrb_func_t function) {
  mrb_define_method_id(vm_.mrb(), module_, vm_.symbol(name), function, MRB_ARGS_ANY());
  return *this;
}

RClass* detail::define_class(Vm& vm, std::string_view path, RClass* base, std::size_t slot) {
  const std::size_t split = path.rfind("::");
  const bool nested = split != std::string_view::npos;
  RClass* outer = vm.module(nested ? path.substr(0, split) : "");
  const mrb_sym name = vm.symbol(nested ? path.substr(split + 2) : path);
  RClass* type = mrb_define_class_under_id(vm.mrb(), outer, name, base);
  MRB_SET_INSTANCE_TT(type, MRB_TT_CDATA);
  // The slot must stay good even if a game removes the constant.
  mrb_gc_register(vm.mrb(), mrb_obj_value(type));
  vm.fill_slot(slot, type);
  Module(vm, type).mixed_in<&refuse_new>("initialize").mixed_in<&refuse_copy>("initialize_copy");
  return type;
}

void detail::check_uninitialized(mrb_value self) {
  if (!mrb_data_p(self) || DATA_PTR(self) != nullptr) {
    fail(Fault::state, "this object is initialized already");
  }
}

}  // namespace gmr::ruby
