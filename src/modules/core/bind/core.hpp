#pragma once

#include "script/vm.hpp"

namespace gmr::bindings {

// Vec2, Vec3, Rect, Mathf and colours.
void bind_maths(ruby::Vm& vm);
// Scopes, and running things that are written in Ruby.
void bind_wall_clock(ruby::Vm& vm);
void bind_running(ruby::Vm& vm);

}  // namespace gmr::bindings
