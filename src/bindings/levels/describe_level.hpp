#pragma once

#include "assets/maps/level_data.hpp"
#include "ruby/convert.hpp"

namespace gmr::ruby {

template <>
struct Convert<maps::ObjectId> : ConvertCopy<maps::ObjectId> {};

}  // namespace gmr::ruby

namespace gmr::bindings {

// The Hash from which lib/gmr/level.rb builds a Level, with a Tilemap or a Scenery for each layer.
// It takes the cells out of `level`.
mrb_value describe_level(ruby::Vm& vm, maps::LevelData& level);
// An Integer or a String.
mrb_value plain_id(const maps::ObjectId& id, ruby::Vm& vm);

}  // namespace gmr::bindings
