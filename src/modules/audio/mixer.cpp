#include "modules/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "modules/audio/playable.hpp"

namespace gmr::audio {
namespace {

constexpr std::size_t block_frames = 256;
// Sums of frame times fall a hair short of the whole that they add up to.
constexpr double rounding_frames = 1e-4;

// A source's frames from `first` on. Outside them, and from `end` on, there is silence.
struct Window {
  std::span<const Frame> frames;
  std::int64_t first;
  double end;

  Frame at(std::int64_t index) const {
    index -= first;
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

void add(std::span<float> out, const Window& window, Voice& voice, double step, Voice::Gain gain) {
  const Voice::Gain from = voice.gain.value_or(gain);
  voice.gain = gain;
  const std::size_t count = out.size() / 2;
  for (std::size_t i = 0; i < count; ++i) {
    const double position = voice.position + step * static_cast<double>(i);
    if (position >= window.end) break;
    const auto index = static_cast<std::int64_t>(position);
    const auto t = static_cast<float>(position - static_cast<double>(index));
    const Frame a = window.at(index - 1);
    const Frame b = window.at(index);
    const Frame c = window.at(index + 1);
    const Frame d = window.at(index + 2);
    const float glide = static_cast<float>(i + 1) / static_cast<float>(count);
    out[2 * i] += interpolate(a.left, b.left, c.left, d.left, t) *
                  (from.left + (gain.left - from.left) * glide);
    out[2 * i + 1] += interpolate(a.right, b.right, c.right, d.right, t) *
                      (from.right + (gain.right - from.right) * glide);
  }
}

}  // namespace

void Mixer::mix(std::span<float> out) {
  std::fill(out.begin(), out.end(), 0.0F);
  while (!out.empty()) {
    const std::span<float> block = out.first(std::min(out.size(), 2 * block_frames));
    mix_block(block);
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
    out = out.subspan(block.size());
  }
}

void Mixer::skip(double seconds) {
  const std::lock_guard lock(mutex_);
  advance(seconds);
}

void Mixer::set(double& setting, double value, double low, double high) {
  const std::lock_guard lock(mutex_);
  setting = std::clamp(value, low, high);
}

void Mixer::mix_block(std::span<float> out) {
  const std::lock_guard lock(mutex_);
  const double count = static_cast<double>(out.size()) / 2;
  for (Voice& voice : voices_) {
    if (voice.paused) continue;
    const Samples& samples = voice.sound->samples_;
    add(out, {samples.frames, 0, static_cast<double>(samples.frames.size())}, voice,
        frames_a_second(*voice.sound, voice, samples.rate) / rate,
        gain_of(*voice.sound, voice, master_volume_ * sound_volume_));
  }
  if (music_ != nullptr && !music_->voice_.paused) {
    Voice& voice = music_->voice_;
    Stream& stream = music_->stream_;
    const double step = frames_a_second(*music_, voice, stream.rate()) / rate;
    const std::int64_t first = static_cast<std::int64_t>(voice.position) - 1;
    const Window window{stream.window(first, static_cast<std::int64_t>(step * count) + 5), first,
                        music_->loop_ ? HUGE_VAL : static_cast<double>(stream.length())};
    add(out, window, voice, step, gain_of(*music_, voice, master_volume_ * music_volume_));
  }
  advance(count / rate);
}

void Mixer::advance(double seconds) {
  for (Voice& voice : voices_) {
    if (voice.paused) continue;
    voice.position += seconds * frames_a_second(*voice.sound, voice, voice.sound->samples_.rate);
  }
  std::erase_if(voices_, [](const Voice& voice) {
    const auto length = static_cast<double>(voice.sound->samples_.frames.size());
    return voice.position + rounding_frames >= length;
  });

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
