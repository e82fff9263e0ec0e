#include "modules/rigid_bodies/bind/rigid_bodies.hpp"

namespace gmr::ruby {

struct RigidBodyOptions {
  double density = 1;
  std::optional<double> mass;
  std::optional<double> friction;
  std::optional<double> bounce;
  Vec2 velocity;
  double spin = 0;
  double gravity_scale = 1;
  double damping = 0;
  double spin_damping = 0;
  bool fixed_rotation = false;
  bool bullet = false;
};

template <>
struct Keywords<RigidBodyOptions> {
  using O = RigidBodyOptions;
  static constexpr std::array list{keyword<&O::density>("density"),
                                   keyword<&O::mass>("mass"),
                                   keyword<&O::friction>("friction"),
                                   keyword<&O::bounce>("bounce"),
                                   keyword<&O::velocity>("velocity"),
                                   keyword<&O::spin>("spin"),
                                   keyword<&O::gravity_scale>("gravity_scale"),
                                   keyword<&O::damping>("damping"),
                                   keyword<&O::spin_damping>("spin_damping"),
                                   keyword<&O::fixed_rotation>("fixed_rotation"),
                                   keyword<&O::bullet>("bullet")};
};

struct PointOfAction {
  std::optional<Vec2> at;
};

template <>
struct Keywords<PointOfAction> {
  static constexpr std::array list{keyword<&PointOfAction::at>("at")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using namespace rigid;

std::vector<Area*> areas_from(mrb_state* mrb, mrb_value value) {
  if (!mrb_array_p(value)) return {&from_ruby<Area>(mrb, value)};
  std::vector<Area*> areas;
  for (const mrb_value item : from_ruby<std::vector<mrb_value>>(mrb, value)) {
    areas.push_back(&from_ruby<Area>(mrb, item));
  }
  return areas;
}

Area& first_area(const RigidBody& body) { return *body.areas().front(); }

// Friction and bounce belong to the areas.
template <auto Get>
double surface(const RigidBody& body) {
  return (first_area(body).*Get)();
}
template <auto Set>
void set_surface(RigidBody& body, double value) {
  for (Area* area : body.areas()) (area->*Set)(value);
}

std::unique_ptr<RigidBody> create(Vm& vm, mrb_value areas, const RigidBodyOptions& options) {
  auto body = std::make_unique<RigidBody>(areas_from(vm.mrb(), areas));
  body->set_density(options.density);
  if (options.mass) body->set_mass(*options.mass);
  body->set_fixed_rotation(options.fixed_rotation);
  body->set_velocity(options.velocity);
  body->set_spin(options.spin);
  body->set_gravity_scale(options.gravity_scale);
  body->set_damping(options.damping);
  body->set_spin_damping(options.spin_damping);
  body->set_bullet(options.bullet);
  // The areas change only once nothing more can fail.
  not_negative(options.bounce.value_or(0), "bounce");
  if (options.friction) set_surface<&Area::set_friction>(*body, *options.friction);
  if (options.bounce) set_surface<&Area::set_bounce>(*body, *options.bounce);
  return body;
}

void start(Vm& vm, RigidBody& body) {
  start_running(vm, body);
  vm.service<Dynamics>().add(body);
}

template <double Vec2::*Axis>
double speed(const RigidBody& body) {
  return body.velocity().*Axis;
}
template <double Vec2::*Axis>
void set_speed(RigidBody& body, double speed) {
  Vec2 velocity = body.velocity();
  velocity.*Axis = speed;
  body.set_velocity(velocity);
}

void apply_force(RigidBody& body, Dynamics& dynamics, Vec2 force, PointOfAction point) {
  body.defer_impulse(force * dynamics.force_duration(), point.at, 0);
}
void apply_torque(RigidBody& body, Dynamics& dynamics, double torque) {
  body.defer_impulse({}, std::nullopt, torque * dynamics.force_duration());
}
void apply_impulse(RigidBody& body, Vec2 impulse, PointOfAction point) {
  body.apply_impulse(impulse, point.at);
}

void on_hit(RigidBody& body, Vm& vm, Block block) {
  if (!body.live()) return;
  if (body.on_hit.empty()) body.listeners_changed();
  add_callback(body.on_hit, vm, block);
}

void persist(RigidBody& body) {
  for (Area* area : body.areas()) area->persist();
  body.persist();
}

bool destroyed(const RigidBody& body) { return !body.live(); }
RigidBody* rigid_body_of(const Area& area) { return static_cast<RigidBody*>(area.rigid()); }

}  // namespace

void bind_rigid_body(Vm& vm) {
  Class<RigidBody, Running>(vm, "RigidBody")
      .raw_method("initialize", &function_thunk<&create, ThenStart<RigidBody, &start>>)
      .method<&first_area>("area")
      .method<&RigidBody::areas>("areas")
      .method<&RigidBody::joints>("joints")
      .method<&RigidBody::transform>("transform")
      .method<&RigidBody::center>("center")
      .method<&RigidBody::inertia>("inertia")
      .property<&RigidBody::density, &RigidBody::set_density>("density")
      .property<&RigidBody::mass, &RigidBody::set_mass>("mass")
      .property<&surface<&Area::friction>, &set_surface<&Area::set_friction>>("friction")
      .property<&surface<&Area::bounce>, &set_surface<&Area::set_bounce>>("bounce")
      .property<&RigidBody::velocity, &RigidBody::set_velocity>("velocity")
      .property<&speed<&Vec2::x>, &set_speed<&Vec2::x>>("velocity_x")
      .property<&speed<&Vec2::y>, &set_speed<&Vec2::y>>("velocity_y")
      .property<&RigidBody::spin, &RigidBody::set_spin>("spin")
      .property<&RigidBody::gravity_scale, &RigidBody::set_gravity_scale>("gravity_scale")
      .property<&RigidBody::damping, &RigidBody::set_damping>("damping")
      .property<&RigidBody::spin_damping, &RigidBody::set_spin_damping>("spin_damping")
      .property<&RigidBody::fixed_rotation, &RigidBody::set_fixed_rotation>("fixed_rotation")
      .method<&RigidBody::fixed_rotation>("fixed_rotation?")
      .property<&RigidBody::bullet, &RigidBody::set_bullet>("bullet")
      .method<&RigidBody::bullet>("bullet?")
      .method<&apply_force>("apply_force")
      .method<&apply_impulse>("apply_impulse")
      .method<&apply_torque>("apply_torque")
      .method<&RigidBody::sleeping>("sleeping?")
      .method<&RigidBody::wake>("wake")
      .method<&on_hit>("on_hit")
      .method<&persist>("persist")
      .method<&RigidBody::end>("destroy")
      .method<&destroyed>("destroyed?");

  Module(vm, "Area").raw_method("rigid_body", &method_thunk<Area, &rigid_body_of>);
}

}  // namespace gmr::bindings
