#pragma once

#include "modules/graphics/draw_list.hpp"
#include "modules/lighting/light_shaders.hpp"

namespace gmr::lighting {

// Fills `out` with the draws of `drawn` again, in the same order, so that they paint which way each
// pixel faces. What has no normal map is flat, and covers what is under it as it does in the frame.
void paint_normals(const DrawList& drawn, LightShaders& shaders, DrawList& out);

}  // namespace gmr::lighting
