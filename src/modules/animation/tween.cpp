#include "modules/animation/tween.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "lifetime/scene_scope.hpp"
#include "modules/animation/timing.hpp"

namespace gmr {

Tween::Tween(const TweenTarget& target, const TweenTiming& timing)
    : delayed_(timing.delay > 0),
      took_time_(timing.delay > 0 || timing.duration > 0),
      yoyo_(timing.yoyo),
      elapsed_(-not_negative(timing.delay, "delay")),
      duration_(not_negative(timing.duration, "duration")),
      legs_(timing.repeat.value_or(Repeats{timing.yoyo ? 1 : 0}).count + 1),
      ease_(timing.ease),
      target_(target) {
  if (legs_ > Repeats::endless)
    positive(duration_, "the duration of a tween that repeats for ever");
  unscaled = timing.unscaled;
}

Tween::~Tween() {
  if (tweens_ != nullptr) tweens_->forget(*this);
}

Tween::Step Tween::advance(double dt) {
  if (paused_) return Step::waits;
  elapsed_ += dt;
  if (elapsed_ < -time_slack) return Step::waits;
  if (elapsed_ >= duration_ - time_slack && leg_ + 1 < legs_) {
    const double passed =
        duration_ > 0 ? std::floor((elapsed_ + time_slack) / duration_) : HUGE_VAL;
    const std::int64_t left = legs_ - 1 - leg_;
    const auto legs = passed < 1e15 ? std::min(static_cast<std::int64_t>(passed), left) : left;
    leg_ += legs;
    elapsed_ -= static_cast<double>(legs) * duration_;
  }
  progress_ = elapsed_ >= duration_ - time_slack ? 1 : std::max(elapsed_, 0.0) / duration_;
  if (!delayed_) return Step::moves;
  delayed_ = false;
  return Step::leaves_delay;
}

TweenValue Tween::value() const {
  if (progress_ == 1) return comes_back() ? from : to;
  TweenValue value = to;
  const double share = eased();
  const auto mix = [&](double a, double b) { return a + (b - a) * share; };
  const bool is_color = target_.kind == TweenTarget::Kind::color;
  const std::size_t channels = target_.kind == TweenTarget::Kind::number ? 1 : value.size();
  for (std::size_t i = 0; i < channels; ++i) {
    // Colours mix premultiplied, so that the colour of a transparent end plays no part.
    const bool weighted = is_color && i < 3 && from[3] != to[3];
    const double between = weighted ? mix(from[i] * from[3], to[i] * to[3]) / mix(from[3], to[3])
                                    : mix(from[i], to[i]);
    if (std::isfinite(between)) value[i] = between;
  }
  return value;
}

bool Tween::overshoots() const { return eased() < 0 || eased() > 1; }

void Tween::finish() {
  complete_ = true;
  end();
}

void Tween::on_end() {
  if (tweens_ == nullptr) return;
  tweens_->note_end(*this);
  tweens_->forget(*this);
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
    note_end(*replaced);
    replaced->tweens_ = nullptr;
    if (!replaced->doomed()) replaced->end();
  }
  entry = &tween;
  tween.tweens_ = this;
  list_.add(tween);
}

const Tween* Tweens::find(const TweenTarget& target) const {
  const auto found = by_property_.find({target.object.identity, target.getter});
  return found != by_property_.end() && !found->second->doomed() ? found->second : nullptr;
}

void Tweens::note_end(const Tween& tween) {
  if (!tween.complete_ && timeline_.frames_since_start(tween) == 1)
    cut_short_.insert(property_of(tween));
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
