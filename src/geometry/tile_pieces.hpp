#pragma once

#include "geometry/world_shape.hpp"

namespace gmr::geometry {

// WorldShape::each_piece for a tilemap. It costs the cells along the sweep, the nearest first.
double each_tile_piece(const CollisionGrid& map, const Affine& cells_to_world, const Sweep& sweep,
                       double reach, WorldShape::Visit visit);

}  // namespace gmr::geometry
