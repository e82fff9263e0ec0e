#pragma once

#include <array>

#include "modules/graphics/effects/shader_source.hpp"

namespace gmr::lighting {

// The uniforms of a light's shader, in its order.
struct LightUniforms {
  // Halved, as all of a light map is.
  float red, green, blue;
  float spread;  // of a shadow's edge, far behind its occluder, from 0 to 1
  // The cone: its axis in the world, and the cosines between which it fades in.
  float axis_x, axis_y, cone_outer, cone_inner;
  // The shadow map: its first row in the image, and its length.
  float row, rays;
  float wall_depth;  // in radii
  float spare;
  // For normal maps, in the light map's pixels.
  float center_x, center_y, height, padding;
};

// How far from a light, in radii, its shader still adds something to a light map's bytes.
double visible_reach(const LightUniforms& light, bool normals);

// The shaders that paint a light map, each compiled on first use.
class LightShaders {
 public:
  // How many neighbouring rays soften the shadow at one pixel.
  static constexpr int window = 12;

  explicit LightShaders(ShaderStore& store) : store_(store) {}
  LightShaders(const LightShaders&) = delete;
  LightShaders& operator=(const LightShaders&) = delete;
  ~LightShaders();

  // Its uv is the way from the light in the world, in radii, and its image is a ShadowAtlas page.
  // With `normals` it takes the frame's normals as a texture.
  ShaderId light(bool shadows, bool cone, bool normals);
  // These two paint the frame's normals wherever an image covers: flat, or from a normal map.
  ShaderId flat_normals();
  ShaderId mapped_normals();

 private:
  ShaderId compiled(std::size_t slot, std::initializer_list<const char*> parts);

  ShaderStore& store_;
  std::array<ShaderId, 10> shaders_{};
};

}  // namespace gmr::lighting
