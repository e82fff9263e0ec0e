#pragma once

#include "modules/levels/level_data.hpp"
#include "script/convert.hpp"

namespace gmr::ruby {

template <>
struct Convert<maps::ObjectId> : ConvertCopy<maps::ObjectId> {};

}  // namespace gmr::ruby

namespace gmr::bindings {

// An entity's tile, as the script's collector owns it.
struct EntityPicture final : Managed {
  explicit EntityPicture(maps::EntityTile fitted) : tile(std::move(fitted)) {}
  Texture* texture() const { return tile.parts.front().texture; }
  void trace(Tracer& tracer) const override {
    for (const Backdrop& part : tile.parts) tracer.mark(part.texture);
  }

  maps::EntityTile tile;
};

// The Hash from which level.rb builds a Level, with a Tilemap or a Scenery for each layer.
// It takes the cells out of `level`.
mrb_value describe_level(ruby::Vm& vm, maps::LevelData& level);
// An Integer or a String.
mrb_value plain_id(const maps::ObjectId& id, ruby::Vm& vm);

}  // namespace gmr::bindings
