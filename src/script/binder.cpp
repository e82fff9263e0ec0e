#include "script/binder.hpp"

#include <mruby/class.h>

namespace gmr::ruby {
namespace {

void refuse_new(Rest /*arguments*/) { fail(Fault::type, "these are not made with `new`"); }
void refuse_copy(Rest /*arguments*/) { fail(Fault::type, "this object cannot be copied"); }

}  // namespace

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
