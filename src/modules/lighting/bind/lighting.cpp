#include "base/error.hpp"
#include "modules/graphics/bind/graphics.hpp"
#include "modules/lighting/light_painter.hpp"
#include "modules/physics/bind/physics.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

using lighting::Occluders;

// :solid, a tag, or nil.
template <>
struct Convert<Occluders> {
  static Occluders from(mrb_state* mrb, mrb_value value) {
    if (mrb_nil_p(value)) return {Occluders::Kind::none};
    const Symbol name = from_ruby<Symbol>(mrb, value);
    if (name.id == Vm::of(mrb).symbol("solid")) return {};
    return {Occluders::Kind::tagged, name.id};
  }
  static mrb_value to(mrb_state* mrb, Occluders occluders) {
    if (occluders.kind == Occluders::Kind::none) return mrb_nil_value();
    const bool solid = occluders.kind == Occluders::Kind::solid;
    return mrb_symbol_value(solid ? Vm::of(mrb).symbol("solid") : occluders.tag);
  }
};

struct LightOptions {
  std::optional<double> radius;
  Color color = white;
  double intensity = 1;
  std::optional<double> cone;
  std::optional<double> softness;
  bool shadows = true;
  bool enabled = true;
};

template <>
struct Keywords<LightOptions> {
  using O = LightOptions;
  static constexpr std::array list{
      keyword<&O::radius>("radius"),       keyword<&O::color>("color"),
      keyword<&O::intensity>("intensity"), keyword<&O::cone>("cone"),
      keyword<&O::softness>("softness"),   keyword<&O::shadows>("shadows"),
      keyword<&O::enabled>("enabled")};
};

struct LightingOptions {
  Color ambient = black;
  Occluders occluders;
  std::optional<double> wall_depth;
};

template <>
struct Keywords<LightingOptions> {
  using O = LightingOptions;
  static constexpr std::array list{keyword<&O::ambient>("ambient"),
                                   keyword<&O::occluders>("occluders"),
                                   keyword<&O::wall_depth>("wall_depth")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using lighting::Light;
using lighting::Lighting;
using lighting::LightPainter;

struct Lights final : Subsystem {
  explicit Lights(Vm& vm)
      : painter(vm.service<Graphics>(), vm.service<physics::World>(), vm.service<RunningThings>(),
                vm.service<TextureStore>(), vm.service<ShaderStore>()) {
    vm.provide(painter);
  }

  LightPainter painter;
};

std::unique_ptr<Light> create_light(Transform& transform, const LightOptions& options) {
  if (!options.radius) fail(Fault::argument, "missing keyword: :radius");
  auto light = std::make_unique<Light>(transform);
  light->set_radius(not_negative(*options.radius, "radius"));
  light->set_intensity(not_negative(options.intensity, "intensity"));
  light->set_cone(options.cone);
  if (options.softness) light->set_softness(*options.softness);
  light->color = options.color;
  light->shadows = options.shadows;
  light->enabled = options.enabled;
  return light;
}

void start(Vm& vm, Light& light) {
  start_running(vm, light);
  vm.service<LightPainter>().add(light);
}

void destroy(Light& light) { light.end(); }
bool active(const Light& light) { return light.enabled && light.runs(); }

std::optional<double> wall_depth(const Lighting& lighting) { return lighting.wall_depth; }

void set_wall_depth(Lighting& lighting, std::optional<double> depth) {
  if (depth) not_negative(*depth, "wall_depth");
  lighting.wall_depth = depth;
}

std::unique_ptr<Lighting> create_lighting(const LightingOptions& options) {
  auto lighting = std::make_unique<Lighting>();
  lighting->ambient = options.ambient;
  lighting->occluders = options.occluders;
  set_wall_depth(*lighting, options.wall_depth);
  return lighting;
}

void draw(const Lighting& lighting, LightPainter& painter) { painter.draw(lighting); }

}  // namespace

std::unique_ptr<Subsystem> bind_lighting(Vm& vm) {
  Class<Light, Running>(vm, "Light")
      .raw_method("initialize", &function_thunk<&create_light, ThenStart<Light, &start>>)
      .property<&Light::transform, &Light::set_transform>("transform")
      .property<&Light::radius, &Light::set_radius>("radius")
      .property<&Light::intensity, &Light::set_intensity>("intensity")
      .property<&Light::cone, &Light::set_cone>("cone")
      .property<&Light::softness, &Light::set_softness>("softness")
      .field<&Light::color>("color")
      .field<&Light::shadows>("shadows")
      .field<&Light::enabled>("enabled")
      .method<&active>("active?")
      .method<&destroy>("destroy");

  Class<Lighting>(vm, "Lighting")
      .constructor<&create_lighting>()
      .field<&Lighting::ambient>("ambient")
      .field<&Lighting::occluders>("occluders")
      .property<&wall_depth, &set_wall_depth>("wall_depth")
      .method<&draw>("draw");
  return std::make_unique<Lights>(vm);
}

}  // namespace gmr::bindings
