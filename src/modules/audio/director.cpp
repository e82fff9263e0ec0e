#include "modules/audio/director.hpp"

#include <utility>

namespace gmr::audio {
namespace {

// A frame that is longer than this, and than the frames before it, was a sudden wait.
constexpr double longest_steady_frame = 0.05;

}  // namespace

void Director::add(Voice& voice) {
  voices_.push_back(&voice);
  if (voice.waits()) return;
  const auto competes = [&](const Voice* other) {
    return !other->doomed() && !other->waits() && other->loop() == voice.loop();
  };
  const auto count =
      static_cast<std::size_t>(std::count_if(voices_.begin(), voices_.end(), competes));
  if (count > (voice.loop() ? max_loops : max_one_shots)) {
    (*std::find_if(voices_.begin(), voices_.end(), competes))->stop();
  }
}

void Director::add(std::unique_ptr<Voice> voice) {
  if (owned_.size() >= 2 * max_one_shots) free_ended();
  Voice& added = *owned_.emplace_back(std::move(voice));
  add(added);
  if (audible_) added.send(added.controls({}));
}

std::vector<Voice*> Director::voices_of(const Sound& sound) const {
  std::vector<Voice*> found;
  for (Voice* voice : voices_) {
    if (!voice->doomed() && &voice->sound() == &sound) found.push_back(voice);
  }
  return found;
}

bool Director::needs_listener() const {
  return std::any_of(voices_.begin(), voices_.end(), [](const Voice* voice) {
    return !voice->doomed() && voice->placed() && voice->playing();
  });
}

void Director::begin_frame() {
  for (Voice* voice : voices_) {
    if (!voice->doomed()) voice->playback_.begin_frame(!voice->playing());
  }
  if (track != nullptr) track->playback_.begin_frame(!track->playing());
}

void Director::end_frame(double real_seconds, const Listener& listener, bool audible) {
  if (std::exchange(audible_, audible) && !audible) fall_silent();
  const double usual = std::max(longest_steady_frame, std::min(last_frames_[0], last_frames_[1]));
  const FrameTime time{real_seconds, std::min(real_seconds, usual)};
  last_frames_ = {last_frames_[1], real_seconds};

  // A voice that ends leaves the list.
  for (std::size_t i = 0; i < voices_.size();) {
    Voice& voice = *voices_[i];
    if (!voice.doomed()) voice.step(time, listener);
    if (!voice.ended()) ++i;
  }
  if (track != nullptr) track->step(time);
  free_ended();
  mixer.sweep();
}

void Director::free_ended() {
  std::erase_if(owned_, [](const auto& voice) { return voice->ended(); });
}

void Director::fall_silent() {
  audible_ = false;
  for (Voice* voice : voices_) voice->playback_.cut();
  if (track != nullptr) track->playback_.cut();
  mixer.clear();
}

void Director::trace(Tracer& tracer) const {
  for (const auto& voice : owned_) tracer.mark(&voice->sound());
}

}  // namespace gmr::audio
