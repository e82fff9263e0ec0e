#include "modules/rigid_bodies/ground_proxy.hpp"

#include <box2d/b2_world.h>

#include <utility>

#include "base/error.hpp"
#include "modules/physics/step.hpp"
#include "modules/rigid_bodies/fixtures.hpp"
#include "modules/rigid_bodies/ground.hpp"

namespace gmr::rigid {

using geometry::Box;
using geometry::Sweep;

namespace {

// A solid whose speed changes by more m/s than this at once has been put there, and flings nothing.
constexpr double most_speed_change = 25;
// In metres. An area's own origin is its pivot if it is this near, as floats allow.
constexpr double farthest_pivot = 1024;
// Bodies on a kinematic body all sleep or none does, so one that has stopped becomes static again.
constexpr int steps_to_settle = 30;
// In metres. A Body rests right against a rigid body, and Box2D must not see that as a contact.
constexpr double walker_shrink = 0.01;
// The pieces that bodies have left behind are dropped once there may be this many.
constexpr std::size_t spare_pieces = 64;
constexpr std::size_t most_pieces = 50'000;

bool is_alike(const Outline& a, const Outline& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](Vec2 p, Vec2 q) { return p.distance_to(q) < 1e-5; });
}

double turn_between(const Pose& from, const Pose& to) {
  return mathf::wrap(to.rotation - from.rotation, -180, 180);
}

}  // namespace

GroundProxy::GroundProxy(Area& area, b2World& world, const Units& units)
    : area_(&area), world_(world), units_(units) {
  area.set_weak_pointer(&area_);
}

GroundProxy::~GroundProxy() {
  if (area_ != nullptr) area_->set_weak_pointer(nullptr);
}

// Nothing if the area has been scaled, mirrored or sheared since the body was built.
std::optional<Pose> GroundProxy::current_pose() const {
  const Affine& matrix = area_->transform().world_matrix();
  if (matrix.x == first_matrix_.x && matrix.y == first_matrix_.y) {
    return Pose{pivot_ + (matrix.origin - first_matrix_.origin), 0};
  }
  const auto back = first_matrix_.inverse();
  if (!back) return std::nullopt;
  const Affine motion = matrix * *back;
  const bool is_rigid = std::abs(motion.x.length_squared() - 1) < 1e-9 &&
                        (motion.x.perpendicular() - motion.y).length() < 1e-9;
  if (!is_rigid) return std::nullopt;
  return Pose{matrix.origin + motion.vector(pivot_ - first_matrix_.origin), motion.x.angle()};
}

void GroundProxy::sample() {
  const bool is_there = area_ != nullptr && !area_->doomed() && area_->active();
  sampled_ = is_there ? current_pose() : std::nullopt;
}

void GroundProxy::rebuild(Vec2 near) {
  if (body_ != nullptr) world_.DestroyBody(body_);
  pieces_.clear();
  first_matrix_ = area_->transform().world_matrix();
  const bool is_near = first_matrix_.origin.distance_to(near) < farthest_pivot * units_.meter;
  pivot_ = is_near ? first_matrix_.origin : near;
  pose_ = {pivot_, 0};
  update_rate_ = rate_ = {};
  settings_version_ = area_->settings_version();
  b2BodyDef def;
  def.position = units_.point(pivot_);
  body_ = world_.CreateBody(&def);
  surveying_ = true;
}

void GroundProxy::begin_step(Vec2 near, const StepTiming& timing) {
  served_ = true;
  moved_ = false;
  reshaped_ = std::exchange(shape_version_, area_->shape_version()) != area_->shape_version();
  surveying_ = reshaped_ || pieces_.size() > 2 * tidy_count_ + spare_pieces;
  const bool walks = area_->body() != nullptr && !physics::is_lift(*area_->body(), timing.gravity);
  const bool is_same = std::exchange(walks_, walks) == walks && body_ != nullptr &&
                       settings_version_ == area_->settings_version();
  const std::optional<Pose> now = is_same ? current_pose() : std::nullopt;
  if (now && now->position.finite() && units_.distance_to(now->position) < 2 * range) {
    follow(*now, near, timing);
  } else {
    rebuild(near);
  }
  sampled_.reset();
  to_body_ = Affine::placing({}, Vec2::from_angle(-pose_.rotation), Vec2{1, 1} / units_.meter) *
             Affine::translation(-pose_.position);
}

// A move in `fixed_update` is made over this step. Moves in `update` give a rate, by which the
// solid goes smoothly at any frame rate. It leads a little, to where it will be when its riders are
// drawn.
void GroundProxy::follow(const Pose& now, Vec2 near, const StepTiming& timing) {
  const Pose sampled = sampled_.value_or(now);
  const Pose before = std::exchange(pose_, now);
  if (timing.updated_for > 0) {
    update_rate_ = {(sampled.position - before.position) / timing.updated_for,
                    turn_between(before, sampled) / timing.updated_for};
  }
  const Rate rate{update_rate_.velocity + (now.position - sampled.position) / timing.dt,
                  update_rate_.spin + turn_between(sampled, now) / timing.dt};
  const Rate earlier = std::exchange(rate_, rate);
  const auto is_still = [](const Rate& of) { return of.velocity == Vec2{} && of.spin == 0; };
  moved_ = !is_still(rate) || !is_still(earlier) || now.position != before.position ||
           now.rotation != before.rotation;
  if (!moved_) {
    if (++still_steps_ == steps_to_settle) body_->SetType(b2_staticBody);
    return;
  }
  still_steps_ = 0;
  surveying_ = true;

  const auto at_body = [&](const Rate& of) {
    const Vec2 swing = (near - now.position).perpendicular() * mathf::deg_to_rad(of.spin);
    return (of.velocity + swing) / units_.meter;
  };
  const bool glides = at_body(rate).distance_to(at_body(earlier)) <= most_speed_change;
  if (walks_ || !glides || is_still(rate)) return place(now, {});
  const double lead =
      std::min(timing.dt + timing.lag, Ground::most_lead / at_body(update_rate_).length());
  const double ahead = timing.start - timing.dt + lead;
  body_->SetType(b2_kinematicBody);
  place({sampled.position + update_rate_.velocity * ahead,
         sampled.rotation + update_rate_.spin * ahead},
        rate);
}

void GroundProxy::place(const Pose& pose, const Rate& rate) {
  wake_neighbors(*body_);
  body_->SetTransform(units_.point(pose.position), bounded(mathf::deg_to_rad(pose.rotation), 100));
  body_->SetLinearVelocity(units_.velocity(rate.velocity));
  body_->SetAngularVelocity(Units::spin(rate.spin));
}

void GroundProxy::serve(BodyProxy& body, const Box& around, bool is_new_place,
                        const StepTiming& timing) {
  if (!served_) begin_step(body.bounds().center(), timing);
  if (!surveying_ && !is_new_place) return;
  const Box reach = body.bounds().grown(skin * units_.meter);
  area_->world_shape().each_piece({around, {}}, Sweep::whole, [&](const geometry::Piece& piece) {
    const bool is_new = take(piece).is_new;
    if (surveying_ && (is_new || moved_) && !body.body().IsAwake() && piece.box.touches(reach)) {
      body.body().SetAwake(true);
    }
    return Sweep::whole;
  });
}

// A piece that has not changed keeps its fixtures, so digging a tile disturbs only what is on it.
GroundProxy::Piece& GroundProxy::take(const geometry::Piece& piece) {
  const auto [entry, is_new] = pieces_.try_emplace(piece.id);
  if (pieces_.size() > most_pieces) {
    fail(Fault::range, "more than ", most_pieces, " tiles of one map are near rigid bodies");
  }
  Piece& own = entry->second;
  const bool is_known = !is_new && (own.needed || !reshaped_);
  own.needed = true;
  if (is_known) return own;
  Outline outline = outline_of(piece.convex, to_body_);
  if (!is_new && own.one_way == piece.one_way && is_alike(own.outline, outline)) return own;

  drop_fixtures(own);
  const bool one_way = piece.one_way || area_->one_way();
  const auto roles = static_cast<std::uint16_t>(role::ground | (one_way ? role::one_way : 0));
  const FixturePlan plan{*body_, *area_, to_body_, roles, walks_ ? walker_shrink : 0};
  own = {std::move(outline), piece.one_way, true, true, add_fixtures(plan, piece.convex)};
  return own;
}

void GroundProxy::drop_fixtures(Piece& piece) {
  for (b2Fixture* fixture : std::exchange(piece.fixtures, {})) body_->DestroyFixture(fixture);
}

bool GroundProxy::finish() {
  if (!std::exchange(served_, false)) {
    world_.DestroyBody(body_);
    return false;
  }
  for (auto entry = pieces_.begin(); entry != pieces_.end();) {
    Piece& piece = entry->second;
    piece.is_new = false;
    if (std::exchange(piece.needed, false) || !surveying_) {
      ++entry;
    } else {
      drop_fixtures(piece);
      entry = pieces_.erase(entry);
    }
  }
  if (surveying_) tidy_count_ = pieces_.size();
  return true;
}

}  // namespace gmr::rigid
