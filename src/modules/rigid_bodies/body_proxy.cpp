#include "modules/rigid_bodies/body_proxy.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <utility>

#include "modules/rigid_bodies/fixtures.hpp"
#include "modules/rigid_bodies/outline.hpp"

namespace gmr::rigid {
namespace {

// A float angle gets coarse as it grows, so a body that has turned this many degrees is made again.
constexpr double most_rotation = 100 * 360;

}  // namespace

void wake_neighbors(b2Body& body) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->IsTouching()) edge->other->SetAwake(true);
  }
}

bool BodyProxy::can_hold(const RigidBody& body, const Units& units) {
  return body.pose_.position.finite() && std::isfinite(body.pose_.rotation) &&
         units.distance_to(body.pose_.position) <= range &&
         body.local_center_.length() + body.radius_ <= range * units.meter;
}

BodyProxy::BodyProxy(RigidBody& owner, b2World& world, const Units& units)
    : owner_(&owner), units_(units), position_(units.point(center())) {
  owner.proxy = this;
  owner.meter_ = units.meter;
  owner.needs_rebuild_ = owner.teleported_ = false;
  owner.wake();

  const double rotation = std::fmod(owner.pose_.rotation, 360);
  rotation_offset_ = owner.pose_.rotation - rotation;
  angle_ = static_cast<float>(mathf::deg_to_rad(rotation));
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.position = position_;
  def.angle = angle_;
  def.fixedRotation = owner.fixed_rotation_;
  body_ = world.CreateBody(&def);

  const Affine to_body =
      Affine::scaling(Vec2{1, 1} / units.meter) * Affine::translation(-owner.local_center_);
  for (const RigidBody::Part& part : owner.parts_) {
    if (!part.active) continue;
    Area& area = *part.area;
    area.set_skin(skin * units.meter);
    const auto roles = static_cast<std::uint16_t>((area.one_way() ? role::one_way : 0) |
                                                  (owner.on_hit.empty() ? 0 : role::listens));
    each_piece(part.shape(), [&](const geometry::Convex& piece) {
      if (!piece.flat()) add_fixtures({*body_, area, to_body, roles}, piece);
    });
  }

  const float mass = units.mass(owner.current_mass());
  const float inertia = bounded(owner.unit_inertia_ / (units.meter * units.meter), 1e-5, 1e9);
  const b2MassData data{mass, b2Vec2_zero, mass * inertia};
  body_->SetMassData(&data);
}

void BodyProxy::release() {
  if (owner_ != nullptr) std::exchange(owner_, nullptr)->proxy = nullptr;
}

bool BodyProxy::is_outdated() const {
  return owner_ == nullptr || owner_->doomed() || !owner_->runs() || owner_->needs_rebuild_ ||
         !can_hold(*owner_, units_) ||
         std::abs(owner_->pose_.rotation - rotation_offset_) > most_rotation;
}

Vec2 BodyProxy::center() const {
  const Pose& pose = owner_->pose_;
  const Vec2 local = owner_->local_center_;
  return local == Vec2{} ? pose.position : pose.position + local.rotated(pose.rotation);
}

geometry::Box BodyProxy::bounds() const {
  const Vec2 middle = units_.world_point(position_);
  return geometry::Box{middle, middle}.grown(owner_->radius_);
}

b2Vec2 BodyProxy::local_point(Vec2 point) const {
  return bounded((owner_->frame().point(point) - owner_->local_center_) / units_.meter, range);
}

void BodyProxy::update() {
  RigidBody& owner = *owner_;
  if (!std::exchange(owner.needs_update_, false)) return;
  if (std::exchange(owner.teleported_, false)) {
    wake_neighbors(*body_);
    position_ = units_.point(center());
    angle_ = static_cast<float>(mathf::deg_to_rad(owner.pose_.rotation - rotation_offset_));
    body_->SetTransform(position_, angle_);
  }
  body_->SetAwake(true);
  body_->SetLinearVelocity(
      units_.velocity(owner.velocity_ + std::exchange(owner.deferred_velocity_, {})));
  body_->SetAngularVelocity(Units::spin(owner.spin_ + std::exchange(owner.deferred_spin_, 0)));
  body_->SetGravityScale(bounded(owner.gravity_scale_, 1e3));
  body_->SetLinearDamping(bounded(owner.damping_, 1e6));
  body_->SetAngularDamping(bounded(owner.spin_damping_, 1e6));
  body_->SetBullet(owner.bullet_);
}

// The pose gains what Box2D's has gained, so a body that stays still keeps every digit.
bool BodyProxy::read_back() {
  RigidBody& owner = *owner_;
  if (owner.sleeping_ && !body_->IsAwake()) return true;
  const Vec2 velocity = widened(body_->GetLinearVelocity());
  const double spin = body_->GetAngularVelocity();
  const Vec2 move = widened(body_->GetPosition()) - widened(position_);
  const double turn = static_cast<double>(body_->GetAngle()) - angle_;
  if (!velocity.finite() || !move.finite() || !std::isfinite(spin + turn)) {
    owner.velocity_ = {};
    owner.spin_ = 0;
    return false;
  }
  position_ = body_->GetPosition();
  angle_ = body_->GetAngle();
  owner.sleeping_ = !body_->IsAwake();
  owner.velocity_ = velocity * units_.meter;
  owner.spin_ = mathf::rad_to_deg(spin);

  Pose& pose = owner.pose_;
  const double rotation = pose.rotation + mathf::rad_to_deg(turn);
  pose.position += move * units_.meter;
  if (const Vec2 local = owner.local_center_; local != Vec2{}) {
    pose.position += local.rotated(pose.rotation) - local.rotated(rotation);
  }
  pose.rotation = rotation;
  return true;
}

}  // namespace gmr::rigid
