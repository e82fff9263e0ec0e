#pragma once

#include "modules/levels/document.hpp"
#include "modules/tilemap/tilemap.hpp"

namespace gmr::maps {

// Tiled counts the tiles of all a map's tilesets from 1, and keeps the flips in the high bits.
Cell cell_from_gid(std::uint32_t gid);

// The pieces in which a layer of an infinite map is stored, and the cells that one covers.
std::vector<Node> chunks_of(const Node& layer);
CellRange range_of(const Node& chunk);

// Fills `range` of the grid, which holds it, from a layer or from one of that layer's chunks.
// Nothing is unpacked beyond the size of the range.
void read_cells(const Node& layer, const Node* chunk, const CellRange& range, TileGrid& grid);

}  // namespace gmr::maps
