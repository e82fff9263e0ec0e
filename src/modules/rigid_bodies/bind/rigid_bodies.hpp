#pragma once

#include "modules/physics/bind/physics.hpp"
#include "modules/rigid_bodies/dynamics.hpp"

// What the files of this folder share.

namespace gmr::bindings {

void bind_rigid_body(ruby::Vm& vm);
void bind_joint(ruby::Vm& vm);

}  // namespace gmr::bindings
