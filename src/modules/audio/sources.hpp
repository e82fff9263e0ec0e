#pragma once

#include "modules/audio/decoder.hpp"

// Where the mixer gets its frames.

namespace gmr::audio {

// A short sound, decoded whole.
struct Samples {
  static constexpr std::int64_t max_length = std::int64_t{1} << 24;

  Samples(const Files& files, const std::string& path);

  std::vector<Frame> frames;
  int rate = 0;
};

// A long sound, decoded a little ahead of where it plays.
class Stream {
 public:
  Stream(const Files& files, const std::string& path) : decoder_(files, path) {}

  int rate() const { return decoder_.rate(); }
  std::int64_t length() const { return decoder_.length(); }

  // `count` frames from `first` on, which may be -1. After the end comes the start again. It is
  // cheap when `first` lies in the window before, and the view is good until the next call.
  std::span<const Frame> window(std::int64_t first, std::int64_t count);

 private:
  std::int64_t wrap(std::int64_t frame) const { return (frame % length() + length()) % length(); }

  Decoder decoder_;
  std::vector<Frame> frames_;
  std::int64_t first_ = 0;
};

}  // namespace gmr::audio
