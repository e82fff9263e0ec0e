#pragma once

#include "modules/tilemap/tilemap.hpp"
#include "script/binder.hpp"

namespace gmr::bindings {

// Adds `path` and `flow_field` to Tilemap, and defines Tilemap::FlowField.
void bind_paths(ruby::Vm& vm, ruby::Class<Tilemap>& tilemap);

}  // namespace gmr::bindings
