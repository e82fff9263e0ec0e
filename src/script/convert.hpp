#pragma once

#include <mruby.h>
#include <mruby/array.h>
#include <mruby/error.h>
#include <mruby/hash.h>
#include <mruby/range.h>
#include <mruby/string.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "script/vm.hpp"

// Conversions between Ruby values and C++ types. Convert<T> has `from`, `to` or both. A `from`
// throws an Error for a value that does not fit, and runs no Ruby code unless it throws.

namespace gmr::ruby {

template <class T>
struct Convert;

template <class T>
decltype(auto) from_ruby(mrb_state* mrb, mrb_value value) {
  return Convert<std::remove_cvref_t<T>>::from(mrb, value);
}

template <class T>
mrb_value to_ruby(mrb_state* mrb, const T& value) {
  return Convert<std::decay_t<const T>>::to(mrb, value);
}

// A short `inspect`, for messages.
std::string describe(mrb_state* mrb, mrb_value value);
// Throws "expected <wanted>, got <value>".
[[noreturn]] void fail_type(mrb_state* mrb, mrb_value value, std::string_view wanted);

template <>
struct Convert<mrb_value> {
  static mrb_value from(mrb_state* /*mrb*/, mrb_value value) { return value; }
  static mrb_value to(mrb_state* /*mrb*/, mrb_value value) { return value; }
};

template <>
struct Convert<RClass*> {
  static mrb_value to(mrb_state* /*mrb*/, RClass* type) { return mrb_obj_value(type); }
};

// Any value, to be stored in a Traceable.
template <>
struct Convert<ScriptValue> {
  static ScriptValue from(mrb_state* mrb, mrb_value value);
  static mrb_value to(mrb_state* mrb, const ScriptValue& value);
};

// By Ruby's truthiness.
template <>
struct Convert<bool> {
  static bool from(mrb_state* /*mrb*/, mrb_value value) { return mrb_test(value); }
  static mrb_value to(mrb_state* /*mrb*/, bool value) { return mrb_bool_value(value); }
};

// A Float, or an Integer of any size.
inline bool is_number(mrb_value value) {
  return mrb_float_p(value) || mrb_integer_p(value) || mrb_bigint_p(value);
}

// An Integer of any size in decimal, and back. `digits` may start with a minus.
std::string integer_text(mrb_state* mrb, mrb_value integer);
mrb_value integer_from_text(mrb_state* mrb, std::string_view digits);

// Always finite.
template <>
struct Convert<double> {
  static double from(mrb_state* mrb, mrb_value value) {
    if (mrb_float_p(value) && std::isfinite(mrb_float(value))) [[likely]] {
      return mrb_float(value);
    }
    return mrb_integer_p(value) ? static_cast<double>(mrb_integer(value)) : from_other(mrb, value);
  }
  static mrb_value to(mrb_state* mrb, double value) {
    static_cast<void>(mrb);
    mrb_value result;
    SET_FLOAT_VALUE(mrb, result, value);
    return result;
  }
  // Takes a big integer, and refuses the rest.
  static double from_other(mrb_state* mrb, mrb_value value);
};

// A Float is rounded down.
std::int64_t integer_from(mrb_state* mrb, mrb_value value, std::int64_t low, std::int64_t high);

template <std::integral T>
struct Convert<T> {
  static T from(mrb_state* mrb, mrb_value value) {
    constexpr auto high = sizeof(T) < 8 ? std::int64_t(std::numeric_limits<T>::max()) : INT64_MAX;
    return static_cast<T>(integer_from(mrb, value, std::numeric_limits<T>::min(), high));
  }
  static mrb_value to(mrb_state* /*mrb*/, T value) {
    return mrb_fixnum_value(static_cast<mrb_int>(value));
  }
};

// The view is good until Ruby code next runs.
template <>
struct Convert<std::string_view> {
  static std::string_view from(mrb_state* mrb, mrb_value value);
  static mrb_value to(mrb_state* mrb, std::string_view value);
};

template <>
struct Convert<const char*> : Convert<std::string_view> {};

template <>
struct Convert<std::string> : Convert<std::string_view> {
  static std::string from(mrb_state* mrb, mrb_value value) {
    return std::string(Convert<std::string_view>::from(mrb, value));
  }
};

// A Symbol. A String is taken for one too.
struct Symbol {
  mrb_sym id = 0;
  friend bool operator==(Symbol, Symbol) = default;
};

template <>
struct Convert<Symbol> {
  static Symbol from(mrb_state* mrb, mrb_value value);
  static mrb_value to(mrb_state* /*mrb*/, Symbol value) { return mrb_symbol_value(value.id); }
};

// The text of a Symbol or a String. The view is good until the next call of this, or of Ruby code.
std::string_view name_from(mrb_state* mrb, mrb_value value);

// A method's block, or anything else that is a Proc. To keep one, store its `value`.
struct Block {
  ScriptValue value;
};

template <>
struct Convert<Block> {
  static Block from(mrb_state* mrb, mrb_value value);
};

// An enum travels as a Symbol, once Names<E> has a `what` and a `list` of Name<E>. Of two names
// for one value, the first is the one that Ruby gets back.
template <class E>
struct Names;

template <class E>
struct Name {
  std::string_view name;
  E value;
};

template <class E>
requires requires { Names<E>::list; }
struct Convert<E> {
  static E from(mrb_state* mrb, mrb_value value) {
    const std::string_view given = name_from(mrb, value);
    for (const auto& entry : Names<E>::list) {
      if (entry.name == given) return entry.value;
    }
    std::vector<std::string_view> names;
    for (const auto& entry : Names<E>::list) names.push_back(entry.name);
    fail_unknown(Names<E>::what, given, names);
  }
  static mrb_value to(mrb_state* mrb, E value) {
    for (const auto& entry : Names<E>::list) {
      if (entry.value == value) return mrb_symbol_value(Vm::of(mrb).symbol(entry.name));
    }
    return mrb_nil_value();
  }
};

// A reference is required, and a pointer may be nil.
template <IsManaged T>
struct Convert<T> {
  static T& from(mrb_state* mrb, mrb_value value) { return expect_native<T>(mrb, value); }
  static mrb_value to(mrb_state* mrb, const T& object) { return peer_of(mrb, object); }
};

template <IsManaged T>
struct Convert<T*> {
  static T* from(mrb_state* mrb, mrb_value value) {
    return mrb_nil_p(value) ? nullptr : &expect_native<std::remove_const_t<T>>(mrb, value);
  }
  static mrb_value to(mrb_state* mrb, const T* object) {
    return object != nullptr ? peer_of(mrb, *object) : mrb_nil_value();
  }
};

template <class T>
struct Convert<Ref<T>> : Convert<T*> {};

// The base of Convert<T> for a plain value that has a Class of its own.
template <class T>
struct ConvertCopy {
  static const T& from(mrb_state* mrb, mrb_value value) { return expect_native<T>(mrb, value); }
  static mrb_value to(mrb_state* mrb, const T& value) {
    RData* object = mrb_data_object_alloc(mrb, Vm::of(mrb).class_in(slot_of<T>), nullptr, nullptr);
    object->data = new T(value);
    object->type = &type_of<T>;
    return mrb_obj_value(object);
  }
};

template <class T>
struct Convert<std::optional<T>> {
  static std::optional<T> from(mrb_state* mrb, mrb_value value) {
    if (mrb_nil_p(value)) return std::nullopt;
    return from_ruby<T>(mrb, value);
  }
  static mrb_value to(mrb_state* mrb, const std::optional<T>& value) {
    return value ? to_ruby(mrb, *value) : mrb_nil_value();
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static std::vector<T> from(mrb_state* mrb, mrb_value value) {
    if (!mrb_array_p(value)) fail_type(mrb, value, "an Array");
    std::vector<T> items;
    items.reserve(static_cast<std::size_t>(RARRAY_LEN(value)));
    for (mrb_int i = 0; i < RARRAY_LEN(value); ++i) {
      items.push_back(from_ruby<T>(mrb, RARRAY_PTR(value)[i]));
    }
    return items;
  }
  static mrb_value to(mrb_state* mrb, const std::vector<T>& items) {
    // Making the Array can run the collector, and the items may be only weakly held.
    if constexpr (std::is_pointer_v<T>) {
      for (const T item : items) to_ruby(mrb, item);
    }
    const mrb_value array = mrb_ary_new_capa(mrb, static_cast<mrb_int>(items.size()));
    for (const auto& item : items) {
      const Arena arena(mrb);
      mrb_ary_push(mrb, array, to_ruby<T>(mrb, item));
    }
    return array;
  }
};

// Builds a Hash with Symbol keys: HashBuilder(mrb).set("x", 1).set("y", 2).value().
class HashBuilder {
 public:
  explicit HashBuilder(mrb_state* mrb);
  template <class T>
  HashBuilder& set(std::string_view key, const T& value) {
    return put(key, to_ruby(mrb_, value));
  }
  mrb_value value() const { return hash_; }

 private:
  HashBuilder& put(std::string_view key, mrb_value value);

  mrb_state* mrb_;
  mrb_value hash_;
};

}  // namespace gmr::ruby
