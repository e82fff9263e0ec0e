#include "modules/rigid_bodies/seams.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_polygon_shape.h>

#include "modules/rigid_bodies/fixtures.hpp"

namespace gmr::rigid {
namespace {

// In metres. Pieces as near as this are joined.
constexpr float joined = 0.004F;
// A body that is deeper than this in the ground needs every contact to get out.
constexpr float deepest = 0.05F;

bool has_role(const b2Fixture& fixture, std::uint16_t role) {
  return (fixture.GetFilterData().categoryBits & role) != 0;
}

// A polygon of the ground, asked about in Box2D's world.
class Slab {
 public:
  explicit Slab(const b2Fixture& fixture)
      : polygon_(static_cast<const b2PolygonShape&>(*fixture.GetShape())),
        place_(fixture.GetBody()->GetTransform()) {}

  // How far it extends along a unit vector, from a point.
  float extent(b2Vec2 from, b2Vec2 way) const {
    const b2Vec2 start = b2MulT(place_, from);
    const b2Vec2 local = b2MulT(place_.q, way);
    float most = -b2_maxFloat;
    for (int i = 0; i < polygon_.m_count; ++i) {
      most = std::max(most, b2Dot(polygon_.m_vertices[i] - start, local));
    }
    return most;
  }

  bool touches(b2Vec2 point) const {
    const b2Vec2 local = b2MulT(place_, point);
    for (int i = 0; i < polygon_.m_count; ++i) {
      if (b2Dot(polygon_.m_normals[i], local - polygon_.m_vertices[i]) > joined) return false;
    }
    return true;
  }

  b2Vec2 nearest_on_outline(b2Vec2 point) const {
    const b2Vec2 local = b2MulT(place_, point);
    b2Vec2 nearest = polygon_.m_vertices[0];
    for (int i = 0; i < polygon_.m_count; ++i) {
      const b2Vec2 from = polygon_.m_vertices[i];
      const b2Vec2 side = polygon_.m_vertices[(i + 1) % polygon_.m_count] - from;
      const float share = b2Dot(local - from, side) / std::max(side.LengthSquared(), b2_epsilon);
      const b2Vec2 foot = from + std::clamp(share, 0.0F, 1.0F) * side;
      if (b2DistanceSquared(foot, local) < b2DistanceSquared(nearest, local)) nearest = foot;
    }
    return b2Mul(place_, nearest);
  }

 private:
  const b2PolygonShape& polygon_;
  const b2Transform& place_;
};

// Whether another piece meets this one at the point, and stands further out along the normal. The
// body would meet that piece first. Only one of two pieces can stand further out than the other.
bool is_covered(const b2Fixture& ground, b2Body& body, b2Vec2 point, b2Vec2 normal) {
  const float own_extent = Slab(ground).extent(point, normal);
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Fixture* other = edge->contact->GetFixtureA();
    if (other->GetBody() == &body) other = edge->contact->GetFixtureB();
    if (other == &ground || !has_role(*other, role::ground) ||
        other->GetType() != b2Shape::e_polygon ||
        (has_role(*other, role::one_way) && !has_role(ground, role::one_way))) {
      continue;
    }
    const Slab slab(*other);
    if (slab.touches(point) && slab.extent(point, normal) > own_extent + joined) return true;
  }
  return false;
}

}  // namespace

bool is_on_seam(b2Contact& contact, const b2WorldManifold& manifold) {
  const bool is_first = has_role(*contact.GetFixtureA(), role::ground);
  const b2Fixture& ground = *(is_first ? contact.GetFixtureA() : contact.GetFixtureB());
  b2Body& body = *(is_first ? contact.GetFixtureB() : contact.GetFixtureA())->GetBody();
  if (ground.GetType() != b2Shape::e_polygon) return false;
  const b2Vec2 normal = is_first ? manifold.normal : -manifold.normal;
  for (int i = 0; i < contact.GetManifold()->pointCount; ++i) {
    if (manifold.separations[i] < -deepest) return false;
    // Box2D's point may be inside the piece, and nearer to another side than the one that is met.
    const b2Vec2 point = Slab(ground).nearest_on_outline(manifold.points[i] + deepest * normal);
    if (!is_covered(ground, body, point, normal)) return false;
  }
  return true;
}

}  // namespace gmr::rigid
