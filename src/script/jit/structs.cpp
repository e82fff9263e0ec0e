// Struct and Data: making one, and taking one apart for a pattern. Each can stay virtual.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/presym.h>
#include <mruby/variable.h>

#include <algorithm>

#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

mrb_value inherited_setting(mrb_state* mrb, RClass* klass, mrb_sym name) {
  mrb_value value = mrb_nil_value();
  for (; klass != nullptr && mrb_nil_p(value); klass = klass->super)
    value = mrb_iv_get(mrb, mrb_obj_value(klass), name);
  return value;
}

}  // namespace

// Their names. Nothing if there are too many for a virtual object.
std::optional<std::vector<Value>> Translator::members_of(RClass* klass) {
  const mrb_value list = inherited_setting(mrb_, klass, MRB_SYM(__members__));
  if (!mrb_array_p(list) || RARRAY_LEN(list) > static_cast<mrb_int>(most_fields))
    return std::nullopt;
  std::vector<Value> names;
  for (const mrb_value name : std::span(RARRAY_PTR(list), RARRAY_LEN(list)))
    names.push_back(literal(name));
  return names;
}

// Puts each keyword's value in its member's place. False if one names no member.
bool Translator::assign_members(std::vector<Value>& fields, const std::vector<Value>& members,
                                const Value& keywords) {
  const std::vector<Value>& pairs = virtual_of(keywords)->fields;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    const auto member = std::ranges::find(members, pairs[i].bits, &Value::bits);
    if (member == members.end()) return false;
    fields[member - members.begin()] = pairs[i + 1];
  }
  return true;
}

bool Translator::construct_struct(Call& call, bool is_data) {
  const auto known = constant_of(call.receiver);
  if (!known || !mrb_class_p(*known)) return false;
  RClass* klass = mrb_class_ptr(*known);
  const auto members = members_of(klass);
  if (!members || MRB_INSTANCE_TT(klass) != MRB_TT_STRUCT ||
      builtin_for(klass, MRB_SYM(initialize)) !=
          (is_data ? Builtin::data_initialize : Builtin::struct_initialize))
    return false;
  const mrb_value by_name = inherited_setting(mrb_, klass, MRB_SYM(__keyword_init__));
  if (!mrb_nil_p(by_name) && mrb_test(by_name) != call.keywords.has_value()) return false;
  if (call.keywords && !call.arguments.empty()) return false;
  const std::size_t given =
      call.keywords ? virtual_of(*call.keywords)->fields.size() / 2 : call.arguments.size();
  if (given > members->size() || (is_data && given < members->size())) return false;

  std::vector<Value> fields = call.arguments;
  fields.resize(members->size(), nil());
  return (!call.keywords || assign_members(fields, *members, *call.keywords)) &&
         give(make_virtual({.tag = MRB_TT_STRUCT, .klass = klass, .is_frozen = is_data}, fields));
}

bool Translator::struct_builtin(Call& call, Builtin builtin) {
  if (builtin == Builtin::struct_new || builtin == Builtin::data_new)
    return construct_struct(call, builtin == Builtin::data_new);
  RClass* klass = class_of(call.receiver);
  if (klass == nullptr || klass->tt != MRB_TT_CLASS || !is(call.receiver, MRB_TT_STRUCT) ||
      feedback().missed || call.keywords.has_value() != (builtin == Builtin::data_with) ||
      call.arguments.size() != (builtin == Builtin::struct_pick ? 1 : 0))
    return false;
  const auto members = members_of(klass);
  if (!members) return false;
  const auto read_fields = [&] {
    check_usual({Condition::equal, length_of(call.receiver), out_.constant(std::ssize(*members))});
    std::vector<Value> fields;
    for (int index = 0; index < std::ssize(*members); ++index)
      fields.push_back(read_item(call.receiver, out_.constant(index), false));
    return fields;
  };

  switch (builtin) {
    case Builtin::struct_to_a: return give(make_array(read_fields()));
    case Builtin::struct_pick: {
      const VirtualObject* list =
          is(call.arguments[0], MRB_TT_ARRAY) ? virtual_of(call.arguments[0]) : nullptr;
      if (list == nullptr || list->fields.size() > members->size()) return false;
      const std::vector<Value> keys = list->fields;
      const std::vector<Value> fields = read_fields();
      std::vector<Value> pairs;
      for (const Value& key : keys) {
        if (!is(key, MRB_TT_SYMBOL) || !constant_of(key)) return false;
        const auto member = std::ranges::find(*members, key.bits, &Value::bits);
        if (member == members->end()) break;
        pairs.insert(pairs.end(), {key, fields[member - members->begin()]});
      }
      const std::optional<Value> hash = make_hash(std::move(pairs));
      return hash && give(*hash);
    }
    case Builtin::data_with: {
      if (builtin_for(klass, MRB_SYM(class)) != Builtin::class_of ||
          builtin_for(klass, MRB_SYM(to_h)) != Builtin::data_to_h ||
          builtin_for(klass, MRB_SYM(initialize)) != Builtin::data_initialize ||
          builtin_for(klass->c, MRB_SYM(new)) != Builtin::data_new)
        return false;
      std::vector<Value> fields = read_fields();
      return assign_members(fields, *members, *call.keywords) &&
             give(make_virtual({.tag = MRB_TT_STRUCT, .klass = klass, .is_frozen = true}, fields));
    }
    default: return false;
  }
}

}  // namespace gmr::jit
