#include "modules/physics/pushes.hpp"

#include "modules/physics/mover.hpp"

namespace gmr::physics {
namespace {

constexpr int max_pushes = 8;
// A body slips out from between two surfaces if the sine of their angle is at least this.
constexpr double least_wedge_sine = 0.25;
// A way out that is more than this many times as long as the overlap is deep would be a jump.
constexpr double longest_way_out = 4;

// The part of `owed` that `paid` covers.
double covered(double owed, double paid) {
  return std::clamp(paid, std::min(0.0, owed), std::max(0.0, owed));
}

}  // namespace

void Pushes::yield_once(Step& step, Body& body) {
  if (Placement::contacts_in(step, body).progress.yielded) return;
  Placement at(step, body);
  Pushes(at).yield();
  at.commit();
}

void Pushes::yield() {
  at_.progress.yielded = true;
  follow_ground();
  stay_above_one_way_platforms();
  yield_to_squeezes();

  std::vector<Area*>& near = at_.step.near;
  const std::size_t first = near.size();
  at_.solids.find_near(at_.shift, near);
  if (near.size() == first) return;
  yield_to_moved_solids(first);
  near.resize(first);
  if (at_.contacts.squeezes.empty()) leave_overlaps();
}

// How a solid has moved in this step, as seen from the body's parent.
std::optional<Affine> Pushes::motion_of(const Area& other) const {
  if (at_.solids.stops_rigid(other)) return std::nullopt;
  const auto past = other.anchor->earlier_matrix();
  const Anchor* parent = at_.area.anchor->parent();
  const auto parents_past = parent != nullptr ? parent->earlier_matrix() : std::nullopt;
  if (!past && !parents_past) return std::nullopt;
  const Affine undo = parents_past ? motion_between(at_.parent_matrix(), *parents_past) : Affine{};
  if (past) return motion_between(*past, other.transform().world_matrix()) * undo;
  // A parent that has jumped has not brought the body past anything.
  const Vec2 center = at_.box().center();
  if (undo.point(center).distance_to(center) > at_.box().half_perimeter()) return std::nullopt;
  return undo;
}

// A pile moves from the bottom up. Meanwhile this body is free to be lifted.
void Pushes::follow_ground() {
  const Area* ground = at_.orientation.falls ? at_.contacts.ground.area.get() : nullptr;
  if (Body* below = ground != nullptr ? at_.movable(*ground) : nullptr) {
    at_.commit();
    at_.progress.busy = false;
    at_.step.yielded ? Mover::take_turn(at_.step, *below) : yield_once(at_.step, *below);
    at_.progress.busy = true;
    at_.solids.refresh();
  }
  ride();
}

// Makes the move that the ground has made so far.
void Pushes::ride() {
  BodyContacts& contacts = at_.contacts;
  const Area* ground = contacts.ground.area;
  if (ground == nullptr || !at_.orientation.falls || !ground->active() ||
      contacts.parent != at_.area.transform().parent() ||
      contacts.ground_transform != &ground->transform()) {
    return;
  }
  const Affine before = at_.parent_matrix() * contacts.ground_in_parent;
  const Affine now = ground->transform().world_matrix();
  if (before.origin == now.origin && before.x == now.x && before.y == now.y) return;
  const Affine motion = motion_between(before, now);
  remember_ground();
  at_.progress.sag += 4 * twist(motion, at_.box());

  // What has pushed both the body and its ground must not move the body twice.
  const Vec2 foot = at_.foot() + at_.shift;
  Vec2 move = motion.point(foot) - foot;
  if (!move.finite()) return;
  for (const Vec2 axis : {at_.orientation.up, at_.orientation.up.perpendicular()}) {
    const Vec2 made = axis * covered(move.dot(axis), at_.progress.pushed.dot(axis));
    move -= made;
    at_.progress.pushed -= made;
  }
  if (move.length() > 1e-3 * at_.solids.slop()) carry(move);
}

void Pushes::remember_ground() {
  BodyContacts& contacts = at_.contacts;
  const Area* ground = at_.orientation.falls ? contacts.ground.area.get() : nullptr;
  contacts.ground_transform = ground != nullptr ? &ground->transform() : nullptr;
  contacts.parent = at_.area.transform().parent();
  if (ground == nullptr) return;
  contacts.ground_in_parent = ground->transform().world_matrix();
  if (contacts.parent == nullptr) return;
  contacts.ground_in_parent =
      at_.parent_matrix().inverse().value_or(Affine{}) * contacts.ground_in_parent;
}

void Pushes::carry(Vec2 move) {
  // A solid that has gone the same way may be ahead of the body only because it went first.
  const auto counts = [&, whole = move](const Area& other) {
    if (&other == at_.contacts.ground.area) return false;
    if (at_.area.solid() && (at_.step.yielded || other.body() != nullptr)) return true;
    const auto motion = motion_of(other);
    const Vec2 center = at_.box().center();
    return !motion || (motion->point(center) - center).dot(whole) < whole.length_squared() / 2;
  };
  const auto make_way = [&](Body& other, const Solids::Hit& hit) {
    if (!at_.area.solid()) return false;
    if (is_under(other, hit.normal)) return shove(other, hit, move, at_.contacts.ground.area);
    Placement neighbour(at_.step, other);
    Pushes(neighbour).follow_ground();
    neighbour.commit();
    return true;
  };
  for (int i = 0; i < max_pushes && move != Vec2{}; ++i) {
    const auto hit = at_.cast(move, counts, make_way);
    at_.shift += hit ? move * hit->share : move;
    move = hit ? without_part_into(move * (1 - hit->share), hit->normal) : Vec2{};
  }
}

// A one-way platform lets go of what is inside it, so a body that has grown or tilted is lifted.
void Pushes::stay_above_one_way_platforms() {
  if (!at_.contacts.outline || !at_.orientation.falls) return;
  const Box now = at_.box().moved(-at_.area.transform().world_position());
  const Box& before = *at_.contacts.outline;
  const double change = (now.low - before.low).length() + (now.high - before.high).length();
  if (!(change > at_.solids.slop() / 2)) return;

  const Vec2 up = at_.orientation.up;
  const Area* ground = at_.contacts.ground.area;
  if (ground == nullptr && at_.body.velocity.dot(up) > 0) return;
  at_.progress.sag += std::min(2 * change, at_.small_step());
  const double height = 2 * change + (ground != nullptr ? at_.small_step() : 0);
  const auto hit = at_.solids.cast_at_one_ways(at_.shift + up * height, up * -height);
  if (hit) press(up, height * (1 - hit->share), nullptr);
}

// A solid that has squeezed the body keeps pushing it to the same side, however deep it goes.
void Pushes::yield_to_squeezes() {
  std::vector<BodyContacts::Touch>& squeezes = at_.contacts.squeezes;
  for (std::size_t left = squeezes.size(); left > 0; --left) {
    auto [solid, normal, speed] = squeezes.front();
    squeezes.erase(squeezes.begin());
    if (!solid->active() || !solid->solid()) continue;
    if (const auto past = solid->anchor->earlier_matrix()) {
      normal = motion_between(*past, solid->transform().world_matrix()).vector(normal).normalized();
    }
    const double depth = at_.solids.depth_along(*solid, at_.shift, normal);
    if (depth > 0) yield_to(*solid, normal, depth, nullptr);
  }
}

// A solid that has moved into the body pushes it to the side on which they met.
void Pushes::yield_to_moved_solids(std::size_t first_near) {
  std::vector<Area*>& near = at_.step.near;
  for (int i = 0; i < max_pushes; ++i) {
    std::optional<Solids::Hit> first;
    double depth = 0;
    for (std::size_t n = first_near; n < near.size(); ++n) {
      Area& other = *near[n];
      const auto motion = motion_of(other);
      if (!motion || at_.contacts.squeeze_by(other) != nullptr) continue;
      // From where the body would be if it had moved with the solid, to where it is.
      const Vec2 center = at_.box().center();
      const Vec2 from = motion->point(center - at_.progress.moved) - center +
                        at_.orientation.up * (2 * twist(*motion, at_.box()));
      std::optional<Solids::Hit> hit;
      at_.solids.cast_at(other, from, at_.shift - from, hit);
      if (!hit || hit->from_inside || (first && first->rank <= hit->rank)) continue;
      // The path of another body may bend, so a straight cast alone proves nothing.
      if (other.body() != nullptr && !hit->one_way &&
          at_.solids.depth_along(other, at_.shift, hit->normal) == 0) {
        continue;
      }
      first = hit;
      depth = hit->normal.dot(from - at_.shift) * (1 - hit->share);
    }
    if (!first) return;
    const Vec2 before = at_.offset();
    yield_to(*first->area, first->normal, depth, first->area);
    if (at_.offset().distance_to(before) > at_.solids.slop()) continue;
    near.erase(
        std::find(near.begin() + static_cast<std::ptrdiff_t>(first_near), near.end(), first->area));
  }
}

// Takes the shortest way out. If that is a jump or leads through a solid, the body backs out of
// what it is deepest in instead, and shoves the bodies behind it.
void Pushes::leave_overlaps() {
  const Solids& solids = at_.solids;
  Vec2 way_out = solids.depenetrate(at_.shift);
  if (way_out == Vec2{}) return;
  auto overlap = solids.deepest_overlap(at_.shift);
  const bool was_put = at_.progress.was_put;
  const bool buried = solids.is_buried(at_.shift);
  const bool is_short = !overlap || way_out.length() <= longest_way_out * overlap->depth;
  const Body* deepest = overlap && at_.area.solid() ? at_.movable(*overlap->area) : nullptr;
  const bool is_loaded = deepest != nullptr && is_under(*deepest, overlap->normal);
  if ((buried && was_put) || ((is_short || buried) && !is_loaded && can_take(way_out))) {
    at_.shift += way_out;
    return;
  }

  for (int i = 0; i < max_pushes && overlap; ++i) {
    auto [solid, normal, depth] = *overlap;
    Body* other = at_.area.solid() ? at_.movable(*solid) : nullptr;
    if (other != nullptr) {
      part_from(*other, *overlap);
      depth = solids.depth_along(*solid, at_.shift, normal);
      if (depth <= tolerance()) {
        overlap = solids.deepest_overlap(at_.shift);
        continue;
      }
    }
    if (solid->anchor->earlier_matrix()) {
      yield_to(*solid, normal, depth, nullptr);
      if (!at_.contacts.squeezes.empty()) return;
    } else {
      ++at_.step.push_number;
      if (press(normal, depth, nullptr) > tolerance()) {
        // One that was put where it does not fit may go a long way to where it does.
        way_out = was_put ? solids.depenetrate(at_.shift) : Vec2{};
        if (way_out == Vec2{} || !can_take(way_out)) {
          return crush(at_.body, *solid);
        }
        at_.shift += way_out;
      }
    }
    overlap = solids.deepest_overlap(at_.shift);
  }
}

bool Pushes::can_take(Vec2 way_out) const {
  return !at_.solids.leads_through_solid(at_.shift, way_out) &&
         !at_.solids.cast_at_one_ways(at_.shift, way_out);
}

// Of two solid bodies that overlap, the upper one moves. Side by side, this one goes as far as it
// can.
void Pushes::part_from(Body& other, const Solids::Overlap& overlap) {
  const auto& [area, normal, depth] = overlap;
  ++at_.step.push_number;
  const double left = is_under(other, normal) ? depth : press(normal, depth, nullptr);
  if (left <= tolerance()) return;
  at_.commit();
  shove(other, {area, normal}, normal * -left);
}

// If the body cannot get clear, it is crushed, and so is each body that it is jammed against.
void Pushes::yield_to(Area& solid, Vec2 normal, double depth, Area* passed) {
  Step& step = at_.step;
  const std::size_t first_jam = step.jams.size();
  ++step.push_number;
  at_.contacts.squeezes.push_back({&solid, normal});
  if (press(normal, depth, passed) > tolerance() &&
      at_.solids.depth_along(solid, at_.shift, normal) > tolerance()) {
    crush(at_.body, solid);
    for (std::size_t i = step.jams.size(); i-- > first_jam;) {
      crush(*step.jams[i].body, *step.jams[i].by);
    }
  } else {
    at_.contacts.squeezes.pop_back();
  }
  step.jams.resize(first_jam);
}

// Moves the body `depth` along `normal`, sliding along solids and shoving bodies, and returns how
// much of that is left. The first stretch is not blocked by `passed`.
double Pushes::press(Vec2 normal, double depth, Area* passed) {
  // Ground lifts it straight up, so that it keeps its place on a platform that tilts.
  const Vec2 way = at_.orientation.rests_on(normal) ? at_.orientation.up : normal;
  Vec2 move = way * (depth / way.dot(normal));
  const auto counts = [&](const Area& other) { return &other != passed; };
  const auto make_way = [&](Body& other, const Solids::Hit& hit) {
    return shove(other, hit, move, passed);
  };
  Vec2 last_normal;
  for (int i = 0; i < max_pushes && move.finite(); ++i) {
    const auto hit = at_.cast(move, counts, make_way);
    const Vec2 made = hit ? move * hit->share : move;
    at_.shift += made;
    at_.progress.pushed += made;
    if (!hit) return 0;
    depth -= made.dot(normal);
    const Vec2 along = normal - hit->normal * normal.dot(hit->normal);
    const double sine = along.length();
    if (depth <= 0 || sine < least_wedge_sine || along.dot(last_normal) < -1e-9) break;
    move = along * (depth / (sine * sine));
    last_normal = hit->normal;
    passed = nullptr;
  }
  return depth;
}

bool Pushes::is_under(const Body& other, Vec2 normal) const {
  return Orientation(other, at_.step.gravity).rests_on(-normal);
}

bool Pushes::shove(Body& other, const Solids::Hit& hit, Vec2 travel, Area* source) {
  Step& step = at_.step;
  // A fast source may be ahead of the bodies that it pushes. A hollow one may have walls there.
  Area* passed = source != nullptr && source->world_shape().is_convex() ? source : nullptr;
  // A body is tried once in a jam, or a pile would be tried along each of its many paths.
  BodyContacts::Progress& progress = Placement::contacts_in(step, other).progress;
  if (is_lift(other, step.gravity) || progress.jammed_in == step.push_number) return false;

  at_.progress.has_shoved = true;
  const double overlap =
      hit.from_inside ? at_.solids.depth_along(*hit.area, at_.shift, hit.normal) : 0;
  Placement there(step, other);
  Pushes pushes(there);
  const Vec2 before = there.offset();
  if (!is_under(other, hit.normal)) pushes.ride();
  const double depth =
      overlap + (there.offset() - before - travel * (1 - hit.share)).dot(hit.normal);
  // Its own ground may slope.
  if (passed == there.contacts.ground.area) passed = nullptr;
  if (depth > 0 && pushes.press(-hit.normal, depth, passed) > tolerance()) {
    progress.jammed_in = step.push_number;
    step.jams.push_back({&other, &at_.area});
  }
  there.commit();
  return true;
}

void Pushes::crush(Body& body, Area& solid) {
  BodyContacts& contacts = Placement::contacts_in(at_.step, body);
  const bool known = std::exchange(contacts.crushed, true) || contacts.progress.was_crushed;
  if (known || body.on_crush.empty()) return;
  at_.step.hit_events.push_back({&body, &solid, {}, body.velocity, HitEvent::Kind::crush});
}

}  // namespace gmr::physics
