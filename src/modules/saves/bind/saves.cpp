#include "script/subsystem.hpp"

namespace gmr::bindings {

// All of this module is Ruby.
std::unique_ptr<Subsystem> bind_saves(ruby::Vm& /*vm*/) { return nullptr; }

}  // namespace gmr::bindings
