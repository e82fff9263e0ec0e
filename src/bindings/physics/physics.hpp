#pragma once

#include "bindings/running.hpp"
#include "bindings/values.hpp"
#include "core/physics/area.hpp"
#include "core/physics/geometry/contact.hpp"
#include "ruby/binder.hpp"

// What the files of this folder share.

namespace gmr::ruby {

template <>
struct Convert<physics::Contact> : ConvertCopy<physics::Contact> {};

// A Rect, Circle, Ellipse, Segment or Polygon.
template <>
struct Convert<physics::Shape> {
  static physics::Shape from(mrb_state* mrb, mrb_value value);
  static mrb_value to(mrb_state* mrb, const physics::Shape& shape);
};

}  // namespace gmr::ruby

namespace gmr::bindings {

void bind_geometry(ruby::Vm& vm);
void bind_areas(ruby::Vm& vm);
void bind_bodies(ruby::Vm& vm);

physics::Callback callback_for(ruby::Vm& vm, const ruby::Block& block);

// How many of `most` arguments a block has a use for.
int arguments_taken(ruby::Vm& vm, const ScriptValue& block, int most);

// Gives a block only the arguments that it takes. The others are never made, and a lambda fits.
template <class... Arguments>
void run_with_those_taken(ruby::Vm& vm, const Running& thing, const ScriptValue& block,
                          const Arguments&... arguments) {
  mrb_state* mrb = vm.mrb();
  const RunningThings::Enter enter(vm.service<RunningThings>(), thing.scope());
  const ruby::Arena arena(mrb);
  const mrb_value proc = ruby::to_ruby(mrb, block);
  mrb_gc_protect(mrb, proc);
  const int count = arguments_taken(vm, block, sizeof...(Arguments));
  int index = 0;
  const std::array values{(index++ < count ? ruby::to_ruby(mrb, arguments) : mrb_nil_value())...};
  mrb_yield_argv(mrb, proc, count, values.data());
}

// Ends a constructor by calling `Start`, once the thing has its Ruby object.
template <class T, auto Start>
struct ThenStart {
  static mrb_value finish(mrb_state* mrb, mrb_value self, std::unique_ptr<T> made) {
    T& thing = *made;
    ruby::detail::Construct<T>::finish(mrb, self, std::move(made));
    Start(ruby::Vm::of(mrb), thing);
    return self;
  }
};

}  // namespace gmr::bindings
