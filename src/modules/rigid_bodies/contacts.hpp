#pragma once

#include <box2d/b2_world_callbacks.h>

#include <unordered_map>
#include <unordered_set>

#include "geometry/contact.hpp"
#include "modules/rigid_bodies/rigid_body.hpp"
#include "modules/rigid_bodies/units.hpp"

struct b2WorldManifold;

namespace gmr::rigid {

// A rigid body has begun to touch an area at some speed.
struct Hit {
  Ref<RigidBody> body;
  Ref<Area> other;
  geometry::Contact contact;
  Vec2 point;
  double impulse = 0;
};

// Answers Box2D's questions about contacts, and notes hits. It runs no script. Its tables are keyed
// by address, so they are only ever looked into, never walked.
class Contacts final : public b2ContactFilter, public b2ContactListener {
 public:
  explicit Contacts(const Units& units) : units_(units) {}

  // Gravity is in m/s².
  void begin_step(float dt, Vec2 gravity);
  // Appends the step's hits, one for each listening body and area that it met.
  void take_hits(std::vector<Hit>& hits);

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* before) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  struct Impact {
    b2Fixture* a;
    b2Fixture* b;
    Vec2 normal;  // from a to b
    Vec2 point;
    double depth;
    double impulse = 0;
  };

  bool passes_one_way(b2Contact& contact, const b2WorldManifold& manifold);

  const Units& units_;
  float dt_ = 0;
  Vec2 gravity_;
  float least_bounce_speed_ = 0;
  // The contacts in which a one-way platform bears something.
  std::unordered_set<const b2Contact*> borne_;
  // Those that were ignored when they were last seen, and so may yet become hits.
  std::unordered_set<const b2Contact*> ignored_;
  std::vector<Impact> impacts_;
  std::unordered_map<const b2Contact*, std::size_t> impact_of_;
};

}  // namespace gmr::rigid
