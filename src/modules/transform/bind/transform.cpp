#include "modules/transform/transform.hpp"
#include "base/math/mathf.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

namespace gmr::ruby {

struct ReparentOptions {
  bool keep_world = true;
};

template <>
struct Keywords<ReparentOptions> {
  static constexpr std::array list{keyword<&ReparentOptions::keep_world>("keep_world")};
};

// The pairs stand for their two parts.
struct TransformOptions : TransformDef {
  std::optional<Vec2> position;
  std::optional<mrb_value> scale;
  std::optional<Vec2> origin;
};

template <>
struct Keywords<TransformOptions> {
  using D = TransformOptions;
  static constexpr std::array list{keyword<&D::x>("x"),
                                   keyword<&D::y>("y"),
                                   keyword<&D::z>("z"),
                                   keyword<&D::rotation>("rotation"),
                                   keyword<&D::scale_x>("scale_x"),
                                   keyword<&D::scale_y>("scale_y"),
                                   keyword<&D::origin_x>("origin_x"),
                                   keyword<&D::origin_y>("origin_y"),
                                   keyword<&D::parallax>("parallax"),
                                   keyword<&D::parent>("parent"),
                                   keyword<&D::position>("position"),
                                   keyword<&D::scale>("scale"),
                                   keyword<&D::origin>("origin")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

std::unique_ptr<Transform> create(Vm& vm, TransformWorld& world, TransformOptions def) {
  const auto spread = [](std::optional<Vec2> pair, double& x, double& y, double usual,
                         const char* name) {
    if (!pair) return;
    if (x != usual || y != usual) fail(Fault::argument, "give ", name, ": or its parts, not both");
    x = pair->x;
    y = pair->y;
  };
  spread(def.position, def.x, def.y, 0, "position");
  spread(def.origin, def.origin_x, def.origin_y, 0, "origin");
  if (def.scale) spread(scale_from(vm.mrb(), *def.scale), def.scale_x, def.scale_y, 1, "scale");
  return std::make_unique<Transform>(world, def);
}

std::unique_ptr<Transform> copy(TransformWorld& world, const Transform& original) {
  return std::make_unique<Transform>(world, original.def());
}

void set_scale(Transform& transform, Vm& vm, mrb_value scale) {
  transform.set_scale(scale_from(vm.mrb(), scale));
}

void center_origin(Transform& transform, double w, double h) {
  transform.set_origin({w / 2, h / 2});
}

void reparent(Transform& transform, Transform* parent, ReparentOptions options) {
  options.keep_world ? transform.set_parent_in_place(parent) : transform.set_parent(parent);
}

Vec2 lerp(Vec2 from, Vec2 to, double t) { return from.lerp(to, t); }

struct Transforms final : Subsystem {
  void add_stats(HashBuilder& stats) const override {
    stats.set("transform_updates", world.updates()).set("transforms", world.live());
  }

  TransformWorld world;
};

}  // namespace

std::unique_ptr<Subsystem> bind_transform(Vm& vm) {
  auto transforms = std::make_unique<Transforms>();
  vm.provide(transforms->world);

  using T = Transform;
  Class<T>(vm, "Transform2D")
      .also_named("Graphics", "Transform2D")
      .constructor<&create>()
      .copier<&copy>()
      .direct_property<&T::x, &T::set_x>("x")
      .direct_property<&T::y, &T::set_y>("y")
      .direct_property<&T::z, &T::set_z>("z")
      .property<&T::position, &T::set_position>("position")
      .direct_property<&T::rotation, &T::set_rotation>("rotation")
      .property<&T::scale, &set_scale>("scale")
      .direct_property<&T::scale_x, &T::set_scale_x>("scale_x")
      .direct_property<&T::scale_y, &T::set_scale_y>("scale_y")
      .property<&T::origin, &T::set_origin>("origin")
      .property<&T::origin_x, &T::set_origin_x>("origin_x")
      .property<&T::origin_y, &T::set_origin_y>("origin_y")
      .property<&T::parallax, &T::set_parallax>("parallax")
      .property<&T::parent, &T::set_parent>("parent")
      .property<&T::world_position, &T::set_world_position>("world_position")
      .property<&T::world_rotation, &T::set_world_rotation>("world_rotation")
      .method<&T::world_scale>("world_scale")
      .method<&T::world_z>("world_z")
      .method<&T::world_parallax>("world_parallax")
      .method<&T::children>("children")
      .method<&reparent>("reparent")
      .method<&T::to_world>("to_world")
      .method<&T::to_local>("to_local")
      .method<&T::forward>("forward")
      .method<&T::right>("right")
      .method<&T::look_at>("look_at")
      .method<&T::move_forward>("move_forward")
      .method<&T::snap_to_grid>("snap_to_grid!")
      .method<&center_origin, Points::spread>("center_origin")
      .class_method<&lerp>("lerp_position")
      .class_method<&lerp>("lerp_scale")
      .class_method<&mathf::lerp_degrees>("lerp_rotation");
  return transforms;
}

}  // namespace gmr::bindings
