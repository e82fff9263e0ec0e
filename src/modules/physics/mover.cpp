#include "modules/physics/mover.hpp"

namespace gmr::physics {
namespace {

constexpr int max_slides = 12;
constexpr int max_pushes = 4;
// A body that moves less than this share of its thickness can pass over nothing but a sliver.
constexpr double trail_threshold = 0.25;
// Normals as close as this belong to one surface.
constexpr double same_surface_cosine = 0.99;

// Keeps sums and squares finite, and the direction as it is.
[[gnu::always_inline]] inline Vec2 limited(Vec2 v, double limit) {
  const double size = std::max(std::abs(v.x), std::abs(v.y));
  if (size <= limit) [[likely]] {
    return v;
  }
  return v.finite() ? v / size * limit : Vec2{};
}

Vec2 without_part_into(Vec2 v, Vec2 normal) { return v - normal * std::min(0.0, v.dot(normal)); }

// How far a motion that turns or scales can take the corners of a box from where its centre goes.
double twist(const Affine& motion, const Box& box) {
  const Vec2 half = box.size() / 2;
  return (motion.x - Vec2{1, 0}).length() * half.x + (motion.y - Vec2{0, 1}).length() * half.y;
}

// What takes each point from where it was to where it is. A flip is taken for no turn at all.
Affine motion_between(const Affine& before, const Affine& now) {
  const auto back = before.inverse();
  if (back && (now * *back).determinant() > 0 && !(before.x == now.x && before.y == now.y)) {
    return now * *back;
  }
  return Affine::translation(now.origin - before.origin);
}

}  // namespace

Orientation::Orientation(const Body& body, Vec2 gravity)
    : up(gravity == Vec2{} ? Vec2{0, -1}
                           : limited(body.gravity_scale < 0 ? gravity : -gravity, 1).normalized()),
      falls(gravity != Vec2{} && body.gravity_scale != 0),
      steepest(body.steepest()) {}

Surface Orientation::surface(Vec2 normal) const {
  const double level = steepest.x - 1e-9;
  if (normal.dot(up) >= level) return Surface::ground;
  return -normal.dot(up) >= level ? Surface::ceiling : Surface::wall;
}

// Integrates with the average velocity of the step, which makes the height of a jump independent of
// the frame rate.
void Mover::step(World& world, Scratch& scratch, Body& body, const Vec2& gravity, double dt) {
  const Vec2 before = body.velocity;
  const Vec2 gain = gravity * (body.gravity_scale * dt);
  const Vec2 travel = limited((before + gain * 0.5) * dt, 1e12);
  body.velocity = limited(before + gain, 1e300);
  Area& area = *body.area_;
  if (world.index().has_solids() && area.active() && !is_clear_of_solids(world, body, travel)) {
    Mover mover(world, scratch, body, gravity);
    return mover.run(travel, before.dot(mover.orientation_.up) > 1e-9 * before.length());
  }
  if (body.contacts_ != nullptr) body.contacts_->clear();
  finish(body, travel, travel);
  if (area.has_trail) body.trail_.assign({-travel, Vec2{}});
}

// Queries a box much larger than the step and caches the result, so that one query serves many
// steps.
bool Mover::is_clear_of_solids(World& world, Body& body, Vec2 travel) {
  if (body.contacts_ != nullptr && !body.contacts_->touches.empty()) return false;
  const Box& box = body.area_->world_shape().bounds();
  const Box path = box.stretched(travel).grown(margin_for(box));
  world.index().settle();
  const std::uint64_t version = world.index().solids_version();
  if (body.clear_version_ == version && body.clear_bounds_.encloses(path)) return true;

  bool clear = true;
  body.clear_bounds_ = fattened(path, travel);
  world.each_near({body.clear_bounds_, {}}, Masks::solid, [&](const Area& other) {
    clear = &other == body.area_;
    return clear ? Sweep::whole : Sweep::stop;
  });
  body.clear_version_ = clear ? version : 0;
  return clear;
}

void Mover::finish(Body& body, Vec2 shift, Vec2 own_move) {
  Area& area = *body.area_;
  Transform& transform = area.transform();
  Vec2 scale = transform.scale();
  if (const Transform* parent = transform.parent()) {
    const auto inverse = parent->world_matrix().inverse();
    shift = inverse ? inverse->vector(shift) : Vec2{};
    scale = scale * parent->world_scale();
  }
  const Vec2 position = transform.position() + shift;
  if (position.finite()) transform.set_position(position);

  const double safe =
      trail_threshold * area.thickness() * std::min(std::abs(scale.x), std::abs(scale.y));
  area.has_trail = own_move.length_squared() > safe * safe;
  body.last_transform_ = &transform;
  body.last_move_ = own_move;
  body.stopped_at_ = transform.position();
  body.dropping_ = false;
}

Mover::Mover(World& world, Scratch& scratch, Body& body, Vec2 gravity)
    : scratch_(scratch),
      body_(body),
      area_(*body.area_),
      solids_(world, area_, body.dropping_),
      orientation_(body, gravity),
      initial_velocity_(body.velocity) {
  if (is_lift(body, gravity)) solids_.lift_along(orientation_.up);
  scratch.earlier_touches.clear();
  if (body.contacts_ == nullptr) return;
  scratch.earlier_touches.swap(body.contacts_->touches);
  former_ground_ = std::exchange(body.contacts_->ground, {});
}

void Mover::run(Vec2 travel, bool jumping) {
  area_.has_trail = false;
  ride();
  yield_to_pushes();

  const Vec2 start = shift_;
  body_.trail_.assign(1, start);
  const bool sets_out_walking = orientation_.falls && former_ground_.area != nullptr && !jumping;
  walking_ = sets_out_walking;
  slide(walking_ ? deflect(travel, former_ground_.normal) : travel);
  if (walking_ && !stick_to_ground(shift_ - start)) {
    walking_ = false;
    if (body_.contacts_ != nullptr) body_.contacts_->ground = {};
    if (sets_out_walking) slide(travel - orientation_.sideways(travel));
  }

  for (Vec2& point : body_.trail_) point -= shift_;
  finish(body_, shift_, shift_ - start);
  remember_ground();
}

Affine Mover::parent_matrix() const {
  const Transform* parent = area_.transform().parent();
  return parent != nullptr ? parent->world_matrix() : Affine{};
}

// Moves the body with the ground that it stands on, by the ground's motion relative to the body's
// parent.
void Mover::ride() {
  const Area* ground = former_ground_.area;
  if (ground == nullptr) return;
  const BodyContacts& contacts = *body_.contacts_;
  const Box& box = solids_.shape().bounds();
  const Affine parent = parent_matrix();
  const bool same_parent = contacts.parent == area_.transform().parent();
  const Vec2 put = parent.vector(area_.transform().position() - body_.stopped_at_);
  if (same_parent && put.length() > box.half_perimeter()) former_ground_ = {};
  if (former_ground_.area == nullptr || !same_parent || !ground->active() ||
      contacts.ground_transform != &ground->transform()) {
    return;
  }

  const Affine motion =
      motion_between(parent * contacts.ground_in_parent, ground->transform().world_matrix());
  const Vec2 up = orientation_.up;
  const Vec2 foot =
      box.center() - up * (std::abs(up.x) * box.size().x + std::abs(up.y) * box.size().y) / 2;
  const Vec2 move = motion.point(foot) - foot;
  sag_ = 4 * twist(motion, box);
  if (move.finite() && move.length() > 1e-3 * solids_.slop()) push(move);
}

// Applies an outside push. Only solids that stayed still can block it, since the others are already
// at their new positions.
void Mover::push(Vec2 move) {
  const auto is_still = [&](const Area& other) {
    return &other != former_ground_.area && !other.anchor->earlier_matrix();
  };
  for (int i = 0; i < max_pushes && move != Vec2{}; ++i) {
    const auto hit = solids_.cast(shift_, move, is_still);
    shift_ += hit ? move * hit->share : move;
    move = hit ? without_part_into(move * (1 - hit->share), hit->normal) : Vec2{};
  }
}

// A solid that moved into the body pushes it along the solid's motion. Any overlap that remains is
// resolved by the shortest move.
void Mover::yield_to_pushes() {
  solids_.find_near(shift_, scratch_.near);
  if (scratch_.near.empty()) return;
  const Anchor* parent = area_.anchor->parent();
  const auto parents_past = parent != nullptr ? parent->earlier_matrix() : std::nullopt;
  const Affine undo = parents_past ? motion_between(parent_matrix(), *parents_past) : Affine{};
  const Box& box = solids_.shape().bounds();
  const Vec2 up = orientation_.up;

  for (int i = 0; i < max_pushes; ++i) {
    std::optional<Solids::Hit> first;
    double depth = 0;
    for (Area* other : scratch_.near) {
      const auto past = other->anchor->earlier_matrix();
      if (!past) continue;
      // From where the body would be if it had moved with the solid, to where it is.
      const Affine motion = motion_between(*past, other->transform().world_matrix()) * undo;
      const Vec2 from = motion.point(box.center()) - box.center() + up * (2 * twist(motion, box));
      std::optional<Solids::Hit> hit;
      solids_.cast_at(*other, from, shift_ - from, hit);
      if (!hit || hit->from_inside || (first && first->rank <= hit->rank)) continue;
      first = hit;
      depth = hit->normal.dot(from - shift_) * (1 - hit->share);
    }
    if (!first) break;
    // Ground lifts it straight up, so that it keeps its place on a platform that tilts.
    const bool lifts = orientation_.falls && orientation_.surface(first->normal) == Surface::ground;
    push(lifts ? up * (depth / first->normal.dot(up)) : first->normal * depth);
  }
  shift_ += solids_.depenetrate(shift_);
}

// The velocity or displacement that is left after sliding along a surface.
Vec2 Mover::deflect(Vec2 v, Vec2 normal) const {
  const Vec2 up = orientation_.up;
  const Vec2 sideways = orientation_.sideways(v);
  if (!orientation_.falls || normal.dot(up) <= 0) return without_part_into(v, normal);
  // On ground it keeps its sideways pace, up hill and down, and gravity does not slide it.
  if (orientation_.surface(normal) == Surface::ground) {
    return sideways - up * (sideways.dot(normal) / normal.dot(up));
  }
  // A slope that is too steep cannot be climbed by pressing against it.
  return without_part_into(sideways.dot(normal) < 0 ? v - sideways : v, normal);
}

void Mover::slide(Vec2 travel) {
  const Vec2 up = orientation_.up;
  Vec2& velocity = body_.velocity;
  Vec2 last_normal;
  for (int i = 0; i < max_slides && travel != Vec2{}; ++i) {
    const auto hit = solids_.cast(shift_, travel);
    if (!hit) return advance(travel);
    advance(travel * hit->share);
    meet(*hit);
    const Vec2 normal = hit->normal;
    const bool is_ground = orientation_.surface(normal) == Surface::ground;
    if (is_ground && (!orientation_.falls || velocity.dot(up) <= 1e-9 * velocity.length())) {
      stand_on(*hit);
    }
    if (walking_ && !is_ground) {
      if (orientation_.sideways(velocity).dot(normal) < 0)
        velocity -= orientation_.sideways(velocity);
      return;
    }
    if (!is_ground || !orientation_.falls) velocity = deflect(velocity, normal);
    travel = deflect(travel * (1 - hit->share), normal);

    if (travel.dot(last_normal) < -1e-9 * travel.length() && !(is_ground && orientation_.falls)) {
      // It is in a corner. One that holds it up is as good as ground.
      if (orientation_.falls && normal.cross(up) * last_normal.cross(up) < 0 &&
          travel.dot(up) < 0) {
        stand_on({hit->area, up});
      }
      if (velocity.dot(last_normal) < 0) velocity = {};
      return;
    }
    last_normal = normal;
  }
}

// Snaps a walking body down to the ground past the top of a slope, and returns whether it is still
// grounded.
bool Mover::stick_to_ground(Vec2 walked) {
  const Vec2 up = orientation_.up;
  const Vec2 sideways = orientation_.sideways(walked);
  const double given = std::max(0.0, walked.dot(up)) + sag_ + touch_in_slops * solids_.slop();
  const double steepest_drop =
      sideways.length() * orientation_.steepest.y / orientation_.steepest.x;
  const double reach = given + steepest_drop;
  const auto hit = solids_.cast(shift_, up * -reach);
  if (!hit) return false;
  if (orientation_.surface(hit->normal) != Surface::ground) return is_wedged(*hit);

  // A longer drop than a small step is a ledge, unless the slope of the ground accounts for it.
  const Vec2 size = solids_.shape().bounds().size();
  const double step = std::min(size.x, size.y) / 4;
  const double slope_drop = sideways.dot(hit->normal) / hit->normal.dot(up);
  if (reach * hit->share > given + step + std::max(0.0, slope_drop)) return false;
  if (reach * hit->share > 1e-3 * solids_.slop()) advance(up * (-reach * hit->share));
  contacts().touches.push_back({hit->area, hit->normal});
  stand_on(*hit);
  return true;
}

// Whether a second steep slope keeps it from sliding down the one that it rests on.
bool Mover::is_wedged(const Solids::Hit& slope) {
  const Vec2 down = without_part_into(-orientation_.up, slope.normal);
  const Vec2 probe = down * (100 * touch_in_slops * solids_.slop());
  if (slope.share > 0.5 || !solids_.cast(shift_, probe)) return false;
  contacts().touches.push_back({slope.area, slope.normal});
  stand_on({slope.area, orientation_.up});
  return true;
}

void Mover::advance(Vec2 move) {
  if (shift_ + move == shift_) return;
  shift_ += move;
  body_.trail_.push_back(shift_);
}

BodyContacts& Mover::contacts() {
  if (body_.contacts_ == nullptr) body_.contacts_ = std::make_unique<BodyContacts>();
  return *body_.contacts_;
}

// A surface is hit once, however long the body stays against it and however many tiles it has.
void Mover::meet(const Solids::Hit& hit) {
  const auto is_same = [&](const BodyContacts::Touch& touch) {
    return touch.normal.dot(hit.normal) > same_surface_cosine && touch.area->active();
  };
  std::vector<BodyContacts::Touch>& touches = contacts().touches;
  const std::vector<BodyContacts::Touch>& earlier = scratch_.earlier_touches;
  const bool known = (walking_ && orientation_.surface(hit.normal) == Surface::ground) ||
                     std::any_of(touches.begin(), touches.end(), is_same) ||
                     std::any_of(earlier.begin(), earlier.end(), is_same);
  touches.push_back({hit.area, hit.normal});
  if (!known && !body_.on_hit.empty()) {
    scratch_.hit_events.push_back({&body_, hit.area, hit.normal, initial_velocity_, false});
  }
}

void Mover::stand_on(const Solids::Hit& hit) {
  BodyContacts::Touch& ground = contacts().ground;
  if (former_ground_.area == nullptr && !landed_ && !body_.on_land.empty()) {
    scratch_.hit_events.push_back({&body_, hit.area, hit.normal, initial_velocity_, true});
  }
  landed_ = true;
  ground = {hit.area, hit.normal};
  if (!orientation_.falls) return;
  walking_ = true;
  body_.velocity = orientation_.sideways(body_.velocity);
}

void Mover::remember_ground() {
  BodyContacts* contacts = body_.contacts_.get();
  if (contacts == nullptr) return;
  const Area* ground = contacts->ground.area;
  contacts->ground_transform = ground != nullptr ? &ground->transform() : nullptr;
  contacts->parent = ground != nullptr ? area_.transform().parent() : nullptr;
  if (ground == nullptr) return;
  contacts->ground_in_parent =
      parent_matrix().inverse().value_or(Affine{}) * ground->transform().world_matrix();
}

bool Mover::touches(World& world, const Body& body, Vec2 gravity, Surface surface) {
  if (!body.live() || !body.area().active()) return false;
  const Orientation orientation(body, gravity);
  const BodyContacts* contacts = body.contacts();
  if (surface == Surface::ground) {
    const bool stands = contacts != nullptr && contacts->ground.area != nullptr;
    if (stands || orientation.falls) return stands;
  } else if (contacts != nullptr) {
    for (const BodyContacts::Touch& touch : contacts->touches) {
      if (orientation.surface(touch.normal) == surface) return true;
    }
  }

  const Solids solids(world, body.area(), false);
  const auto finds = [&](Vec2 way) {
    const auto hit = solids.cast({}, way * (touch_in_slops * solids.slop()));
    return hit && orientation.surface(hit->normal) == surface;
  };
  if (surface != Surface::wall)
    return finds(surface == Surface::ground ? -orientation.up : orientation.up);
  return finds(orientation.up.perpendicular()) || finds(-orientation.up.perpendicular());
}

}  // namespace gmr::physics
