#pragma once

#include <set>

#include "script/vm.hpp"

namespace gmr {

// `Point = Struct.new(:x)` makes a new class at each reload, and so does Data.define. This moves
// the objects of an older class to the one of `new_classes` that has its name, so that they get the
// new methods and stay equal to new objects. They keep their values by name.
void move_living_structs(ruby::Vm& vm, const std::set<RClass*>& new_classes);

}  // namespace gmr
