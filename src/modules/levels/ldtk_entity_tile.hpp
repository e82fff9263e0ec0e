#pragma once

#include "modules/levels/document.hpp"
#include "modules/levels/editor_view.hpp"

namespace gmr::maps {

// Fits the part `tile` of a tileset's image to an entity's `box`, which is measured from its pivot,
// by the `tileRenderMode` of the entity's definition.
EntityTile fit_entity_tile(const Node& tile, const Node& tileset, Texture& texture,
                           const Node& definition, const Rect& box, Vec2 pivot);

}  // namespace gmr::maps
