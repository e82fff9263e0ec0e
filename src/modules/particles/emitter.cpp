#include "modules/particles/emitter.hpp"

#include <utility>

#include "base/error.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {
namespace {

// Within it, no sum or product that a particle goes through overflows.
constexpr double largest = 1e9;

void check_size(double value, std::string_view what) {
  if (std::abs(value) > largest) fail(Fault::range, what, " is over the limit of ", largest);
}

void check_signed(RandomRange span, std::string_view what) {
  check_size(span.low, what);
  check_size(span.high, what);
}

void check_unsigned(RandomRange span, std::string_view what) {
  not_negative(std::min(span.low, span.high), what);
  check_signed(span, what);
}

void check(const EmitterDef& def) {
  check_size(not_negative(def.rate, "rate"), "rate");
  check_size(not_negative(def.drag, "drag"), "drag");
  not_negative(def.duration.value_or(0), "duration");
  if (not_negative(def.limit, "limit") > Emitter::max_limit) {
    fail(Fault::range, "an emitter's limit is at most ", Emitter::max_limit, ", got ", def.limit);
  }
  check_unsigned(def.life, "life");
  positive(std::max(def.life.low, def.life.high), "life");
  check_unsigned(def.radius, "radius");
  check_signed(def.speed, "speed");
  check_signed(def.angle, "angle");
  check_signed(def.rotation, "rotation");
  check_signed(def.spin, "spin");
  check_signed({def.gravity.x, def.gravity.y}, "gravity");
  check_unsigned({def.area.w, def.area.h}, "the area's size");
  if (def.source) positive(std::min(def.source->w, def.source->h), "the source rect's size");
  for (const RandomRange size : def.size.value_or(OverLife<RandomRange>{}).stops)
    check_unsigned(size, "size");
  for (const RandomRange alpha : def.alpha.stops) {
    if (std::min(alpha.low, alpha.high) < 0 || std::max(alpha.low, alpha.high) > 1) {
      fail(Fault::argument, "alpha goes from 0 to 1");
    }
  }
}

}  // namespace

// Gravity and drag over one stretch of time. It is exact, so a path is the same at any frame rate.
class Emitter::Motion {
 public:
  Motion(const EmitterDef& def, double dt) : dt_(dt), travel_(dt) {
    double fall = dt * dt / 2;
    if (def.drag * dt > 1e-6) {
      const double lost = -std::expm1(-def.drag * dt);
      kept_ = 1 - lost;
      travel_ = lost / def.drag;
      fall = (dt - travel_) / def.drag;
    }
    fall_ = def.gravity * fall;
    pull_ = def.gravity * travel_;
  }

  // False if the particle's life is over.
  bool move(Particle& particle) const {
    particle.position += particle.velocity * travel_ + fall_;
    particle.velocity = particle.velocity * kept_ + pull_;
    particle.age += particle.ageing * dt_;
    return particle.age < 1 - 1e-9;  // a sum of frames may fall just short
  }

 private:
  double dt_;
  double travel_;
  double kept_ = 1;
  Vec2 fall_;
  Vec2 pull_;
};

Emitter::Emitter(Transform& transform, const EmitterDef& def, std::uint64_t seed)
    : transform_(&transform), random_state_(seed) {
  set_def(def);
}

void Emitter::set_transform(Transform& transform) {
  transform_ = &transform;
  last_origin_.reset();
}

void Emitter::set_def(const EmitterDef& def) {
  check(def);
  if (def.local != def_.local) {
    clear();
    last_origin_.reset();
  }
  if (!emitting()) last_origin_.reset();
  def_ = def;
  texture_ = def.texture;
}

void Emitter::start() {
  // It may have been moved since it stopped, and must leave no trail along the way.
  if (!emitting()) last_origin_.reset();
  started_ = true;
  time_emitting_ = 0;
}

void Emitter::on_end() {
  stop();
  particles_ = std::vector<Particle>();
  report_weight();
  last_origin_.reset();
}

// SplitMix64, from 0 up to 1.
double Emitter::random() {
  std::uint64_t bits = random_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

std::size_t Emitter::room() const {
  const auto limit = static_cast<std::size_t>(def_.limit);
  return limit - std::min(limit, count());
}

Affine Emitter::birthplace() const { return def_.local ? Affine{} : transform_->world_matrix(); }

Emitter::Particle Emitter::make_particle(const Affine& place, double turn) {
  const Vec2 direction = Vec2::from_angle(def_.angle.at(random()) + turn);
  const Vec2 in_area = def_.area.position() + Vec2{random(), random()} * def_.area.size();
  // Picking the radius's square spreads particles evenly over a disc or ring.
  const auto [inner, outer] = def_.radius;
  const double radius = std::sqrt(RandomRange{inner * inner, outer * outer}.at(random()));
  const double life = std::max(def_.life.at(random()), 1 / largest);
  return {.position = place.point(in_area + direction * radius),
          .velocity = place.vector(direction).normalized() * def_.speed.at(random()),
          .ageing = 1 / life,
          .rotation = static_cast<float>(def_.rotation.at(random())),
          .turn = static_cast<float>(def_.spin.at(random()) * life),
          .variety = static_cast<float>(random())};
}

void Emitter::burst(int count, std::optional<Vec2> at, double turn) {
  not_negative(count, "the count");
  Affine place = birthplace();
  if (at) place.origin = def_.local ? transform_->to_local(*at) : *at;
  for (std::size_t left = std::min<std::size_t>(count, room()); left > 0; --left) {
    particles_.push_back(make_particle(place, turn));
  }
  report_weight();
}

void Emitter::step(double dt) {
  const Motion motion(def_, dt);
  auto kept = particles_.begin();
  for (Particle particle : particles_) {
    if (motion.move(particle)) *kept++ = particle;
  }
  particles_.erase(kept, particles_.end());

  if (!emitting()) return last_origin_.reset();
  if (dt > 0) emit(dt);
  report_weight();
}

void Emitter::report_weight() {
  const std::size_t bytes = particles_.capacity() * sizeof(Particle);
  if (bytes != weight_) weight_changed(std::exchange(weight_, bytes));
}

// Each particle is born at its own moment of the frame, and where the transform was then, so a
// trail is even at any speed.
void Emitter::emit(double dt) {
  const double left = def_.duration ? std::max(*def_.duration - time_emitting_, 0.0) : HUGE_VAL;
  const double seconds = std::min(dt, left);
  time_emitting_ += dt;
  if (left <= dt + 1e-9) stop();

  const double owed_before = owed_;
  const double due = std::floor(owed_ + def_.rate * seconds + 1e-9);
  owed_ += def_.rate * seconds - due;

  Affine place = birthplace();
  const Vec2 to = place.origin;
  const Vec2 from = last_origin_.value_or(to);
  last_origin_ = to;
  const auto births = static_cast<int>(std::min(due, static_cast<double>(room())));
  for (int i = 1; i <= births; ++i) {
    const double moment = std::min((due * i / births - owed_before) / def_.rate, dt);
    place.origin = from.lerp(to, moment / dt);
    Particle particle = make_particle(place, 0);
    if (Motion(def_, dt - moment).move(particle)) particles_.push_back(particle);
  }
}

void Emitter::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(transform_);
  tracer.mark(texture_);
}

}  // namespace gmr
