#include "geometry/convex.hpp"

#include <algorithm>

#include "base/math/affine.hpp"

namespace gmr::geometry {
namespace {

// Parts shapes that give no direction of their own.
constexpr Vec2 upwards{0, -1};

double magnitude(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }
Vec2 outward(Vec2 edge) { return -edge.perpendicular().normalized(); }
Vec2 or_upwards(Vec2 normal) { return normal == Vec2{} ? upwards : normal; }
Gap reversed(const Gap& gap) { return {gap.distance, -gap.normal}; }

// Visits each side's outward normal, with how far the side lies along it. A segment has two ends
// as well as two sides.
template <class Visit>
void each_side(std::span<const Vec2> points, Visit visit) {
  if (points.size() < 2) return;
  Vec2 from = points.back();
  for (const Vec2 to : points) {
    const Vec2 edge = to - from;
    const Vec2 normal = outward(edge);
    // The normal of an edge as short as rounding is a guess, and the edge may not be outermost.
    const bool is_short = magnitude(edge) < 1e-6 * magnitude(to);
    if (normal != Vec2{}) visit(normal, is_short ? Convex{points}.extent(normal) : normal.dot(to));
    if (points.size() == 2) visit(normal.perpendicular(), normal.perpendicular().dot(to));
    from = to;
  }
}

// The widest gap along a normal of b's.
Gap gap_over_sides(const Convex& a, Vec2 shift, const Convex& b) {
  Gap best{-infinity, upwards};
  each_side(b.points, [&](Vec2 normal, double side) {
    const double distance = normal.dot(shift) - a.extent(-normal) - side - b.radius;
    if (distance > best.distance) best = {distance, normal};
  });
  return best;
}

// The signed distance from the origin to the polygon that `place` makes of `points`.
template <class Place>
Gap gap_from_origin(std::span<const Vec2> points, Place place) {
  double least = infinity;
  Vec2 way;
  bool inside = points.size() > 2;
  Vec2 from = place(points.back());
  for (const Vec2 point : points) {
    const Vec2 to = place(point);
    const Vec2 edge = to - from;
    const double along = -from.dot(edge);
    const double length_squared = edge.length_squared();
    const double side = from.cross(edge);  // positive within
    inside &= side >= 0;
    const bool beside = along >= 0 && along <= length_squared && length_squared > 0;
    const Vec2 corner = along < 0 ? from : to;
    const double squared = beside ? side * side / length_squared : corner.length_squared();
    if (squared < least && (beside ? side <= 0 || inside : true)) {
      least = squared;
      way = beside ? -edge.perpendicular() : -corner;
    }
    from = to;
  }
  return {inside ? -std::sqrt(least) : std::sqrt(least), or_upwards(way.normalized())};
}

// The direction in which two ellipses would first touch if both shrank or grew about their centres.
Vec2 axis_between_ellipses(const Convex& a, Vec2 shift, const Convex& b) {
  const Vec2 apart = a.points[0] + shift - b.points[0];
  const auto spread = [](const Convex& shape, double weight) {
    const Vec2 u = shape.axes != nullptr ? shape.axes[0] : Vec2{shape.radius, 0};
    const Vec2 v = shape.axes != nullptr ? shape.axes[1] : Vec2{0, shape.radius};
    return Affine{(u * u.x + v * v.x) * weight, (u * u.y + v * v.y) * weight, {}};
  };
  double low = 0;
  double high = 1;
  Vec2 axis;
  for (int i = 0; i < 48; ++i) {
    const double blend = (low + high) / 2;
    const Affine of_a = spread(a, 1 - blend);
    const Affine of_b = spread(b, blend);
    axis = {apart.cross(of_a.y + of_b.y), (of_a.x + of_b.x).cross(apart)};
    const bool rising =
        (1 - blend) * axis.dot(of_a.vector(axis)) > blend * axis.dot(of_b.vector(axis));
    (rising ? low : high) = blend;
  }
  return or_upwards(axis.normalized());
}

// Works where the ellipse is the unit circle.
Gap gap_from_ellipse(const Convex& a, Vec2 shift, const Convex& b) {
  if (b.round() && b.points.size() == 1) {
    return gap_along(a, shift, b, axis_between_ellipses(a, shift, b));
  }
  const Vec2 center = a.points[0] + shift;
  const Vec2 u = a.axes[0];
  const Vec2 v = a.axes[1];
  const Vec2 normal = gap_from_origin(b.points, [&](Vec2 point) {
                        return Vec2{(point - center).cross(v), u.cross(point - center)};
                      }).normal;
  const Vec2 axis = u.perpendicular() * normal.y - v.perpendicular() * normal.x;
  return gap_along(a, shift, b, or_upwards(axis.normalized()));
}

Gap gap_from_circle(const Convex& a, Vec2 shift, const Convex& b) {
  const Vec2 center = a.points[0] + shift;
  const double radii = a.radius + b.radius;
  if (b.points.size() == 1) {
    const Vec2 apart = center - b.points[0];
    const double distance = apart.length();
    return {distance - radii, distance > 0 ? apart / distance : upwards};
  }
  const Gap gap = gap_from_origin(b.points, [&](Vec2 point) { return point - center; });
  return {gap.distance - radii, gap.normal};
}

// Climbs from `best` to the nearest direction in which the overlap is least.
Gap refine(const Convex& a, Vec2 shift, const Convex& b, Gap best, double step) {
  for (int i = 0; i < 200 && step > 1e-9; ++i) {
    const Gap before = best;
    for (const double side : {step, -step}) {
      const Vec2 normal = (before.normal + before.normal.perpendicular() * side).normalized();
      const Gap gap = gap_along(a, shift, b, normal);
      if (gap.distance > best.distance) best = gap;
    }
    if (best.normal == before.normal) step /= 2;
  }
  return best;
}

std::optional<RayEntry> ray_into_round(const Convex& shape, Vec2 from, Vec2 way) {
  const Vec2 center = shape.points[0];
  Affine to_unit;
  double radius = shape.radius;
  if (shape.axes != nullptr) {
    to_unit = Affine{shape.axes[0], shape.axes[1], {}}.inverse().value_or(Affine{});
    radius = 1;
  }
  const Vec2 start = to_unit.vector(from - center);
  const double pace = to_unit.vector(way).length();
  const Vec2 heading = to_unit.vector(way) / pace;
  const double aside = start.cross(heading);
  const double noise = 1e-12 * (magnitude(from) + magnitude(center));
  if (!(std::abs(aside) <= radius + noise * pace)) return std::nullopt;
  const double half_chord = std::sqrt(std::max(0.0, radius * radius - aside * aside));
  const double distance = (-start.dot(heading) - half_chord) / pace;
  if (distance < -noise) return std::nullopt;
  const Vec2 at = start + heading * (distance * pace);
  const Vec2 normal = Vec2{to_unit.x.dot(at), to_unit.y.dot(at)}.normalized();
  return RayEntry{std::max(distance, 0.0), radius > 0 ? normal : -way};
}

}  // namespace

double Convex::extent(Vec2 way) const {
  double most = -infinity;
  for (const Vec2 point : points) most = std::max(most, way.dot(point));
  if (axes != nullptr) most += Vec2{way.dot(axes[0]), way.dot(axes[1])}.length();
  return most + radius;
}

Gap gap_along(const Convex& a, Vec2 shift, const Convex& b, Vec2 normal) {
  return {normal.dot(shift) - a.extent(-normal) - b.extent(normal), normal};
}

Gap gap_between(const Convex& a, Vec2 shift, const Convex& b) {
  if (a.axes != nullptr) return gap_from_ellipse(a, shift, b);
  if (b.axes != nullptr) return reversed(gap_from_ellipse(b, -shift, a));
  if (a.points.size() == 1) return gap_from_circle(a, shift, b);
  if (b.points.size() == 1) return reversed(gap_from_circle(b, -shift, a));
  const Gap over_b = gap_over_sides(a, shift, b);
  const Gap over_a = reversed(gap_over_sides(b, -shift, a));
  const Gap& best = over_a.distance > over_b.distance ? over_a : over_b;
  // Numbers that have overflowed leave no side to measure, and such a shape is nowhere.
  return best.distance == -infinity ? Gap{infinity, upwards} : best;
}

Gap least_overlap(const Convex& a, Vec2 shift, const Convex& b) {
  Gap best = gap_between(a, shift, b);
  if (a.axes == nullptr && b.axes == nullptr) return best;

  // An ellipse has no closed form. The overlap is least along a side's normal, or in a smooth dip.
  const auto consider = [&](const Gap& gap) {
    if (gap.distance > best.distance) best = gap;
  };
  constexpr int directions = 24;
  constexpr double step = 0.2;
  best = refine(a, shift, b, best, step);
  const auto at = [&](int i) {
    return gap_along(a, shift, b, Vec2::from_angle(360.0 * i / directions));
  };
  Gap before = at(-1);
  Gap here = at(0);
  for (int i = 1; i <= directions; ++i) {
    const Gap after = at(i);
    if (here.distance >= before.distance && here.distance > after.distance) {
      consider(refine(a, shift, b, here, step));
    }
    before = here;
    here = after;
  }
  consider(gap_over_sides(a, shift, b));
  consider(reversed(gap_over_sides(b, -shift, a)));
  return best;
}

double noise_between(const Convex& a, const Convex& b) {
  return 1e-12 * (magnitude(a.points[0]) + magnitude(b.points[0]) + a.radius + b.radius);
}

// The gap is a convex function of the share, so each of Newton's steps falls short or is exact.
std::optional<Impact> first_impact(const Convex& a, Vec2 shift, Vec2 travel, const Convex& b,
                                   double distance, double reach) {
  const double enough = distance + 0.01 * noise_between(a, b) + 1e-6 * std::abs(distance);
  Impact impact;
  for (int i = 0; i < 64; ++i) {
    const Gap gap = gap_between(a, shift + travel * impact.share, b);
    const double closing = -gap.normal.dot(travel);
    if (gap.distance <= enough) {
      if (i == 0) return Impact{0, gap.normal, true};
      // Between polygons, the side that was being approached is the one that is hit.
      if ((a.round() || b.round()) && closing > 0) impact.normal = gap.normal;
      return impact;
    }
    if (!(closing > 0)) return std::nullopt;
    impact = {impact.share + (gap.distance - distance) / closing, gap.normal};
    if (!(impact.share <= reach)) return std::nullopt;
  }
  return impact;
}

std::optional<RayEntry> ray_entry(const Convex& shape, Vec2 from, Vec2 way) {
  if (shape.points.size() == 1) return ray_into_round(shape, from, way);
  const double noise = 1e-12 * (magnitude(from) + magnitude(shape.points[0]));
  RayEntry entry{-infinity, {}};
  double exit = infinity;
  each_side(shape.points, [&](Vec2 normal, double side) {
    const double height = normal.dot(from) - side;
    const double closing = -normal.dot(way);
    if (std::abs(closing) < 1e-14) {
      if (height > noise) exit = -infinity;
    } else if (closing < 0) {
      exit = std::min(exit, height / closing);
    } else if (const double distance = height / closing; distance > entry.distance + noise) {
      entry = {distance, normal};
    } else if (distance >= entry.distance - noise) {
      entry.at_corner = true;
    }
  });
  if (!(entry.distance >= -noise && entry.distance <= exit + noise)) return std::nullopt;
  // A ray that starts on a corner and leads away has not entered.
  if (exit <= noise && shape.points.size() > 2) return std::nullopt;
  entry.distance = std::max(entry.distance, 0.0);
  return entry;
}

}  // namespace gmr::geometry
