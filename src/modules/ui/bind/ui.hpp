#pragma once

#include "modules/ui/interface.hpp"
#include "script/keywords.hpp"
#include "script/values.hpp"

// What the tables of the UI share.

namespace gmr::bindings {

// The `ui` of UI.draw's block.
struct WidgetBuilder : Managed {};

// Equal Symbols, Strings, numbers and Arrays of them are one id. Any other object is its own.
std::uint64_t hash_id(mrb_state* mrb, mrb_value id);

// Changes the keys that a Hash names. Throws for an unknown one, with the style partly changed.
void read_style(mrb_state* mrb, mrb_value hash, ui::Style& style);
// A size of text.
double text_size_from(mrb_state* mrb, mrb_value value);
// A length that is not negative, and small enough to lay out.
double length_from(mrb_state* mrb, mrb_value value);

void bind_theme(ruby::Vm& vm);
void bind_widgets(ruby::Vm& vm);

}  // namespace gmr::bindings

namespace gmr::ruby {

// One number, [x, y], or [left, top, right, bottom].
template <>
struct Convert<ui::Insets> {
  static ui::Insets from(mrb_state* mrb, mrb_value value);
};

}  // namespace gmr::ruby
