#pragma once

#include "modules/rigid_bodies/rigid_body.hpp"
#include "modules/rigid_bodies/units.hpp"

class b2Body;
class b2World;

namespace gmr::rigid {

// Box2D's copy of a rigid body. Its origin is the centre of mass, and it belongs to its b2World.
class BodyProxy {
 public:
  // Whether a body is near enough to the origin to have one.
  static bool can_hold(const RigidBody& body, const Units& units);

  BodyProxy(RigidBody& owner, b2World& world, const Units& units);
  BodyProxy(const BodyProxy&) = delete;
  BodyProxy& operator=(const BodyProxy&) = delete;
  ~BodyProxy() { release(); }
  // Parts it from its owner. Box2D is not told until the next step, so the collector may call this.
  void release();

  // Whether it must go, perhaps to be made again.
  bool is_outdated() const;
  // Passes on what the game has changed since the last step.
  void update();
  // Gives the owner the result of a step. False, and it is at rest, if that is no number.
  bool read_back();

  b2Body& body() const { return *body_; }
  // What the owner's rotation, in degrees, is ahead of Box2D's angle by.
  double rotation_offset() const { return rotation_offset_; }
  // A point of the owner's transform's space in Box2D's space of the body.
  b2Vec2 local_point(Vec2 point) const;
  // Holds the body at any rotation.
  geometry::Box bounds() const;

  // The part of the world whose ground Box2D has been given for it.
  std::optional<geometry::Box> surroundings;
  // The Index::ground_version at which it held no ground at all, or 0.
  std::uint64_t clear_version = 0;

 private:
  Vec2 center() const;

  RigidBody* owner_;
  const Units& units_;
  b2Body* body_ = nullptr;
  double rotation_offset_ = 0;
  b2Vec2 position_;
  float angle_ = 0;
};

// Wakes all that touches a body which is about to be put somewhere else.
void wake_neighbors(b2Body& body);

}  // namespace gmr::rigid
