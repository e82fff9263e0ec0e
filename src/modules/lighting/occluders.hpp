#pragma once

#include "modules/lighting/light.hpp"
#include "modules/physics/world.hpp"

namespace gmr::lighting {

// Which areas cast shadows.
struct Occluders {
  enum class Kind : std::uint8_t { none, solid, tagged };

  Kind kind = Kind::solid;
  physics::Tag tag = physics::any_tag;
};

// Gives the caster those pieces of the occluders within `box` that shade a light at `center`.
void gather_occluders(physics::World& world, Occluders occluders, const Light& light, Vec2 center,
                      const geometry::Box& box, ShadowCaster& caster);

}  // namespace gmr::lighting
