#pragma once

#include "modules/physics/world.hpp"

namespace gmr {
class Graphics;
}

namespace gmr::physics {

// Outlines the areas that are in view, with a line along the normal of each contact.
void draw_areas(World& world, Graphics& graphics);

}  // namespace gmr::physics
