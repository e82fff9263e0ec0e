#include "modules/physics/bodies.hpp"

#include "modules/physics/bind/physics.hpp"

namespace gmr::ruby {

struct BodyOptions {
  Vec2 velocity;
  double gravity_scale = 1;
  std::optional<double> max_slope;
  std::optional<double> mass;
  bool slide_on_ceiling = true;
};

template <>
struct Keywords<BodyOptions> {
  static constexpr std::array list{keyword<&BodyOptions::velocity>("velocity"),
                                   keyword<&BodyOptions::gravity_scale>("gravity_scale"),
                                   keyword<&BodyOptions::max_slope>("max_slope"),
                                   keyword<&BodyOptions::mass>("mass"),
                                   keyword<&BodyOptions::slide_on_ceiling>("slide_on_ceiling")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using namespace physics;

std::unique_ptr<Body> create_body(Area& area, const BodyOptions& options) {
  if (!area.live()) fail(Fault::argument, "the area has been destroyed");
  auto body = std::make_unique<Body>(area);
  body->velocity = options.velocity;
  body->gravity_scale = options.gravity_scale;
  body->slide_on_ceiling = options.slide_on_ceiling;
  if (options.max_slope) body->set_max_slope(*options.max_slope);
  if (options.mass) body->set_mass(*options.mass);
  return body;
}

void start_body(Vm& vm, Body& body) {
  start_running(vm, body);
  vm.service<Bodies>().add(body);
}

template <double Vec2::*Axis>
double speed(const Body& body) {
  return body.velocity.*Axis;
}
template <double Vec2::*Axis>
void set_speed(Body& body, double speed) {
  body.velocity.*Axis = speed;
}

template <Surface Kind>
bool touches(const Body& body, Bodies& bodies) {
  return bodies.touches(body, Kind);
}
Area* ground(const Body& body) {
  return body.ground() != nullptr ? body.ground()->area.get() : nullptr;
}
std::optional<Vec2> ground_normal(const Body& body) {
  return body.ground() != nullptr ? std::optional(body.ground()->normal) : std::nullopt;
}
bool slides_on_ceiling(const Body& body) { return body.slide_on_ceiling; }

template <std::vector<Callback> Body::*List>
void listen_to_body(Body& body, Vm& vm, Block block) {
  if (body.live()) add_callback(body.*List, vm, block);
}

Transform& transform(const Body& body) { return body.area().transform(); }
bool body_destroyed(const Body& body) { return !body.live(); }

// A body is of no use without its area.
void persist(Body& body) {
  body.area().persist();
  body.persist();
}

}  // namespace

void bind_bodies(Vm& vm) {
  Class<Body, Running>(vm, "Body")
      .raw_method("initialize", &function_thunk<&create_body, ThenStart<Body, &start_body>>)
      .method<&Body::area>("area")
      .method<&transform>("transform")
      .field<&Body::velocity>("velocity")
      .property<&speed<&Vec2::x>, &set_speed<&Vec2::x>>("velocity_x")
      .property<&speed<&Vec2::y>, &set_speed<&Vec2::y>>("velocity_y")
      .field<&Body::gravity_scale>("gravity_scale")
      .property<&Body::max_slope, &Body::set_max_slope>("max_slope")
      .property<&Body::mass, &Body::set_mass>("mass")
      .method<&touches<Surface::ground>>("grounded?")
      .method<&touches<Surface::wall>>("on_wall?")
      .method<&touches<Surface::ceiling>>("on_ceiling?")
      .method<&ground>("ground")
      .method<&ground_normal>("ground_normal")
      .method<&Body::ground_velocity>("ground_velocity")
      .method<&Body::crushed>("crushed?")
      .field<&Body::slide_on_ceiling>("slide_on_ceiling")
      .method<&slides_on_ceiling>("slide_on_ceiling?")
      .method<&listen_to_body<&Body::on_crush>>("on_crush")
      .method<&Body::drop_through>("drop_through")
      .method<&listen_to_body<&Body::on_land>>("on_land")
      .method<&listen_to_body<&Body::on_hit>>("on_hit")
      .method<&persist>("persist")
      .method<&Body::end>("destroy")
      .method<&body_destroyed>("destroyed?");

  Module(vm, "Physics").property<&Bodies::gravity, &Bodies::set_gravity>("gravity");
}

}  // namespace gmr::bindings
