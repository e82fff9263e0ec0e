#include "script/living_structs.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/gc.h>
#include <mruby/variable.h>

#include <map>
#include <string>

namespace gmr {
namespace {

using namespace ruby;

// Nil unless Struct.new or Data.define made this very class.
mrb_value members_of(Vm& vm, RClass* type) {
  return mrb_iv_get(vm.mrb(), mrb_obj_value(type), vm.symbol("__members__"));
}

std::map<RClass*, std::vector<RBasic*>> structs_by_class(mrb_state* mrb) {
  std::map<RClass*, std::vector<RBasic*>> found;
  const auto note = [](mrb_state* /*mrb*/, RBasic* object, void* data) {
    if (object->tt == MRB_TT_STRUCT) {
      (*static_cast<decltype(found)*>(data))[object->c].push_back(object);
    }
    return MRB_EACH_OBJ_OK;
  };
  mrb_objspace_each_objects(mrb, note, &found);
  return found;
}

void move(Vm& vm, RBasic* object, RClass* type) {
  mrb_state* mrb = vm.mrb();
  const Arena arena(mrb);
  const mrb_value self = mrb_obj_value(object);
  const mrb_value before = members_of(vm, object->c);
  const mrb_value after = members_of(vm, type);
  const mrb_value values = mrb_ary_new(mrb);
  for (mrb_int i = 0; i < RARRAY_LEN(after); ++i) {
    mrb_value value = mrb_nil_value();
    for (mrb_int j = 0; j < RARRAY_LEN(before); ++j) {
      if (mrb_obj_eq(mrb, RARRAY_PTR(before)[j], RARRAY_PTR(after)[i])) {
        value = mrb_ary_entry(self, j);
      }
    }
    mrb_ary_push(mrb, values, value);
  }
  const bool frozen = mrb_frozen_p(object);
  MRB_UNSET_FROZEN_FLAG(object);
  mrb_ary_replace(mrb, self, values);
  if (frozen) MRB_SET_FROZEN_FLAG(object);
  object->c = type;
  mrb_write_barrier(mrb, object);
}

}  // namespace

void move_living_structs(Vm& vm, const std::set<RClass*>& new_classes) {
  mrb_state* mrb = vm.mrb();
  const Arena arena(mrb);
  std::map<std::string, RClass*> by_name;
  for (RClass* type : new_classes) {
    if (mrb_array_p(members_of(vm, type))) by_name[mrb_class_name(mrb, type)] = type;
  }
  if (by_name.empty()) return;

  // A move can drop the last reference to a struct, so all are held until the end.
  const auto structs = structs_by_class(mrb);
  const mrb_value held = mrb_ary_new(mrb);
  for (const auto& [type, objects] : structs) {
    for (RBasic* object : objects) mrb_ary_push(mrb, held, mrb_obj_value(object));
  }
  for (const auto& [type, objects] : structs) {
    if (new_classes.contains(type) || !mrb_array_p(members_of(vm, type))) continue;
    const auto successor = by_name.find(mrb_class_name(mrb, type));
    if (successor == by_name.end()) continue;
    for (RBasic* object : objects) move(vm, object, successor->second);
  }
}

}  // namespace gmr
