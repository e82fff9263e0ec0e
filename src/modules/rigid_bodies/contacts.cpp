#include "modules/rigid_bodies/contacts.hpp"

#include <box2d/b2_contact.h>

#include <map>

#include "modules/physics/step.hpp"
#include "modules/rigid_bodies/fixtures.hpp"
#include "modules/rigid_bodies/ground.hpp"
#include "modules/rigid_bodies/seams.hpp"

namespace gmr::rigid {
namespace {

// A one-way platform holds what comes from within 60 degrees of its top, as it does a Body.
constexpr double one_way_cosine = 0.5;
// In m/s. Anything slower is no hit, and does not bounce.
constexpr float least_speed = 0.05F;
// Nor does a speed bounce that gravity gives in this many steps, or nothing would come to rest.
constexpr float steps_of_fall = 6;

std::uint16_t roles_of(const b2Fixture& fixture) { return fixture.GetFilterData().categoryBits; }

RigidBody& body_of(b2Fixture& fixture) {
  return static_cast<RigidBody&>(*area_of(fixture).rigid());
}

// Ground that hangs from a rigid body's transform goes where that body goes.
bool carries(b2Fixture& body, b2Fixture& ground) {
  if ((roles_of(ground) & role::ground) == 0) return false;
  const physics::Anchor* anchor = physics::Anchor::of(body_of(body).transform());
  return area_of(ground).anchor->is_at_or_below(*anchor);
}

int point_count(const b2Contact& contact) { return contact.GetManifold()->pointCount; }

float depth_of(const b2Contact& contact, const b2WorldManifold& manifold) {
  return -*std::min_element(manifold.separations, manifold.separations + point_count(contact));
}

float closing_speed(const b2Contact& contact, const b2WorldManifold& manifold) {
  float speed = 0;
  for (int i = 0; i < point_count(contact); ++i) {
    const b2Vec2 point = manifold.points[i];
    const b2Vec2 a = contact.GetFixtureA()->GetBody()->GetLinearVelocityFromWorldPoint(point);
    const b2Vec2 b = contact.GetFixtureB()->GetBody()->GetLinearVelocityFromWorldPoint(point);
    speed = std::max(speed, b2Dot(a - b, manifold.normal));
  }
  return speed;
}

// A Body is no obstacle to what is under it, which would otherwise be unable to lift it.
bool is_under_walker(b2Contact& contact, const b2WorldManifold& manifold, Vec2 gravity) {
  const bool is_first = (roles_of(*contact.GetFixtureA()) & role::ground) != 0;
  const physics::Body* walker =
      area_of(*(is_first ? contact.GetFixtureA() : contact.GetFixtureB())).body();
  if (walker == nullptr) return false;
  const physics::Orientation orientation(*walker, gravity);
  if (orientation.rests_on(widened(is_first ? -manifold.normal : manifold.normal))) return true;
  const Area& other = area_of(*(is_first ? contact.GetFixtureB() : contact.GetFixtureA()));
  return walker->ground() != nullptr && walker->ground()->area == &other;
}

}  // namespace

void Contacts::begin_step(float dt, Vec2 gravity) {
  gravity_ = gravity;
  dt_ = dt;
  least_bounce_speed_ =
      std::max(least_speed, steps_of_fall * static_cast<float>(gravity.length()) * dt);
  impacts_.clear();
  impact_of_.clear();
}

bool Contacts::ShouldCollide(b2Fixture* a, b2Fixture* b) {
  return !area_of(*a).ignores(area_of(*b)) && !carries(*a, *b) && !carries(*b, *a);
}

void Contacts::EndContact(b2Contact* contact) {
  if (!borne_.empty()) borne_.erase(contact);
  if (!ignored_.empty()) ignored_.erase(contact);
}

// A platform takes up what meets its top from outside, and then bears it however hard it presses.
bool Contacts::passes_one_way(b2Contact& contact, const b2WorldManifold& manifold) {
  bool holds = true;
  for (b2Fixture* platform : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    if ((roles_of(*platform) & role::one_way) == 0) continue;
    const Vec2 out =
        widened(platform == contact.GetFixtureA() ? manifold.normal : -manifold.normal);
    const bool moves = platform->GetBody()->GetType() == b2_kinematicBody;
    const double reach =
        skin + closing_speed(contact, manifold) * dt_ + (moves ? Ground::most_lead : 0);
    holds &= out.dot(area_of(*platform).top_side()) >= one_way_cosine &&
             (borne_.contains(&contact) || depth_of(contact, manifold) <= reach);
  }
  if (holds) {
    borne_.insert(&contact);
  } else {
    borne_.erase(&contact);
  }
  return !holds;
}

void Contacts::PreSolve(b2Contact* contact, const b2Manifold* before) {
  if (contact->GetRestitution() > 0) contact->SetRestitutionThreshold(least_bounce_speed_);
  const int roles = roles_of(*contact->GetFixtureA()) | roles_of(*contact->GetFixtureB());
  if (roles == 0) return;

  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  const bool listens = (roles & role::listens) != 0;
  if (((roles & role::one_way) != 0 && passes_one_way(*contact, manifold)) ||
      ((roles & role::ground) != 0 &&
       (is_under_walker(*contact, manifold, gravity_) || is_on_seam(*contact, manifold)))) {
    contact->SetEnabled(false);
    if (listens) ignored_.insert(contact);
    return;
  }

  if (!listens || (ignored_.erase(contact) == 0 && before->pointCount > 0)) return;
  if (closing_speed(*contact, manifold) < least_speed) return;
  if (!impact_of_.try_emplace(contact, impacts_.size()).second) return;
  const Vec2 first = units_.world_point(manifold.points[0]);
  const Vec2 last = units_.world_point(manifold.points[point_count(*contact) - 1]);
  impacts_.push_back({contact->GetFixtureA(), contact->GetFixtureB(), widened(manifold.normal),
                      first.lerp(last, 0.5),
                      std::max(0.0F, depth_of(*contact, manifold)) * units_.meter});
}

void Contacts::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (impacts_.empty()) return;
  const auto found = impact_of_.find(contact);
  if (found == impact_of_.end()) return;
  for (int i = 0; i < impulse->count; ++i) {
    impacts_[found->second].impulse += impulse->normalImpulses[i] * units_.force();
  }
}

// A body that lands on two tiles has one hit, with the sum of their impulses.
void Contacts::take_hits(std::vector<Hit>& hits) {
  std::map<std::pair<const RigidBody*, const Area*>, std::size_t> known;
  const auto add = [&](const Impact& impact, b2Fixture& own, b2Fixture& other, Vec2 normal) {
    if ((roles_of(own) & role::listens) == 0) return;
    const auto [entry, is_new] = known.try_emplace({&body_of(own), &area_of(other)}, hits.size());
    if (is_new)
      hits.push_back({&body_of(own), &area_of(other), {normal, impact.depth}, impact.point});
    hits[entry->second].impulse += impact.impulse;
  };
  for (const Impact& impact : impacts_) {
    if (!std::isfinite(impact.impulse) || !impact.point.finite()) continue;
    add(impact, *impact.a, *impact.b, -impact.normal);
    add(impact, *impact.b, *impact.a, impact.normal + Vec2{});
  }
}

}  // namespace gmr::rigid
