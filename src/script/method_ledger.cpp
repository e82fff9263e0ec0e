#include "script/method_ledger.hpp"

#include <mruby/class.h>
#include <mruby/proc.h>
#include <mruby/variable.h>

#include "script/convert.hpp"
#include "script/living_structs.hpp"

namespace gmr {
namespace {

using namespace ruby;

// The classes and modules that constants lead to, with their singleton classes and main's. Others,
// such as the Struct that a class inherits from, are not the scripts' to redefine.
std::set<RClass*> named_classes(Vm& vm) {
  struct Search {
    std::set<RClass*> found;
    std::vector<RClass*> waiting;
  } search{{vm.mrb()->object_class}, {vm.mrb()->object_class}};
  const auto visit = [](mrb_state* /*mrb*/, mrb_sym /*name*/, mrb_value value, void* data) {
    auto& [found, waiting] = *static_cast<Search*>(data);
    if ((mrb_class_p(value) || mrb_module_p(value)) && found.insert(mrb_class_ptr(value)).second) {
      waiting.push_back(mrb_class_ptr(value));
    }
    return 0;
  };
  search.found.insert(mrb_singleton_class_ptr(vm.mrb(), vm.main()));
  while (!search.waiting.empty()) {
    RClass* type = search.waiting.back();
    search.waiting.pop_back();
    if (type->c->tt == MRB_TT_SCLASS) search.found.insert(type->c);
    mrb_iv_foreach(vm.mrb(), mrb_obj_value(type), visit, &search);
  }
  return search.found;
}

bool is_same(mrb_method_t a, mrb_method_t b) {
  if (MRB_METHOD_FUNC_P(a) != MRB_METHOD_FUNC_P(b)) return false;
  return MRB_METHOD_FUNC_P(a) ? MRB_METHOD_FUNC(a) == MRB_METHOD_FUNC(b)
                              : MRB_METHOD_PROC(a) == MRB_METHOD_PROC(b);
}

// `Point ||= Struct.new(:x)` will not make its accessors again.
bool comes_from_struct(RClass* type, mrb_method_t body) {
  if (type->tt == MRB_TT_SCLASS) return MRB_METHOD_FUNC_P(body);
  return MRB_INSTANCE_TT(type) == MRB_TT_STRUCT && MRB_METHOD_CFUNC_P(body);
}

std::set<std::string> variables_in(mrb_state* mrb, mrb_method_t body) {
  std::set<std::string> names;
  if (MRB_METHOD_CFUNC_P(body) || MRB_PROC_ALIAS_P(MRB_METHOD_PROC(body))) return names;
  const mrb_irep* code = MRB_METHOD_PROC(body)->body.irep;
  for (std::size_t i = 0; i < code->slen; ++i) {
    const char* name = mrb_sym_name(mrb, code->syms[i]);
    if (name != nullptr && name[0] == '@' && name[1] != '@') names.insert(name);
  }
  return names;
}

}  // namespace

MethodLedger::Methods MethodLedger::methods_of(mrb_state* mrb, const std::set<RClass*>& classes) {
  struct Listing {
    Methods methods;
    RClass* type = nullptr;
  } listing;
  const auto note = [](mrb_state* state, mrb_sym name, mrb_method_t body, void* data) {
    auto& [methods, type] = *static_cast<Listing*>(data);
    if (MRB_METHOD_UNDEF_P(body)) return 0;
    const mrb_value proc =
        MRB_METHOD_PROC_P(body) ? mrb_obj_value(MRB_METHOD_PROC(body)) : mrb_nil_value();
    methods[{type, name}] = {body, from_ruby<ScriptValue>(state, mrb_obj_value(type)),
                             from_ruby<ScriptValue>(state, proc)};
    return 0;
  };
  for (RClass* type : classes) {
    listing.type = type;
    MRB_CLASS_ORIGIN(type);
    mrb_mt_foreach(mrb, type, note, &listing);
  }
  return std::move(listing.methods);
}

void MethodLedger::begin(Vm& vm) {
  mrb_state* mrb = vm.mrb();
  const std::set<RClass*> classes = named_classes(vm);
  const Methods now = methods_of(mrb, classes);
  for (const auto& [key, method] : defined_) {
    const auto [type, name] = key;
    if (!now.contains(key) || MRB_FROZEN_P(type)) continue;
    if (const auto original = replaced_.find(key); original != replaced_.end()) {
      mrb_define_method_raw(mrb, type, name, original->second.body);
    } else {
      mrb_remove_method(mrb, type, name);
    }
  }
  before_ = methods_of(mrb, classes);
}

void MethodLedger::end(Vm& vm) {
  mrb_state* mrb = vm.mrb();
  const std::set<RClass*> classes = named_classes(vm);
  std::set<RClass*> new_classes = classes;
  for (const auto& [key, method] : before_) new_classes.erase(key.first);
  move_living_structs(vm, new_classes);
  // A class whose constant now names another may still be in use, and needs its methods.
  for (const auto& [key, method] : defined_) {
    if (!classes.contains(key.first) && !MRB_FROZEN_P(key.first)) {
      mrb_define_method_raw(mrb, key.first, key.second, method.body);
    }
  }

  Methods defined;
  replaced_.clear();
  for (const auto& [key, method] : methods_of(mrb, classes)) {
    const auto earlier = before_.find(key);
    const bool existed = earlier != before_.end();
    if (existed && is_same(earlier->second.body, method.body)) continue;
    if (comes_from_struct(key.first, method.body)) continue;
    defined[key] = method;
    if (existed) replaced_[key] = earlier->second;
  }
  note_added_variables(vm, defined);
  defined_ = std::move(defined);
  before_.clear();
}

void MethodLedger::note_added_variables(Vm& vm, const Methods& defined) {
  // A scene's `init` does not run again either.
  const RClass* main = mrb_singleton_class_ptr(vm.mrb(), vm.main());
  const mrb_sym initialize = vm.symbol("initialize");
  const mrb_sym init = vm.symbol("init");
  for (const auto& [key, method] : defined) {
    if ((key.second != initialize && key.second != init) || key.first == main) continue;
    const auto sibling = defined_.lower_bound({key.first, 0});
    const bool class_is_new = sibling == defined_.end() || sibling->first.first != key.first;
    if (class_is_new) continue;
    std::set<std::string> names = variables_in(vm.mrb(), method.body);
    if (const auto earlier = defined_.find(key); earlier != defined_.end()) {
      for (const auto& name : variables_in(vm.mrb(), earlier->second.body)) names.erase(name);
    }
    added_variables_.merge(names);
  }
}

void MethodLedger::trace(Tracer& tracer) const {
  for (const Methods* methods : {&defined_, &replaced_, &before_}) {
    for (const auto& [key, method] : *methods) {
      tracer.mark(method.owner);
      tracer.mark(method.proc);
    }
  }
}

}  // namespace gmr
