// Abstract values, and moving them between operands and memory.
#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

constexpr std::size_t most_memos = 24;

bool is_on_heap(mrb_vtype tag) { return tag > MRB_TT_CPTR; }

// The rest of a Symbol's bits, and of a short pointer's, is not defined.
Width width_for(mrb_vtype tag) {
  if (tag == MRB_TT_FLOAT) return Width::f64;
  if (tag == MRB_TT_SYMBOL) return Width::u32;
  return is_on_heap(tag) ? pointer_width : Width::i64;
}

}  // namespace

Value Translator::typed(mrb_vtype tag, Operand bits, RClass* klass) {
  return {.tag = out_.constant(tag), .bits = bits, .id = ++last_id_, .klass = klass};
}

// The tag of false is 0, and that of true is 1.
Value Translator::boolean(Test test) {
  return {.tag = out_.compare(test), .bits = out_.constant(1), .id = ++last_id_};
}

Value Translator::literal(mrb_value value) {
  if (mrb_float_p(value)) return real(out_.float_constant(mrb_float(value)));
  if (mrb_symbol_p(value)) return typed(MRB_TT_SYMBOL, out_.constant(mrb_symbol(value)));
  if (mrb_immediate_p(value)) return typed(mrb_type(value), out_.constant(value.value.i));
  // An object can be given a singleton class at any time, but then keeps it.
  RClass* klass = mrb_basic_ptr(value)->c;
  const bool is_final = klass != nullptr && klass->tt == MRB_TT_SCLASS;
  return typed(mrb_type(value), out_.pointer(mrb_ptr(value)), is_final ? klass : nullptr);
}

std::optional<mrb_vtype> Translator::tag_of(const Value& value) const {
  if (!out_.is_constant(value.tag)) return std::nullopt;
  return static_cast<mrb_vtype>(out_.value_of(value.tag));
}

std::optional<mrb_value> Translator::constant_of(const Value& value) const {
  if (!out_.is_constant(value.tag) || !out_.is_constant(value.bits)) return std::nullopt;
  return value_of(out_.value_of(value.tag), out_.value_of(value.bits));
}

bool Translator::is_nil(const Value& value) const {
  const auto known = constant_of(value);
  return known && mrb_nil_p(*known);
}

RClass* Translator::class_of(const Value& value) const {
  const auto tag = tag_of(value);
  if (!tag || is_on_heap(*tag)) return value.klass;
  if (*tag == MRB_TT_FALSE && !out_.is_constant(value.bits)) return nullptr;
  return mrb_class(mrb_, value_of(*tag, is_nil(value) ? 0 : 1));
}

Test Translator::truth_of(const Value& value) {
  return out_.origin_of(value.tag).value_or(
      !Test{Condition::equal, value.tag, out_.constant(MRB_TT_FALSE)});
}

Test Translator::nil_test(const Value& value) {
  const Operand zero = out_.constant(0);
  if (tag_of(value).value_or(MRB_TT_FALSE) != MRB_TT_FALSE)
    return {Condition::equal, value.tag, zero};
  if (out_.is_constant(value.bits) && value.bits != zero)
    return {Condition::equal, value.bits, zero};
  return {Condition::equal, out_.binary(Op::bit_or, value.tag, value.bits), zero};
}

Operand Translator::raw_bits(const Value& value) {
  return out_.is_float(value.bits) ? out_.unary(Op::bits_of_float, value.bits) : value.bits;
}

Operand Translator::bits_as(mrb_vtype tag, Operand raw) {
  if (tag == MRB_TT_TRUE) return out_.constant(1);
  if (tag == MRB_TT_FLOAT) return out_.unary(Op::float_from_bits, raw);
  return width_for(tag) == Width::u32 ? out_.binary(Op::bit_and, raw, out_.constant(UINT32_MAX))
                                      : raw;
}

Value Translator::read_slot(int slot) {
  Value& value = state_.slots[slot];
  const std::size_t offset = slot * layout::value_size;
  if (value.bits == 0 && !value.is_virtual) {
    const auto tag = tag_of(value);
    value.bits = out_.load(tag ? width_for(*tag) : Width::i64, registers_, offset);
  }
  if (value.tag == 0) value.tag = out_.load(Width::u32, registers_, offset + layout::tag);
  return value;
}

void Translator::write_slot(int slot, Value value) {
  while (static_cast<int>(state_.slots.size()) <= slot) state_.slots.push_back(unknown());
  unit_.registers = std::max(unit_.registers, slot + 1);
  // It may have been allocated since this copy was taken.
  if (value.is_virtual && value.closure < 0 && virtual_of(value) == nullptr)
    value = make_real(value);
  value.stored = false;
  state_.slots[slot] = value;
}

bool Translator::give(const Value& result) {
  set(result_register(), result);
  return true;
}

void Translator::store_slot(int slot) {
  if (state_.slots[slot].stored) return;
  const Value value = make_real_for_stack(state_.slots[slot]);
  store_value(registers_, slot * layout::value_size, value);
  (state_.slots[slot] = value).stored = true;
}

Value Translator::load_value(Operand address, std::size_t offset) {
  const Operand tag = out_.load(Width::u32, address, offset + layout::tag);
  return {.tag = tag, .bits = out_.load(Width::i64, address, offset), .id = ++last_id_};
}

void Translator::store_value(Operand address, std::size_t offset, const Value& value) {
  out_.store(Width::i64, address, offset, value.bits);
  out_.store(Width::u32, address, offset + layout::tag, value.tag);
}

void Translator::write_barrier(Operand owner, const Value& value) {
  const auto tag = tag_of(value);
  if (tag ? !is_on_heap(*tag) : out_.is_constant(value.bits) && out_.origin_of(value.tag)) return;
  const Label done = out_.label();
  const Operand header = out_.load(Width::u32, owner, layout::header_word);
  out_.branch(!Test{Condition::shares_bits, header, out_.constant(layout::black)}, done);
  out_.call<helpers::write_barrier>(out_.pointer(mrb_), owner, value.tag, value.bits);
  out_.place(done);
}

Value Translator::load_scratch(int index) {
  return load_value(out_.pointer(runtime_.scratch.data()), index * layout::value_size);
}

void Translator::store_scratch(int index, const Value& value) {
  store_value(out_.pointer(runtime_.scratch.data()), index * layout::value_size, value);
}

void Translator::learn(const Value& value) {
  const auto update = [&](Value& copy) {
    if (copy.id != value.id) return;
    const bool stored = copy.stored;
    const std::int16_t closure = copy.closure;
    copy = value;
    copy.stored = stored;
    copy.closure = closure;
  };
  for (Value& slot : state_.slots) update(slot);
  for (Memo& memo : state_.memos) update(memo.value);
}

Value Translator::recall(int object, int key, FunctionRef<Value()> read) {
  for (const Memo& memo : state_.memos) {
    if (memo.object == object && memo.key == key) return memo.value;
  }
  const Value value = read();
  if (state_.memos.size() == most_memos) state_.memos.erase(state_.memos.begin());
  state_.memos.push_back({object, key, value});
  return value;
}

Operand Translator::recall_word(const Value& object, Memo::Key key, Width width,
                                std::size_t offset) {
  return recall(object.id, key, [&] { return integer(out_.load(width, object.bits, offset)); })
      .bits;
}

}  // namespace gmr::jit
