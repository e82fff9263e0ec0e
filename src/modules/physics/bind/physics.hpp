#pragma once

#include "geometry/contact.hpp"
#include "modules/physics/area.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/values.hpp"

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
// Appends a block, in place of those that a reload replaces.
void add_callback(std::vector<physics::Callback>& list, ruby::Vm& vm, const ruby::Block& block);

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
