#include "modules/rigid_bodies/fixtures.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include "modules/rigid_bodies/outline.hpp"
#include "modules/rigid_bodies/units.hpp"

namespace gmr::rigid {
namespace {

// All in metres.
constexpr double finest_detail = 0.001;
constexpr double least_radius = 0.02;
constexpr double largest_radius = 1e4;
constexpr double reach = 3 * range;
// Box2D needs a margin around polygons. A rigid body's is inside its shape, so that bodies stack
// flush. The ground's is negative, so that a body fits a gap of exactly its own size.
constexpr double body_inset = 0.02;
constexpr float body_margin = 0.0225F;
constexpr float ground_margin = -0.005F;

// A thin box in the place of a point, a segment or a sliver.
Outline thickened(const Outline& outline) {
  const auto farthest_from = [&](Vec2 from) {
    return *std::max_element(outline.begin(), outline.end(), [&](Vec2 a, Vec2 b) {
      return (a - from).length_squared() < (b - from).length_squared();
    });
  };
  const Vec2 a = farthest_from(outline[0]);
  const Vec2 b = farthest_from(a);
  const Vec2 along = (a.distance_to(b) > 1e-9 ? (b - a).normalized() : Vec2{1, 0}) * finest_detail;
  const Vec2 across = along.perpendicular();
  return {a - along - across, b + along - across, b + along + across, a - along + across};
}

Outline fit_for_box2d(Outline outline, double inset_by) {
  for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    outline = clipped(outline, side, reach);
  }
  const auto in_reach = [](Vec2 point) { return point.length() <= 2 * reach; };
  if (outline.empty() || !std::all_of(outline.begin(), outline.end(), in_reach)) return {};
  Outline plain = simplified(outline, finest_detail);
  if (plain.size() < 3) return thickened(outline);
  if (inset_by == 0) return plain;
  for (const double share : {1.0, 0.5, 0.25}) {
    Outline inner = simplified(inset(plain, inset_by * share), finest_detail);
    if (inner.size() >= 3) return inner;
  }
  return plain;
}

// Filled in by hand, because b2PolygonShape::Set asserts on what is thin or small.
b2PolygonShape polygon_of(const Outline& points) {
  b2PolygonShape polygon;
  polygon.m_count = static_cast<int>(points.size());
  Vec2 sum;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 side = points[i] - points[(i + 1) % points.size()];
    polygon.m_vertices[i] = bounded(points[i], 2 * reach);
    polygon.m_normals[i] = bounded(side.perpendicular().normalized(), 1);
    sum += points[i];
  }
  polygon.m_centroid = bounded(sum / polygon.m_count, 2 * reach);
  return polygon;
}

}  // namespace

std::vector<b2Fixture*> add_fixtures(const FixturePlan& plan, const geometry::Convex& piece) {
  std::vector<b2Fixture*> made;
  const auto add = [&](const b2Shape& shape) {
    b2FixtureDef def;
    def.shape = &shape;
    def.friction = bounded(plan.area.friction(), 1e3);
    def.restitution = bounded(plan.area.bounce(), 10);
    def.filter.categoryBits = plan.roles;
    def.userData.pointer = reinterpret_cast<std::uintptr_t>(&plan.area);
    made.push_back(plan.body.CreateFixture(&def));
  };

  const double radius = piece.radius * plan.to_body.x.length();
  if (piece.radius > 0 && radius <= largest_radius) {
    b2CircleShape circle;
    circle.m_p = bounded(plan.to_body.point(piece.points[0]), reach);
    circle.m_radius = bounded(radius - plan.shrink, least_radius, largest_radius);
    add(circle);
    return made;
  }

  // A polygon with more corners than Box2D takes is cut into a fan.
  const bool is_ground = (plan.roles & role::ground) != 0;
  const Outline outline =
      fit_for_box2d(outline_of(piece, plan.to_body), plan.shrink + (is_ground ? 0 : body_inset));
  constexpr std::size_t most = b2_maxPolygonVertices - 1;
  for (std::size_t first = 1; first + 1 < outline.size(); first += most - 1) {
    const auto rim = std::span(outline).subspan(first, std::min(most, outline.size() - first));
    Outline slice{outline[0]};
    slice.insert(slice.end(), rim.begin(), rim.end());
    b2PolygonShape polygon = polygon_of(slice);
    polygon.m_radius = is_ground ? ground_margin : body_margin;
    add(polygon);
  }
  return made;
}

}  // namespace gmr::rigid
