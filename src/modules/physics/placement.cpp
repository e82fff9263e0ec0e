#include "modules/physics/placement.hpp"

namespace gmr::physics {
namespace {

// The longest row or pile that moves as one. It bounds the depth of the stack.
constexpr int max_nesting = 256;
constexpr int max_bodies_in_the_way = 256;

// A drop lasts until the body is under the surface that it stood on and is heading deeper. That
// takes several steps if the platform is going down, or the body is running downhill.
bool has_finished_drop(const Body& body, const BodyContacts& contacts, Vec2 gravity) {
  const auto& [platform, normal, speed] = contacts.dropped_from;
  const Orientation orientation(body, gravity);
  if (!platform->active() || !orientation.falls || body.velocity.dot(orientation.up) > 0) {
    return true;
  }
  const Vec2 start = platform->transform().world_matrix().point(contacts.dropped_at);
  const double height = (body.area().transform().world_position() - start).dot(normal);
  const double slop = slop_for(body.area().world_shape().bounds());
  return height < -touch_in_slops * slop && body.velocity.dot(normal) <= 0;
}

}  // namespace

Affine motion_between(const Affine& before, const Affine& now) {
  const auto back = before.inverse();
  if (back && (now * *back).determinant() > 0 && !(before.x == now.x && before.y == now.y)) {
    return now * *back;
  }
  return Affine::translation(now.origin - before.origin);
}

double twist(const Affine& motion, const Box& box) {
  const Vec2 half = box.size() / 2;
  return (motion.x - Vec2{1, 0}).length() * half.x + (motion.y - Vec2{0, 1}).length() * half.y;
}

Placement::Placement(Step& in, Body& of)
    : step(in),
      body(of),
      area(of.area()),
      contacts(contacts_in(in, of)),
      progress(contacts.progress),
      orientation(of, in.gravity),
      solids(in.world, area, of.dropping_ || contacts.dropped_from.area != nullptr) {
  if (is_lift(body, step.gravity)) solids.lift_along(orientation.up);
  if (orientation.falls) solids.stand_on(contacts.ground.area, orientation.up);
  progress.busy = true;
  ++step.nesting;
}

Placement::~Placement() {
  progress.busy = false;
  --step.nesting;
}

BodyContacts& Placement::contacts_in(const Step& step, Body& body) {
  if (body.contacts_ == nullptr) body.contacts_ = std::make_unique<BodyContacts>();
  BodyContacts& contacts = *body.contacts_;
  BodyContacts::Progress& progress = contacts.progress;
  if (progress.step == step.number) return contacts;

  const bool is_new = progress.step == 0;
  progress = {};
  progress.step = step.number;
  progress.was_crushed = std::exchange(contacts.crushed, false);
  progress.was_put = is_new || !body.is_where_it_stopped();
  const Transform& transform = body.area().transform();
  if (progress.was_put &&
      (contacts.ground.area == nullptr || contacts.parent == transform.parent())) {
    Vec2 put = transform.position() - body.stopped_at_;
    if (const Transform* parent = transform.parent()) put = parent->world_matrix().vector(put);
    if (put.length() > body.area().world_shape().bounds().half_perimeter()) {
      contacts.ground = contacts.dropped_from = {};
      contacts.squeezes.clear();
    }
  }
  if (contacts.dropped_from.area != nullptr && has_finished_drop(body, contacts, step.gravity)) {
    contacts.dropped_from = {};
  }
  return contacts;
}

void Placement::translate(Body& body, Vec2 by) {
  Transform& transform = body.area().transform();
  if (const Transform* parent = transform.parent()) {
    const auto inverse = parent->world_matrix().inverse();
    by = inverse ? inverse->vector(by) : Vec2{};
  }
  const Vec2 position = transform.position() + by;
  if (position.finite()) transform.set_position(position);
  body.stopped_at_ = transform.position();
}

void Placement::commit() {
  if (shift == Vec2{}) return;
  translate(body, shift);
  progress.moved += std::exchange(shift, {});
  solids.refresh();
}

Vec2 Placement::foot() const {
  const Vec2 up = orientation.up;
  const Vec2 size = box().size();
  return box().center() - up * (std::abs(up.x) * size.x + std::abs(up.y) * size.y) / 2;
}

Affine Placement::parent_matrix() const {
  const Transform* parent = area.transform().parent();
  return parent != nullptr ? parent->world_matrix() : Affine{};
}

// To move its own ancestor would move this body too.
Body* Placement::movable(const Area& other) const {
  Body* found = other.body();
  if (found == nullptr || !found->runs() || !other.active() || !other.solid() ||
      step.nesting >= max_nesting || area.anchor->is_at_or_below(*other.anchor)) {
    return nullptr;
  }
  return contacts_in(step, *found).progress.busy ? nullptr : found;
}

std::optional<Solids::Hit> Placement::cast(Vec2 travel, Solids::Filter counts, MakeWay make_way) {
  const Area* asked = nullptr;
  for (int i = 0;; ++i) {
    const auto hit = solids.cast(shift, travel, counts);
    Body* other = hit && hit->area != asked ? movable(*hit->area) : nullptr;
    if (other == nullptr || i == max_bodies_in_the_way) return hit;
    commit();
    if (!make_way(*other, *hit)) return hit;
    solids.refresh();
    asked = hit->area;
  }
}

}  // namespace gmr::physics
