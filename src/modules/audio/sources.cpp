#include "modules/audio/sources.hpp"

#include <algorithm>
#include <array>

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

void Stream::read(std::int64_t first, std::span<Frame> frames) {
  std::fill(frames.begin(), frames.end(), Frame{});
  // A track that is shorter than `frames` is decoded once, and then copied.
  const auto once = static_cast<std::size_t>(std::min<std::int64_t>(length(), std::ssize(frames)));
  first %= length();
  const std::size_t before_end = std::min(once, static_cast<std::size_t>(length() - first));
  decoder_.read(first, frames.first(before_end));
  if (before_end < once) decoder_.read(0, frames.subspan(before_end, once - before_end));
  for (std::size_t i = once; i < frames.size(); ++i) frames[i] = frames[i - once];
}

void StreamBuffer::move_to(std::int64_t first, std::int64_t stream_length) {
  // A loop sends the position back by the stream's length, and the frames go on without a break.
  std::int64_t passed = first - first_;
  if (passed < 0) passed = (passed % stream_length + stream_length) % stream_length;
  if (passed > size_) {
    clear();
  } else {
    head_ = static_cast<std::int64_t>(slot(passed));
    size_ -= passed;
  }
  first_ = first;
  if (end() < 0) append(std::array<Frame, 1>{});
}

void StreamBuffer::clear() {
  size_ = 0;
  ++epoch_;
}

void StreamBuffer::append(std::span<const Frame> frames) {
  for (const Frame frame : frames) frames_[slot(size_++)] = frame;
}

}  // namespace gmr::audio
