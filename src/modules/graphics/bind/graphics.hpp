#pragma once

#include "lifetime/running_list.hpp"
#include "modules/graphics/graphics.hpp"
#include "script/keywords.hpp"
#include "script/values.hpp"

// What the tables of the drawing API share.

namespace gmr::bindings {

// The keywords of a call that takes coordinates. With a transform, `z` is added to its own.
struct DrawOptions {
  double z = 0;
  int layer = default_layer;
};

Placement place(Graphics& graphics, Vec2 position, const DrawOptions& options);
// It has the transform's origin in it.
Placement place(Graphics& graphics, const Transform& transform, const DrawOptions& options);

// The cameras that follow or shake.
struct MovingCameras : RunningList<Camera> {
  using RunningList::RunningList;
};
void step_cameras(ruby::Vm& vm, double dt);

void bind_cameras(ruby::Vm& vm);
void bind_shapes(ruby::Vm& vm);
void bind_sprites(ruby::Vm& vm);
void bind_images(ruby::Vm& vm);
void bind_meshes(ruby::Vm& vm);
void bind_effects(ruby::Vm& vm);
void bind_patterns(ruby::Vm& vm);
void bind_shaders(ruby::Vm& vm);

}  // namespace gmr::bindings

namespace gmr::ruby {

template <>
struct Keywords<bindings::DrawOptions> {
  static constexpr std::array list{keyword<&bindings::DrawOptions::z>("z"),
                                   keyword<&bindings::DrawOptions::layer>("layer")};
};

template <>
struct Names<Blend> {
  static constexpr std::string_view what = "blend mode";
  static constexpr std::array<Name<Blend>, 3> list{
      {{"normal", Blend::normal}, {"add", Blend::add}, {"multiply", Blend::multiply}}};
};

}  // namespace gmr::ruby
