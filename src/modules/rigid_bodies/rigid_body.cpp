#include "modules/rigid_bodies/rigid_body.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/math/mathf.hpp"
#include "modules/physics/body.hpp"
#include "modules/rigid_bodies/body_proxy.hpp"
#include "modules/rigid_bodies/joint.hpp"
#include "modules/rigid_bodies/outline.hpp"

namespace gmr::rigid {

using namespace geometry;

namespace {

// The areas of a shape that the arithmetic has room for.
constexpr double least_area = 1e-24;
constexpr double largest_area = 1e24;
// A shape that its transforms distort by less than this share is kept as it is.
constexpr double distortion_tolerance = 1e-3;
// A parent that takes a body further than this many metres at once has jumped.
constexpr double longest_glide = 2;

bool is_at_or_below(const Transform* node, const Transform& ancestor) {
  while (node != nullptr && node != &ancestor) node = node->parent();
  return node != nullptr;
}

Transform& highest_transform(const std::vector<Area*>& areas) {
  if (areas.empty()) fail(Fault::argument, "a rigid body needs at least one area");
  Transform* highest = &areas[0]->transform();
  for (const Area* area : areas) {
    if (is_at_or_below(highest, area->transform())) highest = &area->transform();
  }
  for (const Area* area : areas) {
    if (!is_at_or_below(&area->transform(), *highest)) {
      fail(Fault::argument, "the areas must be on one transform, or on it and its descendants");
    }
  }
  return *highest;
}

bool is_alike(const Affine& a, const Affine& b, double size) {
  if (a == b) return true;
  return a.x.distance_to(b.x) <= distortion_tolerance * a.x.length() &&
         a.y.distance_to(b.y) <= distortion_tolerance * a.y.length() &&
         a.origin.distance_to(b.origin) <= distortion_tolerance * size;
}

void check_inside(const RigidBody::Part& part) {
  if (!part.area->live()) fail(Fault::argument, "the area has been destroyed");
  if (part.area->is_tilemap()) fail(Fault::argument, "a tilemap cannot be a rigid body");
  MassSum sum;
  each_piece(part.shape(), [&](const Convex& piece) { sum.add(piece); });
  if (!(sum.area() <= largest_area) || !part.shape().bounds().size().finite()) {
    fail(Fault::range, "the shape is too large for a rigid body");
  }
  if (sum.area() < least_area) {
    fail(Fault::argument, "a shape with no area has no mass: a rigid body cannot be a Segment, ",
         "or have a size or a scale of zero");
  }
}

// Sums stay finite, whatever a game adds up.
double tamed(double value) { return std::isnan(value) ? 0 : std::clamp(value, -1e100, 1e100); }
Vec2 tamed(Vec2 v) { return {tamed(v.x), tamed(v.y)}; }

}  // namespace

WorldShape RigidBody::Part::shape() const {
  const physics::Outline outline = area->outline();
  const auto* plain = std::get_if<Shape>(&outline);
  const Affine placing = frame * Affine::placing(area->offset(), {1, 0}, area->scale());
  return WorldShape(plain != nullptr ? *plain : Rect{}, placing);
}

RigidBody::RigidBody(const std::vector<Area*>& areas) : transform_(&highest_transform(areas)) {
  std::unordered_set<const Area*> seen;
  for (Area* area : areas) {
    if (!seen.insert(area).second) continue;
    parts_.push_back({.area = area, .frame = frame_of(area->transform())});
    check_inside(parts_.back());
  }
  pose_ = earlier_pose_ = Pose::of(*transform_);
  remember_transform();
  measure();
}

RigidBody::~RigidBody() {
  if (proxy != nullptr) proxy->release();
}

void RigidBody::begin() {
  for (Part& part : parts_) {
    Area& area = *part.area;
    if (area.body() != nullptr) area.body()->end();
    if (area.rigid() != nullptr) area.rigid()->end();
    part.was_solid = area.solid();
    area.set_rigid(this);
    area.set_solid(true);
  }
}

void RigidBody::on_end() {
  if (proxy != nullptr) proxy->release();
  for (const Part& part : parts_) {
    if (part.area->rigid() != this) continue;
    part.area->set_rigid(nullptr);
    part.area->set_solid(part.area->solid() && part.was_solid);
  }
  for (const Ref<Joint>& joint : std::exchange(joints_, {})) joint->end();
  on_hit.clear();
}

void RigidBody::area_ended(Area& area) {
  if (parts_.size() == 1) return end();
  std::erase_if(parts_, [&](const Part& part) { return part.area == &area; });
  area.set_rigid(nullptr);
  measure();
}

std::vector<Area*> RigidBody::areas() const {
  std::vector<Area*> areas;
  areas.reserve(parts_.size());
  for (const Part& part : parts_) areas.push_back(part.area);
  return areas;
}

std::vector<Joint*> RigidBody::joints() const { return {joints_.begin(), joints_.end()}; }

void RigidBody::wake() {
  sleeping_ = false;
  needs_update_ = true;
}

void RigidBody::set_velocity(Vec2 velocity) { tune(velocity_, tamed(velocity)); }
void RigidBody::set_spin(double spin) { tune(spin_, fixed_rotation_ ? 0 : tamed(spin)); }
void RigidBody::set_damping(double damping) { tune(damping_, not_negative(damping, "damping")); }
void RigidBody::set_spin_damping(double damping) {
  tune(spin_damping_, not_negative(damping, "spin_damping"));
}

void RigidBody::set_fixed_rotation(bool fixed) {
  needs_rebuild_ |= std::exchange(fixed_rotation_, fixed) != fixed;
  if (fixed) spin_ = deferred_spin_ = 0;
}

double RigidBody::current_mass() const {
  return std::clamp(mass_.value_or(density_ * area_), 1e-100, 1e100);
}

double RigidBody::mass() {
  notice_changes();
  return current_mass();
}

void RigidBody::set_mass(double mass) {
  needs_rebuild_ |= std::exchange(mass_, positive(mass, "the mass")) != mass;
}

double RigidBody::density() { return mass_ ? mass() / area_ : density_; }

void RigidBody::set_density(double density) {
  if (!(density > 0))
    fail(Fault::argument, "the density must be positive to give it a mass, got ", density);
  needs_rebuild_ |= mass_ || density != density_;
  density_ = density;
  mass_.reset();
}

Vec2 RigidBody::center() {
  notice_changes();
  return Pose::of(*transform_).matrix().point(local_center_);
}

void RigidBody::apply_impulse(Vec2 impulse, std::optional<Vec2> at) {
  set_velocity(velocity_ + impulse / mass());
  if (at) apply_spin_impulse((*at - center()).cross(impulse));
}

void RigidBody::apply_spin_impulse(double impulse) {
  set_spin(spin_ + tamed(mathf::rad_to_deg(impulse / inertia())));
}

void RigidBody::defer_impulse(Vec2 impulse, std::optional<Vec2> at, double spin_impulse) {
  if (!runs() || (impulse == Vec2{} && spin_impulse == 0)) return;
  if (at) spin_impulse += (*at - center()).cross(impulse);
  deferred_velocity_ = tamed(deferred_velocity_ + impulse / mass());
  if (!fixed_rotation_) {
    deferred_spin_ = tamed(deferred_spin_ + mathf::rad_to_deg(spin_impulse / inertia()));
  }
  wake();
}

void RigidBody::shove(Vec2 point, Vec2 way, double speed, double by_mass) {
  const double lever = fixed_rotation_ ? 0 : (point - center()).cross(way);
  const double lacking = speed - velocity_.dot(way) - mathf::deg_to_rad(spin_) * lever;
  if (!(lacking > 0 && by_mass > 0)) return;
  const double impulse = lacking / (1 / by_mass + 1 / mass() + lever * lever / inertia());
  apply_impulse(way * impulse, point);
}

void RigidBody::notice_changes() {
  if (!live()) return;
  notice_teleport();
  notice_shapes();
}

void RigidBody::notice_teleport() {
  const Transform& transform = *transform_;
  const bool carried = transform.parent() != parent_ || (parent_ != nullptr && has_parent_jumped());
  const bool moved = carried || transform.position() != shown_position_;
  const bool turned = carried || transform.rotation() != shown_rotation_;
  if (moved) pose_.position = earlier_pose_.position = transform.world_position();
  if (turned) pose_.rotation = earlier_pose_.rotation = transform.world_rotation();
  if (moved || turned) {
    teleported_ = true;
    wake();
  }
  if (moved || turned || parent_ != nullptr) remember_transform();
}

// A parent that glides leaves the body where it is in the world, for contacts and joints to move.
bool RigidBody::has_parent_jumped() const {
  const Affine& now = parent_->world_matrix();
  if (now == parent_matrix_) return false;
  const auto back = parent_matrix_.inverse();
  if (!back || meter_ == 0) return true;
  const Affine motion = now * *back;
  const bool turns_a_little =
      is_alike(motion, Affine::placing(motion.origin, motion.x.normalized()), 0) &&
      motion.x.x > 0.7;
  return !turns_a_little ||
         motion.point(pose_.position).distance_to(pose_.position) > longest_glide * meter_;
}

void RigidBody::remember_transform() {
  shown_position_ = transform_->position();
  shown_rotation_ = transform_->rotation();
  if (parent_ != transform_->parent()) parent_ = transform_->parent();
  if (parent_ != nullptr) parent_matrix_ = parent_->world_matrix();
}

void RigidBody::notice_shapes() {
  bool changed = false;
  for (const Part& part : parts_) {
    const Area& area = *part.area;
    if (!is_at_or_below(&area.transform(), *transform_)) return end();
    changed |= area.active() != part.active || area.shape_version() != part.shape_version ||
               area.settings_version() != part.settings_version ||
               !is_alike(part.frame, frame_of(area.transform()), radius_);
  }
  if (changed) measure();
}

Affine RigidBody::frame_of(const Transform& transform) const {
  if (&transform == transform_ && transform.parent() == nullptr) {
    return Affine::scaling(transform.scale());
  }
  Affine matrix = transform.world_matrix();
  matrix.origin -= transform_->world_position();
  return Affine::placing({}, Vec2::from_angle(-transform_->world_rotation())) * matrix;
}

// A shape that has lost its inside keeps the mass that it had.
void RigidBody::measure() {
  MassSum sum;
  std::optional<Box> bounds;
  for (Part& part : parts_) {
    part.frame = frame_of(part.area->transform());
    const WorldShape shape = part.shape();
    part.active = part.area->active();
    part.shape_version = part.area->shape_version();
    part.settings_version = part.area->settings_version();
    each_piece(shape, [&](const Convex& piece) { sum.add(piece); });
    bounds = bounds.value_or(shape.bounds()).joined(shape.bounds());
  }
  needs_rebuild_ = true;
  if (!bounds || !(sum.area() >= least_area && sum.area() <= largest_area)) return;
  const Vec2 corner = bounds->size() / 2;
  const Vec2 off_center = bounds->center() - sum.center();
  const double radius = corner.length() + off_center.length();
  if (!std::isfinite(radius) || !std::isfinite(sum.inertia())) return;
  area_ = sum.area();
  local_center_ = sum.center();
  radius_ = radius;
  // No shape has less than a disc has, though rounding may say so.
  unit_inertia_ = std::max(sum.inertia(), area_ / 6.3);
}

void RigidBody::show(double share) {
  const Vec2 position = earlier_pose_.position.lerp(pose_.position, share);
  const double rotation = mathf::lerp(earlier_pose_.rotation, pose_.rotation, share);
  if (!position.finite() || !std::isfinite(rotation)) return;
  if (parent_ == nullptr) {
    transform_->set_position(position);
    transform_->set_rotation(rotation);
  } else if (const auto inverse = parent_->world_matrix().inverse()) {
    const Vec2 local = inverse->vector(position - parent_->world_position());
    if (local.finite()) transform_->set_position(local);
    if (std::isfinite(rotation - parent_->world_rotation()))
      transform_->set_world_rotation(rotation);
  }
  remember_transform();
}

void RigidBody::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(transform_);
  tracer.mark(parent_);
  for (const Part& part : parts_) tracer.mark(part.area);
  for (const Callback& callback : on_hit) tracer.mark(callback.block);
  // As in Area::trace, what runs is left to its scope, so that a reload can replace it.
  for (const Ref<Joint>& joint : joints_) {
    if (!joint->runs()) tracer.mark(joint);
  }
}

}  // namespace gmr::rigid
