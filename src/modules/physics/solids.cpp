#include "modules/physics/solids.hpp"

namespace gmr::physics {
namespace {

// A one-way platform holds what comes from within 60 degrees of its top.
constexpr double one_way_cosine = 0.5;
// The radius given to a body with no area, such as a segment.
constexpr double padding_in_slops = 4;

double reach_of(const std::optional<Solids::Hit>& first) {
  return first ? std::min(first->rank, Sweep::whole) : Sweep::whole;
}

}  // namespace

Solids::Solids(World& world, Area& own, bool dropping)
    : world_(world),
      own_(own),
      shape_(own.world_shape()),
      slop_(slop_for(shape_.bounds())),
      dropping_(dropping) {}

// What hangs from the body's own transform goes where the body goes. No rigid body stops a lift.
bool Solids::blocks(const Area& other) const {
  if (lift_ != Vec2{} && other.rigid() != nullptr) return false;
  return !own_.ignores(other) && !other.anchor->is_at_or_below(*own_.anchor) && !other.doomed();
}

// A lift does not give way to a body that it crushes.
bool Solids::pushes(const Area& other) const {
  const Body* body = other.body();
  return blocks(other) && (lift_ == Vec2{} || body == nullptr || body->gravity_scale == 0);
}

bool Solids::yields_to(const Area& other, const Convex& own, Vec2 at, const Convex& piece) const {
  if (!stops_rigid(other)) return true;
  return gap_between(own, at, piece).distance < 0 &&
         least_overlap(own, at, piece).normal.dot(up_) >= own_.body()->steepest().x;
}

// Rigid bodies never lie quite level with what is beside them, so a body walks over a small lip.
double Solids::highest_lip(const Area& other) const {
  if (up_ == Vec2{} || (!on_rigid_ && other.rigid() == nullptr)) return 0;
  const Vec2 size = shape_.bounds().size();
  return std::min(size.x, size.y) / 20;
}

bool Solids::lifts(const Area& other, Vec2 normal) const {
  const Body* rider = other.body();
  return rider != nullptr && rider->gravity_scale > 0 && -normal.dot(lift_) >= rider->steepest().x;
}

Sweep Solids::sweep(Vec2 from, Vec2 travel) const {
  return {shape_.bounds().moved(from).grown(padding_in_slops * slop_), travel};
}

std::optional<Solids::Hit> Solids::cast(Vec2 from, Vec2 travel) const {
  return cast(from, travel, [](const Area& /*any*/) { return true; });
}

std::optional<Solids::Hit> Solids::cast(Vec2 from, Vec2 travel, Filter counts) const {
  std::optional<Hit> first;
  world_.each_near(sweep(from, travel), Masks::solid, [&](Area& other) {
    if (blocks(other) && counts(other)) cast_at(other, from, travel, first);
    return reach_of(first);
  });
  return first;
}

std::optional<Solids::Hit> Solids::cast_at_one_ways(Vec2 from, Vec2 travel) const {
  std::optional<Hit> first;
  world_.each_near(sweep(from, travel), Masks::solid, [&](Area& other) {
    if (blocks(other)) cast_at(other, from, travel, first, true);
    return reach_of(first);
  });
  return first;
}

// A piece counts as hit when the body would sink one slop into it. The first such piece is always
// on the outer face of a wall, never at a joint. The body stops one slop earlier, on the surface.
void Solids::cast_at(Area& other, Vec2 from, Vec2 travel, std::optional<Hit>& first,
                     bool only_one_ways) const {
  const double padding = padding_in_slops * slop_;
  const auto visit = [&](const Piece& own_piece, const Piece& piece) {
    const bool one_way = piece.one_way || other.one_way();
    if (only_one_ways && !one_way) return;
    const Convex own = padded(own_piece.convex, padding);
    const auto impact = first_impact(own, from, travel, piece.convex, -slop_, reach_of(first));
    if (!impact) return;
    auto [share, normal, from_inside] = *impact;
    // Deep in a press, the nearest way out may be on the wrong side of it.
    const BodyContacts* contacts = from_inside ? own_.body()->contacts() : nullptr;
    if (const auto* squeeze = contacts != nullptr ? contacts->squeeze_by(other) : nullptr) {
      normal = squeeze->normal;
    }
    const double closing = -normal.dot(travel);
    if (!(closing > (from_inside ? 1e-9 * travel.length() : 0)) || lifts(other, normal)) return;
    if (one_way && (dropping_ || from_inside || normal.dot(other.top_side()) < one_way_cosine)) {
      return;
    }

    if (const double lip = highest_lip(other); lip > 0 && std::abs(normal.dot(up_)) < 0.5) {
      const auto higher =
          first_impact(own, from + up_ * lip, travel, piece.convex, -slop_, Sweep::whole);
      if (!higher || higher->normal.dot(up_) >= own_.body()->steepest().x) return;
    }

    // Where corner meets corner the normal could be either side's, so a neighbour's comes first.
    const Vec2 at = from + travel * share;
    const Vec2 along = normal.perpendicular();
    const double breadth = -std::max(gap_along(own, at, piece.convex, along).distance,
                                     gap_along(own, at, piece.convex, -along).distance);
    const double rank = breadth < 2 * slop_ ? share + slop_ / closing : share;
    if (!first || rank < first->rank || (rank == first->rank && other.id() < first->area->id())) {
      first = {&other, normal + Vec2{}, std::max(0.0, share - slop_ / closing),
               rank,   from_inside,     one_way};
    }
  };
  each_piece_pair(shape_, from, travel, other.world_shape(), padding, reach_of(first),
                  [&](const Piece& own_piece, const Piece& piece) {
                    visit(own_piece, piece);
                    return reach_of(first);
                  });
}

void Solids::find_near(Vec2 at, std::vector<Area*>& found) const {
  world_.each_near(sweep(at, {}), Masks::solid, [&](Area& other) {
    if (pushes(other)) found.push_back(&other);
    return Sweep::whole;
  });
}

Vec2 Solids::depenetrate(Vec2 at) const {
  Depenetration& search = world_.depenetration();
  const double padding = padding_in_slops * slop_;
  const auto query_overlaps = [&](Vec2 move) {
    world_.each_near(sweep(at + move, {}), Masks::solid, [&](Area& other) {
      if (other.one_way() || !pushes(other)) return Sweep::whole;
      const auto consider = [&](const Piece& own_piece, const Piece& piece) {
        const Convex own = padded(own_piece.convex, padding);
        if (!piece.one_way && yields_to(other, own, at, piece.convex)) {
          search.consider(own, at, piece.convex);
        }
        return Sweep::whole;
      };
      return each_piece_pair(shape_, at + move, {}, other.world_shape(), padding, Sweep::whole,
                             consider);
    });
  };
  return search.find(slop_ / 2, query_overlaps).value_or(Vec2{});
}

void Solids::each_overlap(Area& other, Vec2 at, OverlapVisit visit) const {
  if (other.one_way() || !pushes(other)) return;
  const double padding = padding_in_slops * slop_;
  each_piece_pair(shape_, at, {}, other.world_shape(), padding, Sweep::whole,
                  [&](const Piece& own_piece, const Piece& piece) {
                    const Convex own = padded(own_piece.convex, padding);
                    if (!piece.one_way &&
                        gap_between(own, at, piece.convex).distance < -slop_ / 2 &&
                        yields_to(other, own, at, piece.convex)) {
                      visit(own, piece.convex);
                    }
                    return Sweep::whole;
                  });
}

std::optional<Solids::Overlap> Solids::deepest_overlap(Vec2 at) const {
  std::optional<Overlap> deepest;
  world_.each_near(sweep(at, {}), Masks::solid, [&](Area& other) {
    each_overlap(other, at, [&](const Convex& own, const Convex& piece) {
      const Gap gap = least_overlap(own, at, piece);
      if (!deepest || -gap.distance > deepest->depth ||
          (-gap.distance == deepest->depth && other.id() < deepest->area->id())) {
        deepest = {&other, gap.normal, -gap.distance};
      }
    });
    return Sweep::whole;
  });
  return deepest;
}

double Solids::depth_along(Area& other, Vec2 at, Vec2 normal) const {
  double depth = 0;
  each_overlap(other, at, [&](const Convex& own, const Convex& piece) {
    depth = std::max(depth, -gap_along(own, at, piece, normal).distance);
  });
  return depth;
}

bool Solids::is_buried(Vec2 at) const {
  const Vec2 center = shape_.bounds().center() + at;
  bool buried = false;
  world_.each_near({{center, center}, {}}, Masks::solid, [&](Area& other) {
    buried = other.body() == nullptr && !stops_rigid(other) && !other.one_way() && blocks(other) &&
             contains(other.world_shape(), center);
    return buried ? Sweep::stop : Sweep::whole;
  });
  return buried;
}

bool Solids::leads_through_solid(Vec2 at, Vec2 move) const {
  const Vec2 center = shape_.bounds().center() + at;
  const Sweep path{{center, center}, move};
  const auto check = [&](const Piece& piece) {
    const auto entry = ray_entry(piece.convex, center, move.normalized());
    return entry && !piece.one_way && entry->distance <= move.length() ? Sweep::stop : Sweep::whole;
  };
  bool found = false;
  world_.each_near(path, Masks::solid, [&](Area& other) {
    const WorldShape& shape = other.world_shape();
    found = !other.one_way() && pushes(other) && !contains(shape, center) &&
            shape.each_piece(path, Sweep::whole, check) < 0;
    return found ? Sweep::stop : Sweep::whole;
  });
  return found;
}

}  // namespace gmr::physics
