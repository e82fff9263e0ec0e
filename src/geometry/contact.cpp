#include "geometry/contact.hpp"

namespace gmr::geometry {
namespace {

// Well above rounding, and far below anything that a game could mean.
double hair(const Box& box) { return 1e-10 * (box.magnitude() + 1); }

// Whether any two pieces overlap, and if not, whether a flat one lies along the edge of another.
struct Closeness {
  bool overlapping = false;
  bool flat_on_edge = false;
};

Closeness closeness(const WorldShape& a, Vec2 shift, const WorldShape& b, double margin) {
  Closeness result;
  each_piece_pair(a, shift, {}, b, margin, Sweep::whole, [&](const Piece& p, const Piece& q) {
    const double distance = gap_between(p.convex, shift, q.convex).distance;
    const double noise = noise_between(p.convex, q.convex);
    result.overlapping = distance < -noise;
    result.flat_on_edge |= distance <= noise && p.convex.flat() != q.convex.flat();
    return result.overlapping ? Sweep::stop : Sweep::whole;
  });
  return result;
}

double hair_between(const WorldShape& a, const WorldShape& b) {
  return std::max(hair(a.bounds()), hair(b.bounds()));
}

// Inside, and not on the outline.
bool is_well_inside(const WorldShape& shape, Vec2 point) {
  Vec2 nudge = Vec2{0.8, 0.35} * (100 * hair({point, point}));
  for (int i = 0; i < 4; ++i, nudge = nudge.perpendicular()) {
    if (!contains(shape, point + nudge)) return false;
  }
  return true;
}

}  // namespace

double each_piece_pair(const WorldShape& a, Vec2 shift, Vec2 travel, const WorldShape& b,
                       double margin, double reach, PairVisit visit) {
  const auto with_piece = [&](const Piece& of_a) {
    return reach = b.each_piece({of_a.box.moved(shift).grown(margin), travel}, reach,
                                [&](const Piece& of_b) { return visit(of_a, of_b); });
  };
  if (a.is_convex()) return with_piece({a.convex(), a.bounds()});
  return a.each_piece({b.bounds().moved(-shift).grown(margin), -travel}, reach, with_piece);
}

bool overlap(const WorldShape& a, const WorldShape& b) {
  if (!a.bounds().touches(b.bounds())) return false;
  if (a.is_convex() && b.is_convex()) {
    const Convex p = a.convex();
    const Convex q = b.convex();
    return gap_between(p, {}, q).distance < -noise_between(p, q);
  }
  const double nudge = hair_between(a, b);
  const Closeness found = closeness(a, {}, b, nudge);
  if (found.overlapping || !found.flat_on_edge) return found.overlapping;
  // A point or segment on a joint is inside neither piece, but is inside the whole if no nudge
  // frees it.
  Vec2 way{0.8, 0.35};
  for (int i = 0; i < 4; ++i, way = way.perpendicular()) {
    if (!closeness(a, way * nudge, b, 0).overlapping) return false;
  }
  return true;
}

Contact contact_between(const WorldShape& a, const WorldShape& b, Depenetration& depenetration) {
  if (a.is_convex() && b.is_convex()) {
    const Gap gap = least_overlap(a.convex(), {}, b.convex());
    return {gap.normal + Vec2{}, -gap.distance};
  }
  const double tolerance = 0.1 * hair_between(a, b);
  const double padding = 4 * tolerance;
  const auto move = depenetration.find(tolerance, [&](Vec2 tried) {
    each_piece_pair(a, tried, {}, b, padding, Sweep::whole, [&](const Piece& p, const Piece& q) {
      depenetration.consider(padded(p.convex, padding), {}, padded(q.convex, padding));
      return Sweep::whole;
    });
  });
  if (!move) return {{0, -1}, a.bounds().high.y - b.bounds().low.y};
  if (*move == Vec2{}) return near_contact(a, b, tolerance).value_or(Contact{{0, -1}, 0});
  return {move->normalized() + Vec2{}, move->length()};
}

std::optional<Contact> near_contact(const WorldShape& a, const WorldShape& b, double distance) {
  std::optional<Contact> found;
  double broadest = 0;
  each_piece_pair(a, {}, {}, b, distance, Sweep::whole, [&](const Piece& p, const Piece& q) {
    const Gap gap = gap_between(p.convex, {}, q.convex);
    if (!(gap.distance <= distance)) return Sweep::whole;
    // A piece that is met only at its corner gives no true normal.
    const Vec2 along = gap.normal.perpendicular();
    const double breadth = -std::max(gap_along(p.convex, {}, q.convex, along).distance,
                                     gap_along(p.convex, {}, q.convex, -along).distance);
    if (!found || breadth > broadest) {
      found = Contact{gap.normal + Vec2{}, 0};
      broadest = breadth;
    }
    return Sweep::whole;
  });
  return found;
}

std::optional<Impact> first_impact(const WorldShape& a, Vec2 shift, Vec2 travel,
                                   const WorldShape& b, double distance) {
  std::optional<Impact> first;
  double reach = Sweep::whole;
  const double padding = 2 * std::abs(distance);
  each_piece_pair(a, shift, travel, b, 2 * padding, reach, [&](const Piece& p, const Piece& q) {
    const auto impact =
        first_impact(padded(p.convex, padding), shift, travel, q.convex, distance, reach);
    if (impact && (!first || impact->share < reach)) {
      first = impact;
      reach = impact->share;
    }
    return reach;
  });
  return first;
}

bool contains(const WorldShape& shape, Vec2 point) {
  const Box spot{point, point};
  const double nudge = hair(spot);
  const Convex dot{{&point, 1}};
  const auto visit = [&](const Piece& piece) {
    const Convex& convex = piece.convex;
    const bool inside = convex.points.size() > 2
                            ? gap_between(dot, {nudge, nudge * 0.618}, convex).distance <= 0
                            : gap_between(dot, {}, convex).distance <= noise_between(dot, convex);
    return inside ? Sweep::stop : Sweep::whole;
  };
  return shape.each_piece({spot.grown(2 * nudge), {}}, Sweep::whole, visit) < 0;
}

bool comes_first(const RayEntry& entry, const RayEntry& other, Vec2 from) {
  if (std::abs(entry.distance - other.distance) > hair(Box{from, from}.grown(other.distance))) {
    return entry.distance < other.distance;
  }
  return other.at_corner && !entry.at_corner;
}

std::optional<RayEntry> ray_entry(const WorldShape& shape, Vec2 from, Vec2 way, double length) {
  const Box start{from, from};
  const auto comes_from_inside = [&](double distance) {
    const Vec2 before = from + way * (distance - 100 * hair(start.grown(distance)));
    return !shape.is_convex() && contains(shape, before);
  };
  if (shape.is_concave_polygon() && is_well_inside(shape, from)) return std::nullopt;
  std::optional<RayEntry> first;
  double reach = Sweep::whole;
  shape.each_piece({start.grown(hair(start)), way * length}, reach, [&](const Piece& piece) {
    const auto entry = ray_entry(piece.convex, from, way);
    if (entry && entry->distance <= length + hair(start) &&
        (!first || comes_first(*entry, *first, from)) && !comes_from_inside(entry->distance)) {
      first = entry;
      reach = std::min(Sweep::whole, entry->distance * (1 + 1e-9) / length);
    }
    return reach;
  });
  return first;
}

}  // namespace gmr::geometry
