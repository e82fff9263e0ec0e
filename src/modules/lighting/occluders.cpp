#include "modules/lighting/occluders.hpp"

#include "geometry/contact.hpp"

namespace gmr::lighting {
namespace {

using geometry::Piece;
using geometry::Sweep;
using geometry::WorldShape;

bool selects(Occluders occluders, const physics::Area& area) {
  if (occluders.kind == Occluders::Kind::tagged) return area.has_tag(occluders.tag);
  return area.solid() && !area.one_way();
}

bool hangs_from(const Transform& transform, const Transform& ancestor) {
  const Transform* node = &transform;
  while (node != nullptr && node != &ancestor) node = node->parent();
  return node != nullptr;
}

// How many of four points, that lie just around `center`, are in the shape.
int sides_covered(const WorldShape& shape, Vec2 center, double step) {
  if (!shape.bounds().grown(2 * step).touches({center, center})) return 0;
  int count = 0;
  for (const Vec2 way : {Vec2{1, 0.4}, Vec2{-0.4, 1}, Vec2{-1, -0.4}, Vec2{0.4, -1}}) {
    count += contains(shape, center + way * step) ? 1 : 0;
  }
  return count;
}

}  // namespace

// A light is not shaded by what carries it or by what it is inside, which of a tilemap is only the
// tiles at that point. A light on the face of a wall is outside it.
void gather_occluders(physics::World& world, Occluders occluders, const Light& light, Vec2 center,
                      const geometry::Box& box, ShadowCaster& caster) {
  const Sweep near{box, {}};
  const geometry::Box point{center, center};
  const double step = 1e-6 + point.magnitude() * 1e-12;
  const bool solid = occluders.kind == Occluders::Kind::solid;
  const std::uint64_t bits = solid ? physics::Masks::solid : physics::Masks::anything;
  world.each_near(near, bits, [&](physics::Area& area) {
    if (area.doomed() || !selects(occluders, area)) return Sweep::whole;
    const WorldShape& shape = area.world_shape();
    const int covered = sides_covered(shape, center, step);
    const bool inside = covered == 4;
    if (shape.is_convex() || shape.is_concave_polygon()) {
      const bool carries = &area.transform() == &light.transform() ||
                           (covered > 0 && hangs_from(light.transform(), area.transform()));
      if (inside || carries) return Sweep::whole;
    }
    shape.each_piece(near, Sweep::whole, [&](const Piece& piece) {
      const bool holds_it = inside && piece.box.grown(step).touches(point) &&
                            gap_between({{&center, 1}, step}, {}, piece.convex).distance <= 0;
      if (!piece.one_way && !holds_it) caster.add(piece.convex);
      return Sweep::whole;
    });
    return Sweep::whole;
  });
}

}  // namespace gmr::lighting
