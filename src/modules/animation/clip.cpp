#include "modules/animation/clip.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "lifetime/scene_scope.hpp"
#include "modules/animation/animator.hpp"
#include "modules/animation/timing.hpp"

namespace gmr {

Clip::Clip(ClipWorld& world, std::shared_ptr<ClipTarget> target, FrameSequence sequence)
    : sequence_(std::move(sequence)), world_(world), target_(std::move(target)) {}

void Clip::play() {
  if (live()) {
    // One that waits in an unloaded scene is taken over by whoever plays it.
    if (SceneScope::status_of(scope()) != SceneScope::Status::unloaded) return;
    end();
  }
  if (!is_shown()) {
    if (auto* other = dynamic_cast<Clip*>(sprite().clip.get())) other->stop();
    sprite().clip = this;
  }
  if (!keeps_place_) move_to(0);
  keeps_place_ = false;
  complete_ = false;
  if (animator_ != nullptr) animator_->current_ = this;
  update_hold();
  target_->start(*this);
  started_in_ = scope();
  world_.playing.add(*this);
  world_.timeline.note_start(*this, world_);
  show();
}

void Clip::pause() {
  if (!live()) return;
  keeps_place_ = true;
  end();
}

void Clip::stop() {
  end();
  keeps_place_ = false;
  complete_ = false;
  move_to(0);
  if (animator_ != nullptr && animator_->current_ == this) {
    animator_->current_ = nullptr;
    animator_->queued_ = nullptr;
  }
}

void Clip::persist_always() {
  target_->persist();
  persist();
}

void Clip::advance(double dt) {
  ticks_left_ -= std::min(dt * fps(), most_catching_up);
  while (ticks_left_ <= time_slack && runs()) {
    const Timeline::Backdate backdate(world_.timeline, *this, fps() > 0 ? -ticks_left_ / fps() : 0);
    take_step();
  }
}

void Clip::set_frame(int frame) {
  const auto& cycle = sequence_.cycle;
  const auto found = std::find_if(cycle.begin(), cycle.end(), [&](const FrameSequence::Step& step) {
    return step.frame == frame;
  });
  if (found == cycle.end()) fail(Fault::argument, "this clip's frames do not include ", frame);
  move_to(found - cycle.begin());
  complete_ = false;
  keeps_place_ = !live();
  const auto* shown = dynamic_cast<const Clip*>(sprite().clip.get());
  if (shown == this || shown == nullptr || !shown->live()) show();
}

void Clip::set_fps(double fps) { fps_ = not_negative(fps, "fps"); }

void Clip::set_loops(bool loops) {
  loops_ = loops;
  update_hold();
}

void Clip::set_sequence(FrameSequence sequence) {
  sequence_ = std::move(sequence);
  if (complete_ || position_ >= sequence_.length) position_ = sequence_.length - 1;
  ticks_left_ = std::min(ticks_left_, sequence_.at(position_).ticks);
  update_hold();
  if (is_shown() && (live() || complete_ || keeps_place_)) show();
}

void Clip::set_on_complete(const ScriptValue& block) {
  on_complete_ = block;
  update_hold();
}

void Clip::set_on_frame_change(const ScriptValue& block) {
  on_frame_change_ = block;
  update_hold();
}

void Clip::trace(Tracer& tracer) const {
  Running::trace(tracer);
  target_->trace(tracer);
  tracer.mark(animator_);
  tracer.mark(on_complete_);
  tracer.mark(on_frame_change_);
}

void Clip::on_end() {
  // GMR.persist has moved it, which holds for the clips that follow too.
  if (scope() != started_in_) target_->persist();
  if (!keeps_place_ && successor() != nullptr) animator_->queued_ = nullptr;
}

void Clip::take_step() {
  std::int64_t next = position_ + 1;
  if (loops()) {
    next %= std::ssize(sequence_.cycle);
    if (next == 0 && successor() != nullptr) return finish(false);
  } else if (next >= sequence_.length) {
    return finish(true);
  }
  position_ = next;
  ticks_left_ += sequence_.at(next).ticks;
  if (sequence_.cycle.size() == 1) return;
  show();
  if (on_frame_change_) world_.call(*this, on_frame_change_, frame());
}

void Clip::finish(bool completed) {
  Clip* next = successor();
  end();
  if (next != nullptr) {
    const RunningThings::Enter enter(world_.things, scope());
    next->play();
  }
  complete_ = completed;
  if (completed && on_complete_) world_.call(*this, on_complete_, std::nullopt);
}

void Clip::move_to(std::int64_t position) {
  position_ = position;
  ticks_left_ = sequence_.at(position).ticks;
}

void Clip::show() {
  if (target_->show(frame())) return;
  const Texture& texture = sprite().texture();
  world_.log.warn_once(text("animation frame ", frame(), " is outside its sheet of ",
                            texture.width(), " x ", texture.height(),
                            " pixels; check frames:, columns: and the frame size"));
}

Clip* Clip::successor() const {
  return animator_ != nullptr && animator_->current_ == this ? animator_->queued_.get() : nullptr;
}

void Clip::update_hold() {
  const Clip* next = successor();
  set_held(calls_back() || (next != nullptr && next->calls_back()));
  if (animator_ != nullptr && animator_->queued_ == this) animator_->current_->update_hold();
}

}  // namespace gmr
