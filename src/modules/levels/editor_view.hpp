#pragma once

#include <span>
#include <vector>

#include "modules/tilemap/scenery.hpp"

// What LDtk shows of a level beyond its tiles. A game draws these only if it asks to.

namespace gmr::maps {

// An entity's picture, as its definition fits it to the entity's box.
struct EntityTile {
  int index = 0;                // of the tile at its top left corner
  Rect source;                  // in the tileset's image
  std::vector<Backdrop> parts;  // from the pivot; none for one of LDtk's built-in icons
  Vec2 foot;                    // the middle of the bottom of the entity's box, from the pivot
  double opacity = 1;

  // `placement` comes from place_layer with `layer`. `z` is added to the entity's own.
  void draw(Graphics& graphics, const Transform& entity, const Transform& layer,
            const Placement& placement, Color tint, double z) const;
};

// Fills each cell in view whose value is among `values`, which ascend, with that value's colour.
void draw_value_colors(Graphics& graphics, const Tilemap& map, const Placement& placement,
                       std::span<const int> values, std::span<const Color> colors, Color tint);

}  // namespace gmr::maps
