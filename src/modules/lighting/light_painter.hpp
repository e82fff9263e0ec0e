#pragma once

#include "lifetime/running_list.hpp"
#include "modules/lighting/light_shaders.hpp"
#include "modules/lighting/light_textures.hpp"
#include "modules/lighting/occluders.hpp"

namespace gmr::lighting {

// How a scene is lit.
struct Lighting final : Managed {
  Color ambient = black;
  Occluders occluders;
  // How far light reaches into an occluder. With none, 16 pixels of an image.
  std::optional<double> wall_depth;
};

// Holds a game's lights, and draws them. The ambient colour and the lights in view are added up in
// a light map, at half their strength, and the target is multiplied by twice that.
class LightPainter {
 public:
  LightPainter(Graphics& graphics, physics::World& world, RunningThings& things,
               TextureStore& textures, ShaderStore& shaders);

  void add(Light& light) { lights_.add(light); }
  // Lights all that the target holds so far, through the present camera.
  void draw(const Lighting& lighting);

 private:
  // What one `draw` shares among its lights.
  struct Frame {
    const Lighting& lighting;
    LightTextures& textures;
    Rect view;         // in the world
    Affine to_world;   // from the target's pixels
    double map_scale;  // light map pixels in one of the target's
    Sampler normals;   // with no texture if no sprite has a normal map
    bool paused = false;
  };

  void paint(Light& light, const Frame& frame);
  void cast_shadows(Light& light, Vec2 center, double radius, const Frame& frame);

  Graphics& graphics_;
  physics::World& world_;
  RunningThings& things_;
  RunningList<Light> lights_;
  LightShaders shaders_;
  LightTexturePool pool_;
  ShadowCaster caster_;
  DrawList list_;
};

}  // namespace gmr::lighting
