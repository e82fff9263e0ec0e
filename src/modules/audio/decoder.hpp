#pragma once

#include <vector>

#include "files/files.hpp"
#include "modules/audio/codec.hpp"

namespace gmr::audio {

constexpr int max_sample_rate = 384'000;

// Turns a WAV, Ogg Vorbis, Ogg Opus, MP3 or FLAC file into stereo frames at the file's own rate.
class Decoder {
 public:
  // `path` is in the assets. Throws an Error that names it unless there is sound to be had.
  Decoder(const Files& files, const std::string& path);

  int rate() const { return rate_; }
  // In frames, and at least 1. For a file that is cut short, it is what is really there.
  std::int64_t length() const { return length_; }

  // Fills `frames` from frame `first` on. What cannot be decoded is left as it is.
  void read(std::int64_t first, std::span<Frame> frames);

 private:
  std::int64_t measure(bool counted);

  FileBytes bytes_;
  std::unique_ptr<Codec> codec_;
  int rate_ = 0;
  std::int64_t length_ = 0;
  std::int64_t cursor_ = -1;
};

}  // namespace gmr::audio
