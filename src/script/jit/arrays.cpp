// Arrays, Structs, which are laid out like them, and Ranges.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/range.h>

#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

constexpr Width length_width = width_of<mrb_ssize>;
constexpr std::size_t length_offset = offsetof(RArray, as.heap.len);

}  // namespace

Value Translator::make_array(std::vector<Value> items) {
  return make_virtual({MRB_TT_ARRAY, mrb_->array_class}, std::move(items));
}

// The instructions that make or extend an Array, a Hash or a Range.
bool Translator::make_collection(const Bytecode& at) {
  const auto values = [&](int first, int count) {
    std::vector<Value> list;
    list.reserve(count);
    for (int i = 0; i < count; ++i) list.push_back(get(first + i));
    return list;
  };
  const auto fields_of = [&](int reg, mrb_vtype tag) {
    const VirtualObject* object = is(get(reg), tag) ? virtual_of(get(reg)) : nullptr;
    return object != nullptr ? std::optional(object->fields) : std::nullopt;
  };
  const auto give_array = [&](std::vector<Value> items) {
    return items.size() <= most_fields && give(make_array(std::move(items)));
  };
  const auto give_hash = [&](std::vector<Value> pairs) {
    const std::optional<Value> hash = make_hash(std::move(pairs));
    return hash && give(*hash);
  };
  switch (at.op) {
    case OP_ARRAY: return give_array(values(at.a, at.b));
    case OP_ARRAY2: return give_array(values(at.b, at.c));
    case OP_HASH: return give_hash(values(at.a, 2 * at.b));
    case OP_ARYSPLAT: {
      const auto items = fields_of(at.a, MRB_TT_ARRAY);
      return items ? give_array(*items) : copy_splat(get(at.a));
    }
    case OP_ARYCAT:
    case OP_ARYPUSH:
    case OP_HASHCAT: {
      // The first register has a collection that is still being built, which nothing else refers
      // to.
      const mrb_vtype tag = at.op == OP_HASHCAT ? MRB_TT_HASH : MRB_TT_ARRAY;
      auto items =
          at.op == OP_ARYCAT && is_nil(get(at.a)) ? std::vector<Value>() : fields_of(at.a, tag);
      const auto more = at.op == OP_ARYPUSH ? values(at.a + 1, at.b) : fields_of(at.a + 1, tag);
      if (at.op == OP_ARYCAT && is_nil(get(at.a)) && !more) return copy_splat(get(at.a + 1));
      if (!items || !more) return false;
      items->insert(items->end(), more->begin(), more->end());
      return tag == MRB_TT_HASH ? give_hash(*items) : give_array(*items);
    }
    case OP_RANGE_INC:
    case OP_RANGE_EXC:
      with_tag(get(at.a), at.feedback.arguments[0], [&](Value first) {
        with_tag(get(at.a + 1), at.feedback.arguments[1], [&](Value last) {
          if (!is_number(first) || !(is_number(last) || is_nil(last))) return step();
          give(make_virtual({MRB_TT_RANGE, mrb_->range_class, nullptr, at.op == OP_RANGE_EXC},
                            {first, last}));
        });
      });
      return true;
    default: return false;
  }
}

// Gives the items of a real Array as a new one.
bool Translator::copy_splat(const Value& value) {
  if (feedback().missed || feedback().arguments[0] != Tags{1} << MRB_TT_ARRAY) return false;
  const Value array = expect(make_real(value), {MRB_TT_ARRAY}, {Reason::miss});
  const Operand copy = out_.call<helpers::copy_array>(runtime_address(), array.bits);
  check_usual(!Test{Condition::equal, copy, out_.constant(0)});
  return give(typed(MRB_TT_ARRAY, copy, mrb_->array_class));
}

// The instructions of a multiple assignment.
bool Translator::take_apart(const Bytecode& at) {
  if (at.op != OP_TOARY && at.op != OP_AREF) return false;
  Value array = get(at.op == OP_AREF ? at.b : at.a);
  const bool was_array = at.op == OP_AREF ? at.feedback.arguments[0] == Tags{1} << MRB_TT_ARRAY
                                          : std::ranges::all_of(at.feedback.types, [](Type type) {
                                              return type.tag == MRB_TT_ARRAY;
                                            });
  if (!tag_of(array) && was_array && at.feedback.recompilations == 0)
    array = expect(array, {MRB_TT_ARRAY}, {});
  return is(array, MRB_TT_ARRAY) &&
         (at.op == OP_TOARY || give(read_item(array, out_.constant(at.c), at.feedback.missed)));
}

Operand Translator::length_of(const Value& array) {
  if (const VirtualObject* object = virtual_of(array))
    return out_.constant(std::ssize(object->fields));
  return recall_word(make_real(array), Memo::length, length_width, length_offset);
}

Operand Translator::item_address(const Value& array, Operand index) {
  const Operand items =
      recall_word(array, Memo::items, pointer_width, offsetof(RArray, as.heap.ptr));
  const Operand offset =
      out_.binary(Op::shift_left, index, out_.constant(std::countr_zero(layout::value_size)));
  return offset == out_.constant(0) ? items : out_.binary(Op::add, items, offset);
}

Value Translator::read_item(Value array, Operand index, bool may_be_outside) {
  if (out_.is_constant(index) && out_.value_of(index) < 0 &&
      (!may_be_outside || virtual_of(array) != nullptr)) {
    index = out_.binary(Op::add, index, length_of(array));
  }
  if (const VirtualObject* object = out_.is_constant(index) ? virtual_of(array) : nullptr) {
    const auto place = static_cast<std::uint64_t>(out_.value_of(index));
    return place < object->fields.size() ? object->fields[place] : nil();
  }
  array = make_real(array);
  if (may_be_outside)
    return load_value(out_.call<helpers::array_entry>(runtime_address(), array.bits, index), 0);
  check_usual({Condition::below_unsigned, index, length_of(array)});
  return load_value(item_address(array, index), 0);
}

bool Translator::write_item(Value array, Operand index, const Value& given) {
  if (feedback().missed) return false;
  const Value item = make_real(given);
  VirtualObject* object = out_.is_constant(index) ? virtual_of(array) : nullptr;
  if (object != nullptr &&
      static_cast<std::uint64_t>(out_.value_of(index)) < object->fields.size()) {
    object->fields[out_.value_of(index)] = {.tag = item.tag, .bits = item.bits, .id = item.id};
    return true;
  }
  array = make_real(array);
  check_flags_clear(array, MRB_FL_OBJ_IS_FROZEN | MRB_ARY_SHARED);
  check_usual({Condition::below_unsigned, index, length_of(array)});
  store_value(item_address(array, index), 0, item);
  write_barrier(array.bits, item);
  return true;
}

void Translator::push_item(Value array, const Value& item) {
  check_flags_clear(array, MRB_FL_OBJ_IS_FROZEN | MRB_ARY_SHARED);
  const int refused = exit_for({Reason::miss});
  const Operand length = length_of(array);
  const Label has_room = out_.label();
  out_.branch({Condition::less, length,
               out_.load(length_width, array.bits, offsetof(RArray, as.heap.aux.capa))},
              has_room);
  out_.exit_if({Condition::equal, out_.call<helpers::grow_array>(runtime_address(), array.bits),
                out_.constant(0)},
               refused);
  out_.place(has_room);
  std::erase_if(state_.memos, [](const Memo& memo) {
    return memo.key == Memo::length || memo.key == Memo::items;
  });
  store_value(item_address(array, length), 0, item);
  out_.store(length_width, array.bits, length_offset,
             out_.binary(Op::add, length, out_.constant(1)));
  write_barrier(array.bits, item);
}

bool Translator::array_builtin(Call& call, Builtin builtin) {
  const Value& array = call.receiver;
  const std::vector<Value>& arguments = call.arguments;
  const bool missed = feedback().missed;
  if (!is(array, MRB_TT_ARRAY)) return false;
  if (builtin == Builtin::array_push) {
    if (arguments.size() != 1 || missed) return false;
    const Value item = make_real(arguments[0]);
    push_item(make_real(array), item);
    return give(array);
  }
  if (!arguments.empty()) {
    if (!is(arguments[0], MRB_TT_INTEGER)) return false;
    if (builtin == Builtin::array_read && arguments.size() == 1)
      return give(read_item(array, arguments[0].bits, missed));
    return builtin == Builtin::array_write && arguments.size() == 2 &&
           write_item(array, arguments[0].bits, arguments[1]) && give(arguments[1]);
  }

  const VirtualObject* object = virtual_of(array);
  switch (builtin) {
    case Builtin::array_size: return give(integer(length_of(array)));
    case Builtin::array_is_empty:
      return give(boolean(Test{Condition::equal, length_of(array), out_.constant(0)}));
    case Builtin::array_first: return give(read_item(array, out_.constant(0), missed));
    case Builtin::array_last: return give(read_item(array, out_.constant(-1), missed));
    case Builtin::array_single_value:
      return object != nullptr && give(object->fields.empty()       ? nil()
                                       : object->fields.size() == 1 ? object->fields[0]
                                                                    : array);
    case Builtin::array_pop: {
      if (missed) return false;
      const Value real_array = make_real(array);
      check_not_frozen(real_array);
      const Operand last = out_.binary(Op::subtract, length_of(real_array), out_.constant(1));
      const Value item = read_item(real_array, last, false);
      out_.store(length_width, real_array.bits, length_offset, last);
      std::erase_if(state_.memos, [](const Memo& memo) { return memo.key == Memo::length; });
      return give(item);
    }
    case Builtin::array_min:
    case Builtin::array_max: {
      if (object == nullptr || object->fields.size() != 2 || missed) return false;
      const Value second = object->fields[1];
      // An item that is not known to be a number is taken to be one of the kind that the other is.
      Value a = object->fields[0];
      Value b = second;
      if (!tag_of(a) && is_number(b)) a = expect(a, {*tag_of(b)}, {Reason::miss});
      if (!tag_of(b) && is_number(a)) b = expect(b, {*tag_of(a)}, {Reason::miss});
      if (!is_number(a) || !is_number(b)) return false;
      Operand x = a.bits;
      Operand y = b.bits;
      if (is(a, MRB_TT_FLOAT) || is(b, MRB_TT_FLOAT)) {
        x = as_float(a);
        y = as_float(b);
        for (const Operand number : {x, y})
          check_usual(
              {Condition::less, out_.unary(Op::absolute, number), out_.float_constant(0x1p53)});
      }
      fork(
          builtin == Builtin::array_min ? Test{Condition::less, y, x} : Test{Condition::less, x, y},
          [&] { give(b); });
      return give(a);
    }
    default: return false;
  }
}

bool Translator::range_builtin(Call& call, Builtin builtin) {
  if (!is(call.receiver, MRB_TT_RANGE) || !call.arguments.empty() || feedback().missed)
    return false;
  const int end = builtin == Builtin::range_end ? 1 : 0;
  if (const VirtualObject* object = virtual_of(call.receiver)) {
    return give(builtin == Builtin::range_excludes_end ? boolean(object->kind.excludes_end)
                                                       : object->fields[end]);
  }
  const Value range = make_real(call.receiver);
  const Operand zero = out_.constant(0);
  const Operand edges = out_.load(pointer_width, range.bits, offsetof(RRange, edges));
  check_usual(!Test{Condition::equal, edges, zero});
  if (builtin != Builtin::range_excludes_end)
    return give(load_value(edges, end * layout::value_size));
  return give(boolean(
      !Test{Condition::equal, out_.load(Width::u8, range.bits, offsetof(RRange, excl)), zero}));
}

}  // namespace gmr::jit
