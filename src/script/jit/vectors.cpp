// Vec2, as two Floats that are allocated only if they are kept. modules/core/bind/maths.cpp has the
// methods that this must agree with.
#include "script/jit/translator.hpp"
#include "script/values.hpp"

namespace gmr::jit {

Value Translator::make_vec2(Components components) {
  return make_virtual({MRB_TT_CDATA, runtime_.builtins.vec2_class},
                      {real(components[0]), real(components[1])});
}

Operand Translator::native_of(const Value& object, const mrb_data_type& type) {
  const Operand actual =
      recall_word(object, Memo::native_type, pointer_width, offsetof(RData, type));
  check_usual({Condition::equal, actual, out_.pointer(&type)});
  return recall_word(object, Memo::native, pointer_width, offsetof(RData, data));
}

std::optional<Translator::Components> Translator::components_of(const Value& value) {
  if (!is(value, MRB_TT_CDATA)) return std::nullopt;
  if (const VirtualObject* object = virtual_of(value))
    return Components{object->fields[0].bits, object->fields[1].bits};
  const Operand data = native_of(make_real(value), ruby::type_of<Vec2>);
  return Components{out_.load(Width::f64, data, offsetof(Vec2, x)),
                    out_.load(Width::f64, data, offsetof(Vec2, y))};
}

// The engine refuses an argument that is not finite. If one is not, their sum less itself is NaN.
void Translator::check_finite(std::span<const Operand> numbers) {
  const Operand sum =
      numbers[0] == numbers[1] ? numbers[0] : out_.binary(Op::add, numbers[0], numbers[1]);
  check_usual({Condition::less_equal, out_.binary(Op::subtract, sum, sum), out_.float_constant(0)});
}

bool Translator::vector_builtin(Call& call, Builtin builtin) {
  const std::vector<Value>& arguments = call.arguments;
  if (feedback().missed) return false;
  if (builtin == Builtin::vec2_initialize) {
    if (!is(call.receiver, MRB_TT_CLASS) || arguments.size() != 2 || !is_number(arguments[0]) ||
        !is_number(arguments[1]))
      return false;
    const Components given{as_float(arguments[0]), as_float(arguments[1])};
    check_finite(given);
    return give(make_vec2(given));
  }
  const bool is_unary = builtin == Builtin::vec2_x || builtin == Builtin::vec2_y ||
                        builtin == Builtin::vec2_negate || builtin == Builtin::vec2_length;
  const std::optional<Components> a =
      arguments.size() == (is_unary ? 0 : 1) ? components_of(call.receiver) : std::nullopt;
  if (!a) return false;
  const auto each = [&](Op op, Components left, Components right) {
    return Components{out_.binary(op, left[0], right[0]), out_.binary(op, left[1], right[1])};
  };
  const auto dot = [&](Components right) {
    const Components products = each(Op::multiply, *a, right);
    return out_.binary(Op::add, products[0], products[1]);
  };
  const Operand zero = out_.float_constant(0);
  if (builtin == Builtin::vec2_x || builtin == Builtin::vec2_y)
    return give(real((*a)[builtin == Builtin::vec2_y ? 1 : 0]));
  if (builtin == Builtin::vec2_negate) return give(make_vec2(each(Op::subtract, {zero, zero}, *a)));
  if (builtin == Builtin::vec2_length) return give(real(out_.unary(Op::square_root, dot(*a))));

  const bool scales = (builtin == Builtin::vec2_multiply || builtin == Builtin::vec2_divide) &&
                      is_number(arguments[0]);
  const Operand factor = scales ? as_float(arguments[0]) : 0;
  const std::optional<Components> b =
      scales ? Components{factor, factor} : components_of(arguments[0]);
  if (!b) return false;
  check_finite(*b);
  switch (builtin) {
    case Builtin::vec2_dot: return give(real(dot(*b)));
    case Builtin::vec2_add: return give(make_vec2(each(Op::add, *a, *b)));
    case Builtin::vec2_subtract: return give(make_vec2(each(Op::subtract, *a, *b)));
    case Builtin::vec2_multiply: return give(make_vec2(each(Op::multiply, *a, *b)));
    default:
      for (const Operand divisor : *b) check_usual(!Test{Condition::equal, divisor, zero});
      return give(make_vec2(each(Op::divide, *a, *b)));
  }
}

}  // namespace gmr::jit
