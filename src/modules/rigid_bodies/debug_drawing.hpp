#pragma once

#include "modules/physics/debug_drawing.hpp"
#include "modules/rigid_bodies/dynamics.hpp"

namespace gmr::rigid {

// Rings each end of every joint, and links it to the other end and to its body.
void draw_joints(Dynamics& dynamics, Graphics& graphics);

}  // namespace gmr::rigid
