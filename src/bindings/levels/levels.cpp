#include "bindings/subsystem.hpp"

namespace gmr::bindings {

std::unique_ptr<Subsystem> bind_levels(ruby::Vm& /*vm*/) { return std::make_unique<Subsystem>(); }

}  // namespace gmr::bindings
