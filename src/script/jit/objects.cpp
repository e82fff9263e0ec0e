// Objects: those that need not be allocated, instance variables, and what every object can be
// asked.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/presym.h>

#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"
#include "script/language/internals.hpp"

namespace gmr::jit {
namespace {

Value as_field(Value value) { return {.tag = value.tag, .bits = value.bits, .id = value.id}; }

}  // namespace

Value Translator::make_virtual(ObjectKind kind, std::vector<Value> fields) {
  for (Value& field : fields) field = as_field(make_real(field));
  assume(kind.klass);
  Value value = typed(kind.tag, 0, kind.klass);
  value.is_virtual = true;
  state_.objects.push_back({value.id, kind, std::move(fields)});
  return value;
}

// Null unless it is still virtual. The pointer is good until the next object is made.
VirtualObject* Translator::virtual_of(const Value& value) {
  if (!value.is_virtual) return nullptr;
  const auto found = std::ranges::find(state_.objects, value.id, &VirtualObject::id);
  return found != state_.objects.end() && found->address == 0 ? &*found : nullptr;
}

Value Translator::make_real(Value value) {
  let_escape(value);
  return make_real_for_stack(value);
}

// For a value that goes no further than the unit's own frames and slots.
Value Translator::make_real_for_stack(Value value) {
  if (!value.is_virtual) return value;
  value.is_virtual = value.stored = false;
  if (value.closure >= 0) {
    // A Proc can only be made where the code makes it, so this pass is lost.
    revise(frames_[closures_[value.closure].home].hints->captured);
    settled_ = false;
    value.bits = out_.variable(false);
    return value;
  }
  VirtualObject& object = *std::ranges::find(state_.objects, value.id, &VirtualObject::id);
  const std::vector<Value>& fields = object.fields;
  if (object.address == 0 && object.kind.tag == MRB_TT_CDATA) {
    object.address =
        out_.call<helpers::make_vec2>(runtime_address(), fields[0].bits, fields[1].bits);
  } else if (object.address == 0) {
    for (int i = 0; i < std::ssize(fields); ++i) store_scratch(i, fields[i]);
    const Operand kind = out_.pointer(&unit_.kinds.emplace_back(object.kind));
    object.address =
        out_.call<helpers::make_object>(runtime_address(), kind, out_.constant(std::ssize(fields)));
  }
  value.bits = object.address;
  if (object.kind.tag == MRB_TT_OBJECT) value.shape = object.kind.shape;
  learn(value);
  return value;
}

void Translator::drop_unused_virtuals() {
  const Slots live = live_slots();
  for (int slot = 0; slot < std::ssize(state_.slots); ++slot) {
    if (state_.slots[slot].is_virtual && !live[slot]) state_.slots[slot] = unknown();
  }
  std::erase_if(state_.objects, [&](const VirtualObject& object) {
    return std::ranges::none_of(state_.slots, [&](const Value& value) {
      return value.is_virtual && value.id == object.id;
    });
  });
}

// Only for flags from the sixth bit on.
void Translator::check_flags_clear(const Value& object, std::uint32_t flags) {
  const Operand upper_half = out_.load(Width::u16, object.bits, layout::header_word + 2);
  check_usual(!Test{Condition::shares_bits, upper_half,
                    out_.constant(flags >> (16 - layout::flags_shift))});
}

void Translator::check_not_frozen(const Value& object) {
  recall(object.id, Memo::not_frozen, [&] {
    check_flags_clear(object, MRB_FL_OBJ_IS_FROZEN);
    return nil();
  });
}

void Translator::read_variable(const Value& object, mrb_sym name, Feedback& seen) {
  if (const VirtualObject* fields = is(object, MRB_TT_OBJECT) ? virtual_of(object) : nullptr) {
    const int index = mrb_shape_find(mrb_, fields->kind.shape, name);
    give(index >= 0 ? fields->fields[index] : nil());
    return;
  }
  const auto by_shape = [&](Value known) {
    const int index = mrb_shape_find(mrb_, known.shape, name);
    give(index < 0 ? nil() : recall(known.id, index, [&] {
      return load_value(recall_word(known, Memo::slots, pointer_width, offsetof(RShaped, slots)),
                        index * layout::value_size);
    }));
  };
  with_shape(make_real(object), seen, by_shape, [&](Value any) {
    out_.call<helpers::get_variable>(runtime_address(), any.tag, raw_bits(any),
                                     out_.constant(name));
    give(load_scratch(0));
  });
}

void Translator::write_any_variable(const Value& object, mrb_sym name, const Value& value) {
  store_scratch(0, value);
  const Operand done = out_.call<helpers::set_variable>(runtime_address(), object.tag,
                                                        raw_bits(object), out_.constant(name));
  check_usual(!Test{Condition::equal, done, out_.constant(0)});
  // Any other value may be the same object.
  for (Value& slot : state_.slots) slot.shape = &mrb_no_shape;
  state_.memos.clear();
}

void Translator::write_known_variable(Value object, mrb_sym name, const Value& value) {
  const int index = mrb_shape_find(mrb_, object.shape, name);
  if (index < 0) {
    write_any_variable(object, name, value);
    object.shape = mrb_shape_add(mrb_, object.shape, name);
    return learn(object);
  }
  check_not_frozen(object);
  const Operand slots = recall_word(object, Memo::slots, pointer_width, offsetof(RShaped, slots));
  const bool keeps_tag = std::ranges::any_of(state_.memos, [&](const Memo& memo) {
    return memo.object == object.id && memo.key == index && memo.value.tag == value.tag;
  });
  keeps_tag ? out_.store(Width::i64, slots, index * layout::value_size, value.bits)
            : store_value(slots, index * layout::value_size, value);
  write_barrier(object.bits, value);
  std::erase_if(state_.memos,
                [&](const Memo& memo) { return memo.object > 0 && memo.key == index; });
  recall(object.id, index, [&] {
    Value stored = value;
    stored.closure = -1;
    return stored;
  });
}

void Translator::write_variable(const Value& object, mrb_sym name, const Value& given,
                                Feedback& seen) {
  if (given.is_virtual) snapshot();
  const Value value = make_real(given);
  if (VirtualObject* fields = is(object, MRB_TT_OBJECT) ? virtual_of(object) : nullptr) {
    const int index = mrb_shape_find(mrb_, fields->kind.shape, name);
    if (index >= 0) {
      fields->fields[index] = as_field(value);
      return;
    }
    const mrb_shape* shape = mrb_shape_add(mrb_, fields->kind.shape, name);
    if (shape != &mrb_no_shape && fields->fields.size() < most_fields) {
      fields->kind.shape = shape;
      return fields->fields.push_back(as_field(value));
    }
  }
  // A writer's call gives the value, and the instruction leaves its register as it is.
  const bool is_call = top().instruction().op != OP_SETIV;
  const auto by_shape = [&](Value known) {
    write_known_variable(known, name, value);
    if (is_call) give(value);
  };
  with_shape(make_real(object), seen, by_shape, [&](Value any) {
    write_any_variable(any, name, value);
    if (is_call) give(value);
  });
}

// The readers and writers of attr_accessor and of a Struct.
bool Translator::access_attribute(Call& call, const Method& method) {
  const std::uint32_t kind =
      method.proc != nullptr ? method.proc->flags & (MRB_PROC_ATTR_READER | MRB_PROC_ATTR_WRITER)
                             : 0;
  const bool writes = kind == MRB_PROC_ATTR_WRITER;
  if (kind == 0 || call.keywords || call.arguments.size() != (writes ? 1 : 0) || feedback().missed)
    return false;
  const mrb_value key = method.proc->e.env->stack[0];
  if (mrb_integer_p(key)) {
    if (!is(call.receiver, MRB_TT_STRUCT)) return false;
    const Operand index = out_.constant(mrb_integer(key));
    if (writes)
      return write_item(call.receiver, index, call.arguments[0]) && give(call.arguments[0]);
    return give(read_item(call.receiver, index, false));
  }
  if (!writes) {
    read_variable(call.receiver, mrb_symbol(key), *call.feedback);
    return true;
  }
  const bool was_virtual = virtual_of(call.receiver) != nullptr;
  write_variable(call.receiver, mrb_symbol(key), call.arguments[0], *call.feedback);
  if (was_virtual && reachable_) give(call.arguments[0]);
  return true;
}

// As `equal?`. Nothing if neither tag is known, or if one may be a Float.
std::optional<Test> Translator::identity_test(Value a, Value b) {
  const auto fact = [&](bool holds) {
    return Test{Condition::equal, out_.constant(1), out_.constant(holds ? 1 : 0)};
  };
  for (Value* value : {&a, &b}) {
    if (value->closure < 0 && virtual_of(*value) == nullptr) *value = make_real(*value);
  }
  if (a.is_virtual || b.is_virtual) return fact(a.id == b.id);
  if (!tag_of(a)) std::swap(a, b);
  const auto tag = tag_of(a);
  if (!tag) return std::nullopt;
  if (tag_of(b)) return b.tag != a.tag ? fact(false) : Test{Condition::equal, a.bits, b.bits};
  if (tag == MRB_TT_FLOAT) return std::nullopt;
  if (tag == MRB_TT_TRUE) return Test{Condition::equal, b.tag, a.tag};
  const Operand bits_differ = out_.binary(Op::bit_xor, bits_as(*tag, b.bits), a.bits);
  return Test{Condition::equal,
              out_.binary(Op::bit_or, out_.binary(Op::bit_xor, b.tag, a.tag), bits_differ),
              out_.constant(0)};
}

bool Translator::inherits(RClass* klass, RClass* ancestor) {
  assume(klass);
  assume(ancestor);
  RObject instance{};
  instance.c = klass;
  instance.tt = MRB_TT_OBJECT;
  return mrb_obj_is_kind_of(mrb_, mrb_obj_value(&instance), ancestor);
}

bool Translator::answer_respond_to(RClass* klass, const Value& name) {
  const auto known = constant_of(name);
  if (!known || !mrb_symbol_p(*known)) return false;
  if (const auto method = assume_method(klass, mrb_symbol(*known)))
    return method->is_public && give(boolean(true));
  const auto hook = assume_method(klass, MRB_SYM_Q(respond_to_missing));
  return hook && hook->identity == runtime_.builtins.responds_to_nothing &&
         !mrb_obj_respond_to(mrb_, klass, mrb_symbol(*known)) && give(boolean(false));
}

bool Translator::object_builtin(Call& call, Builtin builtin) {
  const Value& self = call.receiver;
  RClass* klass = class_of(self);
  const auto module_in = [&](const Value& value) {
    const auto known = constant_of(value);
    return known && (mrb_class_p(*known) || mrb_module_p(*known)) ? mrb_class_ptr(*known) : nullptr;
  };
  const auto give_kind_of = [&](const Value& value, RClass* module) {
    if (module == nullptr) return false;
    if (class_of(value) != nullptr) return give(boolean(inherits(class_of(value), module)));
    const Operand is_one = out_.call<helpers::is_kind_of>(out_.pointer(mrb_), value.tag,
                                                          raw_bits(value), out_.pointer(module));
    return give(boolean(!Test{Condition::equal, is_one, out_.constant(0)}));
  };
  if (call.arguments.size() == 1) {
    const Value& other = call.arguments[0];
    switch (builtin) {
      case Builtin::case_equal:
        if (is_number(self) || is(self, MRB_TT_BIGINT) ||
            builtin_for(klass, MRB_OPSYM(eq)) != Builtin::identical)
          return false;
        [[fallthrough]];
      case Builtin::identical: {
        const std::optional<Test> same = identity_test(self, other);
        return same && give(boolean(*same));
      }
      case Builtin::is_a: return give_kind_of(self, module_in(other));
      case Builtin::is_instance_of:
        return module_in(other) != nullptr &&
               give(boolean(mrb_class_real(klass) == module_in(other)));
      case Builtin::responds_to: return answer_respond_to(klass, other);
      case Builtin::includes_object: return give_kind_of(other, module_in(self));
      default: return false;
    }
  }
  if (!call.arguments.empty()) return false;
  switch (builtin) {
    case Builtin::class_of: return give(literal(mrb_obj_value(mrb_class_real(klass))));
    case Builtin::itself: return give(self);
    case Builtin::gives_true:
    case Builtin::gives_false: return give(boolean(builtin == Builtin::gives_true));
    case Builtin::is_false: return give(boolean(!truth_of(self)));
    case Builtin::block_given: {
      const int level = outermost_level();
      const Frame& frame = frames_[level];
      const bool is_method = level > 0 ? !frame.has_own_environment()
                                       : unit_.scope.flags == (MRB_PROC_SCOPE | MRB_PROC_STRICT) &&
                                             !unit_.scope.at_base;
      if (!is_method || frame.code->instructions[0].op != OP_ENTER) return false;
      return give(boolean(!nil_test(read_slot(frame.head.base + frame.code->block_register()))));
    }
    case Builtin::proc_is_lambda:
      return self.closure >= 0 && give(boolean(closures_[self.closure].is_lambda));
    case Builtin::proc_arity: {
      if (self.closure < 0) return false;
      RProc proc{};
      proc.body.irep = closures_[self.closure].irep;
      proc.flags = closures_[self.closure].is_lambda ? MRB_PROC_STRICT : 0;
      return give(integer(out_.constant(mrb_proc_arity(&proc))));
    }
    default: return false;
  }
}

}  // namespace gmr::jit
