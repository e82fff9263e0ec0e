#pragma once

#include "modules/physics/world.hpp"

namespace gmr {
class Graphics;
}

namespace gmr::physics {

// Debug.draw_areas, as a service.
struct DebugDrawing {
  bool on = false;
};

// Has `draw` draw in a pass of its own, through the current camera.
void draw_over_scene(Graphics& graphics, FunctionRef<void()> draw);
// Outlines the areas that are in view, with a line along the normal of each contact.
void draw_areas(World& world, Graphics& graphics);

}  // namespace gmr::physics
