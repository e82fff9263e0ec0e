#include "modules/animation/tween.hpp"

#include <cmath>

#include "base/error.hpp"
#include "lifetime/scene_scope.hpp"
#include "modules/animation/timing.hpp"

namespace gmr {

Tween::Tween(const TweenTarget& target, const TweenTiming& timing)
    : delayed_(timing.delay > 0),
      elapsed_(-not_negative(timing.delay, "delay")),
      duration_(not_negative(timing.duration, "duration")),
      ease_(timing.ease),
      target_(target) {}

Tween::~Tween() {
  if (tweens_ != nullptr) tweens_->forget(*this);
}

Tween::Step Tween::advance(double dt) {
  if (paused_) return Step::waits;
  elapsed_ += dt;
  if (elapsed_ < -time_slack) return Step::waits;
  if (elapsed_ >= duration_ - time_slack) {
    progress_ = 1;
  } else if (elapsed_ > 0) {
    progress_ = elapsed_ / duration_;
  }
  if (!delayed_) return Step::moves;
  delayed_ = false;
  return Step::leaves_delay;
}

TweenValue Tween::value() const {
  TweenValue value = to;
  if (progress_ == 1) return value;
  const double share = ease_(progress_);
  const std::size_t channels = target_.kind == TweenTarget::Kind::number ? 1 : value.size();
  for (std::size_t i = 0; i < channels; ++i) {
    const double between = from[i] + (to[i] - from[i]) * share;
    if (std::isfinite(between)) value[i] = between;
  }
  return value;
}

void Tween::finish() {
  complete_ = true;
  end();
}

void Tween::on_end() {
  if (tweens_ != nullptr) tweens_->forget(*this);
}

void Tween::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(target_.object);
  tracer.mark(on_update);
  tracer.mark(on_complete);
}

void Tweens::add(Tween& tween) {
  Tween*& entry = by_property_[property_of(tween)];
  if (Tween* replaced = entry) {
    replaced->tweens_ = nullptr;
    if (!replaced->doomed()) replaced->end();
  }
  entry = &tween;
  tween.tweens_ = this;
  list_.add(tween);
}

void Tweens::cancel_all() {
  list_.each([](Tween& tween) { tween.end(); });
}

int Tweens::count() {
  int count = 0;
  list_.each([&](Tween& tween) {
    if (tween.runs() || SceneScope::status_of(tween.scope()) == SceneScope::Status::loaded) ++count;
  });
  return count;
}

std::size_t Tweens::Hash::operator()(Property property) const noexcept {
  return std::hash<const void*>()(property.object) * 31 + property.name;
}

Tweens::Property Tweens::property_of(const Tween& tween) {
  return {tween.target_.object.identity, tween.target_.getter};
}

void Tweens::forget(Tween& tween) {
  by_property_.erase(property_of(tween));
  tween.tweens_ = nullptr;
}

}  // namespace gmr
