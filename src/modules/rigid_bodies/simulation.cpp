#include "modules/rigid_bodies/simulation.hpp"

#include <box2d/b2_body.h>

namespace gmr::rigid {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
// The metre is kept while the typical body is within this many doublings of it.
constexpr double octaves_of_play = 2;
// The origin is kept while some body is within this many metres of it.
constexpr double near_origin = 512;

}  // namespace

Units Simulation::units_for(std::span<RigidBody* const> bodies, Units current) {
  double octaves = 0;
  for (const RigidBody* body : bodies) octaves += std::ilogb(body->size()) + 0.5;
  octaves /= static_cast<double>(bodies.size());
  if (std::abs(octaves - std::ilogb(current.meter)) > octaves_of_play) {
    current.meter = std::ldexp(1.0, static_cast<int>(std::floor(octaves)));
  }
  const auto is_near = [&](const RigidBody* body) {
    return current.distance_to(body->pose().position) <= near_origin;
  };
  const Vec2 first = bodies.front()->pose().position;
  if (first.finite() && std::none_of(bodies.begin(), bodies.end(), is_near)) current.origin = first;
  return current;
}

Simulation::Simulation(physics::World& areas, const Units& units)
    : units_(units), ground_(areas, world_, units_) {
  world_.SetContactFilter(&contacts_);
  world_.SetContactListener(&contacts_);
  world_.SetAutoClearForces(false);
  const b2BodyDef def;
  world_body_ = world_.CreateBody(&def);
}

void Simulation::drop_outdated() {
  std::erase_if(joints_, [&](const auto& joint) {
    if (!joint->is_outdated()) return false;
    world_.DestroyJoint(&joint->joint());
    return true;
  });
  std::erase_if(bodies_, [&](const auto& body) {
    if (!body->is_outdated()) return false;
    world_.DestroyBody(&body->body());
    return true;
  });
}

void Simulation::add_new(std::span<RigidBody* const> bodies, std::span<Joint* const> joints) {
  for (RigidBody* body : bodies) {
    if (body->proxy == nullptr && BodyProxy::can_hold(*body, units_)) {
      bodies_.push_back(std::make_unique<BodyProxy>(*body, world_, units_));
    }
    if (body->proxy != nullptr) body->proxy->update();
  }
  for (Joint* joint : joints) {
    if (joint->proxy == nullptr && JointProxy::can_hold(*joint)) {
      joints_.push_back(std::make_unique<JointProxy>(*joint, *world_body_, units_));
    }
    if (joint->proxy != nullptr) joint->proxy->update();
  }
}

void Simulation::set_gravity(Vec2 gravity) {
  const b2Vec2 pull = bounded(gravity / units_.meter, 1e5);
  if (pull == world_.GetGravity()) return;
  world_.SetGravity(pull);
  for (const auto& body : bodies_) body->body().SetAwake(true);
}

bool Simulation::step(std::span<RigidBody* const> bodies, std::span<Joint* const> joints,
                      const StepTiming& timing, std::vector<Hit>& hits) {
  drop_outdated();
  add_new(bodies, joints);
  set_gravity(timing.gravity);
  ground_.update(bodies_, timing);

  const float dt = bounded(timing.dt, 10);
  contacts_.begin_step(dt, widened(world_.GetGravity()));
  world_.Step(dt, velocity_iterations, position_iterations);
  contacts_.take_hits(hits);

  bool is_sound = true;
  for (const auto& body : bodies_) is_sound &= body->read_back();
  for (const auto& joint : joints_) joint->read_back(dt);
  return is_sound;
}

}  // namespace gmr::rigid
