#include "modules/audio/playable.hpp"

#include <algorithm>

namespace gmr::audio {

void Sound::play(const Variation& variation) {
  const std::lock_guard lock(mixer_.mutex_);
  std::vector<Voice>& voices = mixer_.voices_;
  if (voices.size() == Mixer::max_voices) {
    mixer_.fade_out(voices.front());
    voices.erase(voices.begin());
  }
  voices.push_back({.sound = this, .variation = variation});
}

void Sound::stop() {
  const std::lock_guard lock(mixer_.mutex_);
  for (Voice& voice : mixer_.voices_) {
    if (voice.sound == this) mixer_.fade_out(voice);
  }
  std::erase_if(mixer_.voices_, [&](const Voice& voice) { return voice.sound == this; });
}

bool Sound::playing() const {
  const std::lock_guard lock(mixer_.mutex_);
  return std::any_of(mixer_.voices_.begin(), mixer_.voices_.end(),
                     [&](const Voice& voice) { return voice.sound == this && !voice.paused; });
}

void Sound::reload(const Files& files) {
  Samples other(files, path());
  const std::lock_guard lock(mixer_.mutex_);
  for (Voice& voice : mixer_.voices_) {
    if (voice.sound == this) voice.position *= static_cast<double>(other.rate) / samples_.rate;
  }
  std::swap(samples_, other);
}

void Sound::set_paused(bool paused) {
  const std::lock_guard lock(mixer_.mutex_);
  for (Voice& voice : mixer_.voices_) {
    if (voice.sound != this) continue;
    if (paused) mixer_.fade_out(voice);
    voice.paused = paused;
  }
}

Music::~Music() {
  const std::lock_guard decoding(mixer_.decoding_mutex_);
  stop();
}

void Music::play() {
  const std::lock_guard lock(mixer_.mutex_);
  if (mixer_.music_ != nullptr && mixer_.music_ != this) {
    mixer_.music_->fade_out();
    mixer_.music_->rewind();
  }
  mixer_.music_ = this;
  voice_.paused = false;
}

void Music::stop() {
  const std::lock_guard lock(mixer_.mutex_);
  fade_out();
  rewind();
}

bool Music::playing() const {
  const std::lock_guard lock(mixer_.mutex_);
  return mixer_.music_ == this && !voice_.paused;
}

void Music::set_loop(bool loop) {
  const std::lock_guard lock(mixer_.mutex_);
  loop_ = loop;
}

double Music::position() const {
  const std::lock_guard lock(mixer_.mutex_);
  return voice_.position / stream_.rate();
}

void Music::seek(double seconds) {
  const std::lock_guard lock(mixer_.mutex_);
  fade_out();
  voice_.position = std::clamp(seconds, 0.0, length()) * stream_.rate();
  if (voice_.position > 0) voice_.fade = 0;
}

void Music::reload(const Files& files) {
  Stream other(files, path());
  const std::lock_guard decoding(mixer_.decoding_mutex_);
  const std::lock_guard lock(mixer_.mutex_);
  if (mixer_.music_ == this) mixer_.music_buffer_.clear();
  voice_.position = std::min(voice_.position / stream_.rate() * other.rate(),
                             static_cast<double>(other.length()));
  std::swap(stream_, other);
}

void Music::set_paused(bool paused) {
  const std::lock_guard lock(mixer_.mutex_);
  if (paused) fade_out();
  voice_.paused = paused;
}

void Music::fade_out() {
  if (mixer_.music_ == this) mixer_.fade_out(voice_);
}

void Music::rewind() {
  voice_ = {};
  if (mixer_.music_ != this) return;
  mixer_.music_ = nullptr;
  mixer_.music_buffer_.clear();
}

}  // namespace gmr::audio
