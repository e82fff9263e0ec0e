#include "modules/physics/mover.hpp"

namespace gmr::physics {
namespace {

constexpr int max_slides = 12;
// A body that moves less than this share of its thickness can pass over nothing but a sliver.
constexpr double trail_threshold = 0.25;
// Normals as close as this belong to one surface.
constexpr double same_surface_cosine = 0.99;

}  // namespace

// Integrates with the average velocity of the step, which makes the height of a jump independent of
// the frame rate.
void Mover::move(Step& step, Body& body) {
  World& world = step.world;
  const Vec2 before = body.velocity;
  const Vec2 gain = step.gravity * (body.gravity_scale * step.dt);
  const Vec2 travel = limited((before + gain * 0.5) * step.dt, 1e12);
  body.velocity = limited(before + gain, 1e300);
  Area& area = *body.area_;
  if (world.index().has_solids() && area.active() && !is_clear_of_solids(world, body, travel)) {
    return move_among_solids(step, body, before, travel);
  }
  if (body.contacts_ != nullptr) body.contacts_->clear();
  finish(body, travel, travel);
  if (area.has_trail) body.trail_.assign({-travel, Vec2{}});
}

// Out of line, so that a body in the open does not pay for its stack frame.
[[gnu::noinline]] void Mover::move_among_solids(Step& step, Body& body, const Vec2& velocity_before,
                                                const Vec2& travel) {
  Mover(step, body).run(velocity_before, travel);
}

void Mover::take_turn(Step& step, Body& body) {
  if (!std::exchange(Placement::contacts_in(step, body).progress.had_turn, true)) move(step, body);
}

// Queries a box much larger than the step and caches the result, so that one query serves many
// steps.
bool Mover::is_clear_of_solids(World& world, Body& body, Vec2 travel) {
  if (body.contacts_ != nullptr && body.contacts_->is_engaged()) return false;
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

Mover::Mover(Step& step, Body& body)
    : at_(step, body), body_(body), initial_velocity_(body.velocity) {}

void Mover::run(Vec2 velocity_before, Vec2 travel) {
  Step& step = at_.step;
  ++step.push_number;
  at_.area.has_trail = false;
  at_.progress.yielded ? pushes_.follow_ground() : pushes_.yield();
  former_ground_ = std::exchange(contacts_.ground, {});
  contacts_.earlier_touches.swap(contacts_.touches);
  if (body_.dropping_) begin_drop();

  const Vec2 slip = keep_sliding(velocity_before);
  body_.velocity += slip;
  travel = limited(travel + slip * step.dt, 1e12);

  const Vec2 start = at_.offset();
  body_.trail_.assign(1, start);
  velocity_before_ = velocity_before;
  const bool jumping = velocity_before.dot(orientation_.up) > 1e-9 * velocity_before.length();
  const bool sets_out_walking = orientation_.falls && former_ground_.area != nullptr && !jumping;
  walking_ = sets_out_walking;
  slide(walking_ ? deflect(travel, former_ground_.normal) : travel);
  if (walking_ && !stick_to_ground(at_.offset() - start + at_.progress.pushed)) {
    walking_ = false;
    contacts_.ground = {};
    if (sets_out_walking) slide(travel - orientation_.sideways(travel));
  }

  for (Vec2& point : body_.trail_) point -= at_.offset();
  contacts_.outline = at_.box().moved(-at_.area.transform().world_position());
  measure_ground();
  finish(body_, at_.shift, at_.offset() - start);
  at_.progress.moved = at_.offset();
  at_.progress.pushed = {};
  pushes_.remember_ground();
  contacts_.earlier_touches.clear();
}

// A game that sets the sideways speed in each frame turns a slide down a steep slope into a fall
// against it, which would lose speed in every step. This is the sideways speed that it takes away.
Vec2 Mover::keep_sliding(Vec2 velocity_before) const {
  const Vec2 up = orientation_.up;
  if (!orientation_.falls || former_ground_.area != nullptr || at_.progress.was_put ||
      contacts_.earlier_touches.empty() || velocity_before.dot(up) >= 0) {
    return {};
  }
  const auto& [slope, normal, speed] = contacts_.earlier_touches.back();
  const double closing = -velocity_before.dot(normal);
  if (closing <= 0 || normal.dot(up) <= 1e-9 || orientation_.surface(normal) != Surface::wall ||
      !slope->active()) {
    return {};
  }
  const Vec2 outward = orientation_.sideways(normal);
  return limited(outward * (closing / outward.length_squared()), 1e300);
}

void Mover::begin_drop() {
  if (former_ground_.area == nullptr || !orientation_.falls) return;
  const auto to_ground = former_ground_.area->transform().world_matrix().inverse();
  if (!to_ground) return;
  contacts_.dropped_from = former_ground_;
  contacts_.dropped_at = to_ground->point(at_.area.transform().world_position() + at_.shift);
}

// The velocity or displacement that is left after sliding along a surface.
Vec2 Mover::deflect(Vec2 v, Vec2 normal) const {
  const Vec2 up = orientation_.up;
  const Vec2 sideways = orientation_.sideways(v);
  if (!body_.slide_on_ceiling && v.dot(up) > 0 &&
      orientation_.surface(normal) == Surface::ceiling) {
    return without_part_into(sideways, normal);
  }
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
    const auto hit = at_.cast(
        travel, [](const Area& /*any*/) { return true; },
        [&](Body& other, const Solids::Hit& met) { return make_way(other, met, travel); });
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

// A solid body lifts its riders. It pushes no other body, but lets one that may be leaving go
// first.
bool Mover::make_way(Body& other, const Solids::Hit& hit, Vec2 travel) {
  Step& step = at_.step;
  if (!at_.area.solid() || is_lift(other, step.gravity) != is_lift(body_, step.gravity)) {
    return false;
  }
  const BodyContacts& others = Placement::contacts_in(step, other);
  if ((walking_ || others.ground.area == &at_.area) && pushes_.is_under(other, hit.normal)) {
    return pushes_.shove(other, hit, travel);
  }
  if (others.progress.had_turn || other.velocity.dot(hit.normal) > 0) return false;
  take_turn(step, other);
  return true;
}

// Snaps a walking body down to the ground past the top of a slope, and returns whether it is still
// grounded.
bool Mover::stick_to_ground(Vec2 walked) {
  const Vec2 up = orientation_.up;
  const Vec2 sideways = orientation_.sideways(walked);
  const double given =
      std::max(0.0, walked.dot(up)) + at_.progress.sag + touch_in_slops * solids_.slop();
  const double steepest_drop =
      sideways.length() * orientation_.steepest.y / orientation_.steepest.x;
  // The step does not depend on the pace, so stairs hold a body alike at every frame rate.
  const double step = sideways.length() > solids_.slop() ? at_.small_step() : 0;
  const double reach = given + step + steepest_drop;
  const auto hit = solids_.cast(at_.shift, up * -reach);
  if (!hit) return false;
  if (orientation_.surface(hit->normal) != Surface::ground) {
    return reach * hit->share <= (reach - step) / 2 && is_wedged(*hit);
  }

  // A longer drop than a small step is a ledge, unless the slope of the ground accounts for it.
  const double slope_drop = sideways.dot(hit->normal) / hit->normal.dot(up);
  if (reach * hit->share > given + step + std::max(0.0, slope_drop)) return false;
  if (reach * hit->share > 1e-3 * solids_.slop()) advance(up * (-reach * hit->share));
  contacts_.touches.push_back({hit->area, hit->normal});
  stand_on(*hit);
  return true;
}

// Whether a second steep slope keeps it from sliding down the one that it rests on.
bool Mover::is_wedged(const Solids::Hit& slope) {
  const Vec2 down = without_part_into(-orientation_.up, slope.normal);
  const Vec2 probe = down * (100 * touch_in_slops * solids_.slop());
  if (!solids_.cast(at_.shift, probe)) return false;
  contacts_.touches.push_back({slope.area, slope.normal});
  stand_on({slope.area, orientation_.up});
  return true;
}

void Mover::advance(Vec2 move) {
  if (at_.offset() + move == at_.offset()) return;
  at_.shift += move;
  body_.trail_.push_back(at_.offset());
}

// The speed into a surface is that of the moment of the hit. That of the step's end would make a
// bounce gain height, and more of it at a low frame rate.
Vec2 Mover::impact_velocity(Vec2 normal) const {
  const double pull = at_.step.gravity.dot(normal) * body_.gravity_scale;
  if (pull == 0) return initial_velocity_;
  const double before = velocity_before_.dot(normal);
  const double distance = (at_.offset() - body_.trail_.front()).dot(normal);
  const double speed = std::sqrt(std::max(0.0, before * before + 2 * pull * distance));
  const Vec2 velocity = initial_velocity_ - normal * (initial_velocity_.dot(normal) + speed);
  return velocity.finite() ? velocity : initial_velocity_;
}

// A surface is hit once, however long the body stays against it and however many tiles it has.
void Mover::meet(const Solids::Hit& hit) {
  const auto is_same = [&](const BodyContacts::Touch& touch) {
    return touch.normal.dot(hit.normal) > same_surface_cosine && touch.area->active();
  };
  std::vector<BodyContacts::Touch>& touches = contacts_.touches;
  const std::vector<BodyContacts::Touch>& earlier = contacts_.earlier_touches;
  const bool known = (walking_ && orientation_.surface(hit.normal) == Surface::ground) ||
                     std::any_of(touches.begin(), touches.end(), is_same) ||
                     std::any_of(earlier.begin(), earlier.end(), is_same);
  touches.push_back({hit.area, hit.normal, -initial_velocity_.dot(hit.normal)});
  if (!known && !body_.on_hit.empty()) {
    at_.step.hit_events.push_back({&body_, hit.area, hit.normal, impact_velocity(hit.normal)});
  }
}

void Mover::stand_on(const Solids::Hit& hit) {
  BodyContacts::Touch& ground = contacts_.ground;
  if (former_ground_.area == nullptr && !landed_ && !body_.on_land.empty()) {
    at_.step.hit_events.push_back(
        {&body_, hit.area, hit.normal, impact_velocity(hit.normal), HitEvent::Kind::landing});
  }
  landed_ = true;
  ground = {hit.area, hit.normal};
  if (!orientation_.falls) return;
  walking_ = true;
  body_.velocity = orientation_.sideways(body_.velocity);
}

void Mover::measure_ground() {
  contacts_.ground_velocity = {};
  const Area* ground = contacts_.ground.area;
  if (ground == nullptr) return;
  contacts_.dropped_from = {};
  const auto past = ground->anchor->earlier_matrix();
  if (!past || !orientation_.falls || !(at_.step.dt > 0)) return;
  const Vec2 foot = at_.foot() + at_.shift;
  const Vec2 from = motion_between(ground->transform().world_matrix(), *past).point(foot);
  contacts_.ground_velocity = limited((foot - from) / at_.step.dt, 1e300);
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
