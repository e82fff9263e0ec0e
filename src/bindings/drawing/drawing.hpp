#pragma once

#include "bindings/values.hpp"
#include "core/drawing/graphics.hpp"
#include "core/lifetime/running_list.hpp"
#include "ruby/keywords.hpp"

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
void bind_text(ruby::Vm& vm);
void bind_window(ruby::Vm& vm);

}  // namespace gmr::bindings

namespace gmr::ruby {

template <>
struct Keywords<bindings::DrawOptions> {
  static constexpr std::array list{keyword<&bindings::DrawOptions::z>("z"),
                                   keyword<&bindings::DrawOptions::layer>("layer")};
};

}  // namespace gmr::ruby
