#pragma once

#include <box2d/b2_world.h>

#include "modules/rigid_bodies/contacts.hpp"
#include "modules/rigid_bodies/ground.hpp"
#include "modules/rigid_bodies/joint_proxy.hpp"

namespace gmr::rigid {

// One Box2D world. It changes only inside `step`, and there in the order in which things were made,
// so no result depends on when a script or the collector ran. It can be thrown away at any time.
class Simulation {
 public:
  // The units that suit these bodies: `current`, unless their sizes or places have gone far from
  // it.
  static Units units_for(std::span<RigidBody* const> bodies, Units current);

  Simulation(physics::World& areas, const Units& units);

  const Units& units() const { return units_; }
  Ground& ground() { return ground_; }
  // Whatever is not listed is taken out of Box2D. False if the world has blown up, and must go.
  bool step(std::span<RigidBody* const> bodies, std::span<Joint* const> joints,
            const StepTiming& timing, std::vector<Hit>& hits);

 private:
  void drop_outdated();
  void add_new(std::span<RigidBody* const> bodies, std::span<Joint* const> joints);
  void set_gravity(Vec2 gravity);

  Units units_;
  Contacts contacts_{units_};
  b2World world_{b2Vec2_zero};
  b2Body* world_body_ = nullptr;
  Ground ground_;
  std::vector<std::unique_ptr<BodyProxy>> bodies_;
  std::vector<std::unique_ptr<JointProxy>> joints_;
};

}  // namespace gmr::rigid
