#include "modules/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "modules/audio/playable.hpp"

namespace gmr::audio {
namespace {

constexpr std::size_t block_frames = 256;
constexpr std::size_t decode_frames = 4096;
constexpr float ramp_step = 1.0F / Mixer::ramp_frames;
// Sums of frame times fall a hair short of the whole that they add up to.
constexpr double rounding_frames = 1e-4;

// A sound's frames, with silence around them.
struct PaddedFrames {
  std::span<const Frame> frames;

  Frame at(std::int64_t index) const {
    return index >= 0 && index < std::ssize(frames) ? frames[static_cast<std::size_t>(index)]
                                                    : Frame{};
  }
};

// The Catmull-Rom curve from b to c. A straight line would add a harshness that can be heard.
float interpolate(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

double frames_a_second(const Playable& playable, const Voice& voice, int source_rate) {
  return source_rate * std::clamp(playable.pitch() * voice.variation.pitch, Playable::min_pitch,
                                  Playable::max_pitch);
}

// Panning turns the far side down and leaves the near side as it is.
Voice::Gain gain_of(const Playable& playable, const Voice& voice, double group_volume) {
  const double volume =
      group_volume * std::clamp(playable.volume() * voice.variation.volume, 0.0, 1.0) / 32768;
  const double pan = std::clamp(voice.variation.pan.value_or(playable.pan()), 0.0, 1.0);
  return {static_cast<float>(volume * std::min(1.0, 2 * (1 - pan))),
          static_cast<float>(volume * std::min(1.0, 2 * pan))};
}

// Adds a source's frames from the voice's position up to `end`, `step` apart.
template <class Source>
void add(std::span<float> out, const Source& source, double end, Voice& voice, double step,
         Voice::Gain gain, float fade_step) {
  const Voice::Gain from = voice.gain.value_or(gain);
  voice.gain = gain;
  const std::size_t count = out.size() / 2;
  for (std::size_t i = 0; i < count; ++i) {
    const double position = voice.position + step * static_cast<double>(i);
    if (position >= end) break;
    const auto index = static_cast<std::int64_t>(position);
    const auto t = static_cast<float>(position - static_cast<double>(index));
    const Frame a = source.at(index - 1);
    const Frame b = source.at(index);
    const Frame c = source.at(index + 1);
    const Frame d = source.at(index + 2);
    const float glide = static_cast<float>(i + 1) / static_cast<float>(count);
    voice.fade = std::clamp(voice.fade + fade_step, 0.0F, 1.0F);
    out[2 * i] += voice.fade * interpolate(a.left, b.left, c.left, d.left, t) *
                  (from.left + (gain.left - from.left) * glide);
    out[2 * i + 1] += voice.fade * interpolate(a.right, b.right, c.right, d.right, t) *
                      (from.right + (gain.right - from.right) * glide);
  }
}

}  // namespace

void Mixer::mix(std::span<float> out) {
  std::fill(out.begin(), out.end(), 0.0F);
  while (!out.empty()) {
    const std::span<float> block = out.first(std::min(out.size(), 2 * block_frames));
    const std::lock_guard lock(mutex_);
    mix_block(block);
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
    out = out.subspan(block.size());
  }
}

void Mixer::decode_ahead() {
  const std::lock_guard decoding(decoding_mutex_);
  std::array<Frame, decode_frames> frames;
  std::unique_lock lock(mutex_);
  // A device that takes sound as fast as it comes must not keep this from returning.
  for (auto rounds = StreamBuffer::capacity / std::ssize(frames); rounds > 0; --rounds) {
    if (music_ == nullptr) return;
    move_buffer_to_music();
    if (music_buffer_.size() + std::ssize(frames) > StreamBuffer::capacity) return;
    Stream& stream = music_->stream_;
    const std::int64_t first = music_buffer_.end();
    const std::uint64_t epoch = music_buffer_.epoch();
    lock.unlock();
    stream.read(first, frames);
    lock.lock();
    if (music_buffer_.epoch() == epoch) music_buffer_.append(frames);
  }
}

void Mixer::skip(double seconds) {
  const std::lock_guard lock(mutex_);
  tail_.fill(0);
  advance_sounds(seconds);
  advance_music(seconds);
}

void Mixer::set(double& setting, double value, double low, double high) {
  const std::lock_guard lock(mutex_);
  setting = std::clamp(value, low, high);
}

void Mixer::mix_block(std::span<float> out) {
  static_assert(block_frames <= ramp_frames);
  const auto size = static_cast<std::ptrdiff_t>(out.size());
  std::copy_n(tail_.begin(), size, out.begin());
  std::fill(std::copy(tail_.begin() + size, tail_.end(), tail_.begin()), tail_.end(), 0.0F);

  const double seconds = static_cast<double>(out.size()) / 2 / rate;
  for (Voice& voice : voices_) {
    if (!voice.paused) add_sound(out, voice, ramp_step);
  }
  advance_sounds(seconds);
  if (music_ != nullptr && !music_->voice_.paused && add_music(out, ramp_step)) {
    advance_music(seconds);
  }
}

void Mixer::add_sound(std::span<float> out, Voice& voice, float fade_step) {
  const Samples& samples = voice.sound->samples_;
  add(out, PaddedFrames{samples.frames}, static_cast<double>(samples.frames.size()), voice,
      frames_a_second(*voice.sound, voice, samples.rate) / rate,
      gain_of(*voice.sound, voice, master_volume_ * sound_volume_), fade_step);
}

bool Mixer::add_music(std::span<float> out, float fade_step) {
  Voice& voice = music_->voice_;
  const Stream& stream = music_->stream_;
  const double step = frames_a_second(*music_, voice, stream.rate()) / rate;
  move_buffer_to_music();
  if (static_cast<double>(music_buffer_.size()) < step * static_cast<double>(out.size()) / 2 + 5) {
    if (voice.position > 0) voice.fade = 0;
    return false;
  }
  add(out, music_buffer_, music_->loop_ ? HUGE_VAL : static_cast<double>(stream.length()), voice,
      step, gain_of(*music_, voice, master_volume_ * music_volume_), fade_step);
  return true;
}

// Interpolation needs one frame before the position.
void Mixer::move_buffer_to_music() {
  music_buffer_.move_to(static_cast<std::int64_t>(music_->voice_.position) - 1,
                        music_->stream_.length());
}

void Mixer::fade_out(Voice& voice) {
  // A voice has a gain once it has been heard.
  if (voice.gain && !voice.paused) {
    if (voice.sound != nullptr) {
      add_sound(tail_, voice, -ramp_step);
    } else {
      add_music(tail_, -ramp_step);
    }
  }
  if (voice.gain) voice.fade = 0;
}

void Mixer::advance_sounds(double seconds) {
  for (Voice& voice : voices_) {
    if (voice.paused) continue;
    voice.position += seconds * frames_a_second(*voice.sound, voice, voice.sound->samples_.rate);
  }
  std::erase_if(voices_, [](const Voice& voice) {
    const auto length = static_cast<double>(voice.sound->samples_.frames.size());
    return voice.position + rounding_frames >= length;
  });
}

void Mixer::advance_music(double seconds) {
  if (music_ == nullptr || music_->voice_.paused) return;
  Voice& voice = music_->voice_;
  const auto length = static_cast<double>(music_->stream_.length());
  voice.position += seconds * frames_a_second(*music_, voice, music_->stream_.rate());
  if (voice.position + rounding_frames < length) return;
  if (music_->loop_ && std::isfinite(voice.position)) {
    voice.position = std::fmod(std::max(voice.position, length), length);
  } else {
    music_->rewind();
  }
}

}  // namespace gmr::audio
