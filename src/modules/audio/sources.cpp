#include "modules/audio/sources.hpp"

#include <algorithm>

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

std::span<const Frame> Stream::window(std::int64_t first, std::int64_t count) {
  const std::int64_t passed = std::min<std::int64_t>(wrap(first - first_), std::ssize(frames_));
  frames_.erase(frames_.begin(), frames_.begin() + static_cast<std::ptrdiff_t>(passed));
  first_ = first;
  if (frames_.empty() && first < 0) frames_.emplace_back();

  while (std::ssize(frames_) < count) {
    const std::int64_t have = std::ssize(frames_);
    if (have > length()) {  // A track shorter than the window need not be decoded over and over.
      frames_.push_back(frames_[static_cast<std::size_t>(have - length())]);
      continue;
    }
    const std::int64_t next = wrap(first + have);
    const auto more = static_cast<std::size_t>(std::min(count - have, length() - next));
    frames_.resize(frames_.size() + more);
    decoder_.read(next, std::span(frames_).last(more));
  }
  return {frames_.data(), static_cast<std::size_t>(count)};
}

}  // namespace gmr::audio
