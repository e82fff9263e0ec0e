#pragma once

#include <unordered_map>

#include "modules/input/keys.hpp"
#include "script/convert.hpp"

// How the names of keys, buttons and pads travel from Ruby.

namespace gmr::bindings {

// A service that remembers which key each Symbol names, since games ask in every frame.
struct KeySymbols {
  std::unordered_map<mrb_sym, Key> keys;
};

struct PadNumber {
  int value = 0;
};

inline std::optional<int> number_of(std::optional<PadNumber> pad) {
  return pad ? std::optional(pad->value) : std::nullopt;
}

// Visits one control, or each one of an Array.
template <class Control, class Visit>
void each_control(mrb_state* mrb, mrb_value given, Visit visit) {
  if (!mrb_array_p(given)) return visit(ruby::from_ruby<Control>(mrb, given));
  for (mrb_int i = 0; i < RARRAY_LEN(given); ++i) {
    visit(ruby::from_ruby<Control>(mrb, RARRAY_PTR(given)[i]));
  }
}

}  // namespace gmr::bindings

namespace gmr::ruby {

template <class Control, Control (*Named)(std::string_view)>
struct ConvertControl {
  static Control from(mrb_state* mrb, mrb_value value) { return Named(name_from(mrb, value)); }
  static mrb_value to(mrb_state* mrb, Control control) {
    return mrb_symbol_value(Vm::of(mrb).symbol(name_of(control)));
  }
};

template <>
struct Convert<Key> : ConvertControl<Key, &key_named> {
  static Key from(mrb_state* mrb, mrb_value value) {
    if (!mrb_symbol_p(value)) return ConvertControl::from(mrb, value);
    auto& keys = Vm::of(mrb).service<bindings::KeySymbols>().keys;
    if (const auto known = keys.find(mrb_symbol(value)); known != keys.end()) return known->second;
    return keys.emplace(mrb_symbol(value), ConvertControl::from(mrb, value)).first->second;
  }
};

template <>
struct Convert<MouseButton> : ConvertControl<MouseButton, &mouse_button_named> {};

template <>
struct Convert<PadButton> : ConvertControl<PadButton, &pad_button_named> {};

template <>
struct Convert<PadAxis> : ConvertControl<PadAxis, &pad_axis_named> {};

template <>
struct Convert<bindings::PadNumber> {
  static bindings::PadNumber from(mrb_state* mrb, mrb_value value) {
    if (!mrb_integer_p(value)) fail_type(mrb, value, "a gamepad's number");
    if (mrb_integer(value) < 0 || mrb_integer(value) >= max_pads) {
      fail(Fault::argument, "gamepads are numbered from 0 to ", max_pads - 1, ", got ",
           mrb_integer(value));
    }
    return {static_cast<int>(mrb_integer(value))};
  }
};

}  // namespace gmr::ruby
