#pragma once

#include "modules/rigid_bodies/body_proxy.hpp"
#include "modules/rigid_bodies/joint.hpp"

class b2Joint;
struct b2JointDef;

namespace gmr::rigid {

// Box2D's copy of a joint, which belongs to its b2World. Box2D's first body is the joint's `b`.
class JointProxy {
 public:
  // Whether its bodies have proxies.
  static bool can_hold(const Joint& joint);

  // `world_body` stands for a `b` of nil.
  JointProxy(Joint& owner, b2Body& world_body, const Units& units);
  JointProxy(const JointProxy&) = delete;
  JointProxy& operator=(const JointProxy&) = delete;
  ~JointProxy() { release(); }
  // As BodyProxy's.
  void release();
  bool is_outdated() const;
  void update();
  void read_back(float dt);

  b2Joint& joint() const { return *joint_; }

 private:
  template <class Def>
  Def anchored() const;
  template <class Def>
  void set_spring(Def& def) const;
  template <class Def>
  void set_travel(Def& def) const;
  b2Joint* create() const;
  b2Joint* create_between_points() const;
  b2Joint* create_drag() const;
  float reference_angle() const;
  float effort(std::optional<double> limit, double unit) const;

  Joint* owner_;
  const Units& units_;
  b2Body& first_;
  b2Body& second_;
  b2Joint* joint_;
};

}  // namespace gmr::rigid
