#pragma once

#include <memory>

#include "script/subsystem.hpp"

// The parts of the animation subsystem. Each binds its classes, and joins the animation phase.

namespace gmr::bindings {

std::unique_ptr<Subsystem> bind_timers(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_tweens(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_clips(ruby::Vm& vm);

}  // namespace gmr::bindings
