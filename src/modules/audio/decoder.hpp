#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "files/files.hpp"

namespace gmr::audio {

struct Frame {
  std::int16_t left = 0;
  std::int16_t right = 0;
};

// Turns a WAV, Ogg Vorbis, MP3 or FLAC file into stereo frames at the file's own rate.
class Decoder {
 public:
  // `path` is in the assets. Throws an Error that names it unless there is sound to be had.
  Decoder(const Files& files, const std::string& path);
  Decoder(Decoder&& other) noexcept;
  Decoder& operator=(Decoder&& other) noexcept;
  ~Decoder();

  int rate() const { return rate_; }
  // In frames, and at least 1. For a file that is cut short, it is what is really there.
  std::int64_t length() const { return length_; }

  // Fills `frames` from frame `first` on. What cannot be decoded is left as it is.
  void read(std::int64_t first, std::span<Frame> frames);

 private:
  struct Source;

  std::int64_t measure(bool counted);

  std::unique_ptr<Source> source_;
  int rate_ = 0;
  std::int64_t length_ = 0;
  std::int64_t cursor_ = -1;
};

}  // namespace gmr::audio
