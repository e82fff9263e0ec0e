#pragma once

#include "modules/levels/tiled_classes.hpp"

// The parts that several kinds of Tiled's elements have in common.

namespace gmr::maps {

// Its class, which some versions of Tiled call its type.
Node class_of(const Node& owner);
// The image of a tileset, a tile or a layer, or null if it has none.
Texture* read_image(Reading& reading, const Node& owner);

// Overwrites what `node` gives of an object, and leaves the rest, which may come from a template.
// The box is left at the position, and the tile is not read.
void read_object_fields(TiledClasses& classes, const Node& node, ObjectData& object);
// Sets the points of an ellipse, and the box of a polygon or a line.
void finish_shape(ObjectData& object);
// Tiled measures the objects of an isometric map along its two axes, in tile heights. This takes
// those lengths to pixels, where the map's top corner is at `top`.
Affine isometric_projection(Vec2 cell_size, Vec2 top);
// Projects the position of a finished object, and its shape unless that is a tile or a text.
void project_object(const Affine& projection, ObjectData& object);
std::vector<Vec2> corners_of(const Rect& rect);

}  // namespace gmr::maps
