#pragma once

#include <memory>

#include "bindings/subsystem.hpp"

// The parts of the animation subsystem. Each binds its classes, and steps them when asked.

namespace gmr::bindings {

std::unique_ptr<Subsystem> bind_timers(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_tweens(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_clips(ruby::Vm& vm);

}  // namespace gmr::bindings
