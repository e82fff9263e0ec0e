#include "modules/audio/sources.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace gmr::audio {

Samples::Samples(const Files& files, const std::string& path) {
  Decoder decoder(files, path);
  rate = decoder.rate();
  if (decoder.length() > max_length) {
    fail(Fault::file, "\"", path, "\" is over the limit of ", max_length / rate,
         " seconds for a Sound at its sample rate; load it as Music");
  }
  frames.resize(static_cast<std::size_t>(decoder.length()));
  decoder.read(0, frames);
}

Samples::Samples(std::span<const double> levels, int sample_rate, int channels)
    : rate(sample_rate) {
  if (rate < 1 || rate > max_sample_rate) {
    fail(Fault::argument, "rate must be from 1 to ", max_sample_rate, ", got ", rate);
  }
  if (channels != 1 && channels != 2)
    fail(Fault::argument, "channels must be 1 or 2, got ", channels);
  if (levels.empty()) fail(Fault::argument, "a sound needs at least one sample");
  if (std::ssize(levels) % channels != 0) {
    fail(Fault::argument, "2 channels need an even number of samples, got ", levels.size());
  }
  if (std::ssize(levels) / channels > max_length) {
    fail(Fault::argument, "the sound is over the limit of ", max_length, " samples a channel");
  }
  frames.reserve(levels.size() / channels);
  for (std::size_t i = 0; i < levels.size(); i += channels) {
    frames.push_back({to_sample(levels[i]), to_sample(levels[i + channels - 1])});
  }
}

double wrapped(double position, double length, double loop_start) {
  if (position < length) return position;
  return loop_start + std::fmod(position - length, length - loop_start);
}

void Stream::read(std::int64_t first, std::span<Frame> frames, std::int64_t loop_start) {
  std::fill(frames.begin(), frames.end(), Frame{});
  const std::int64_t round = length() - loop_start;
  if (first >= length()) first = loop_start + (first - length()) % round;
  const auto take = [&](std::int64_t from) {
    const auto count =
        static_cast<std::size_t>(std::min<std::int64_t>(length() - from, std::ssize(frames)));
    if (count > 0) decoder_.read(from, frames.first(count));
    return count;
  };
  frames = frames.subspan(take(first));
  // A loop that is shorter than `frames` is decoded once, and then copied.
  const std::size_t once = take(loop_start);
  for (std::size_t i = once; i < frames.size(); ++i) frames[i] = frames[i - once];
}

void StreamBuffer::append(std::span<const Frame> frames) {
  for (const Frame frame : frames) frames_[slot(size_++)] = frame;
}

void StreamBuffer::drop_before(std::int64_t frame) {
  const std::int64_t passed = frame - first_;
  if (passed <= 0) return;
  if (passed > size_) ++epoch_;
  head_ = static_cast<std::int64_t>(slot(passed));
  size_ = std::max<std::int64_t>(0, size_ - passed);
  first_ = frame;
}

void StreamBuffer::renumber(std::int64_t shift, std::int64_t limit) {
  first_ -= shift;
  size_ = std::clamp<std::int64_t>(limit - first_, 0, size_);
  if (end() < 0) drop_before(0);
  ++epoch_;
}

}  // namespace gmr::audio
