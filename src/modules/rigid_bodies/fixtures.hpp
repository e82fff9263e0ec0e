#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include "modules/physics/area.hpp"

namespace gmr::rigid {

// In metres: more than any gap or overlap between things that rest on each other.
inline constexpr double skin = 0.03;

// A fixture's category bits, which Box2D's own filter never sees.
namespace role {
inline constexpr std::uint16_t ground = 1;
inline constexpr std::uint16_t one_way = 2;
inline constexpr std::uint16_t listens = 4;
}  // namespace role

// The area is good only during a step, by when the fixtures of any that have gone are destroyed.
inline physics::Area& area_of(b2Fixture& fixture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D's user data is an integer
  return *reinterpret_cast<physics::Area*>(fixture.GetUserData().pointer);
}

struct FixturePlan {
  b2Body& body;
  physics::Area& area;
  // From the piece's space to the body's, in metres. It keeps angles.
  Affine to_body;
  std::uint16_t roles = 0;
  // In metres, taken off all round.
  double shrink = 0;
};

// Gives a body the fixtures for one convex piece. They have no mass. A piece that is too thin for
// Box2D is thickened, and one that is too large is cut.
std::vector<b2Fixture*> add_fixtures(const FixturePlan& plan, const geometry::Convex& piece);

}  // namespace gmr::rigid
