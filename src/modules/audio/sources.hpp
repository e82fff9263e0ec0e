#pragma once

#include "modules/audio/decoder.hpp"

// Where the mixer gets its frames.

namespace gmr::audio {

// A short sound, decoded whole.
struct Samples {
  static constexpr std::int64_t max_length = std::int64_t{1} << 24;

  Samples(const Files& files, const std::string& path);
  // `levels` run from -1 to 1. With two channels, left and right take turns.
  Samples(std::span<const double> levels, int sample_rate, int channels);

  std::vector<Frame> frames;
  int rate = 0;
};

// Where a position lies once the rounds of a loop, which go back to `loop_start`, are taken off.
double wrapped(double position, double length, double loop_start);

// A long sound, decoded a piece at a time.
class Stream {
 public:
  Stream(const Files& files, const std::string& path) : decoder_(files, path) {}

  int rate() const { return decoder_.rate(); }
  std::int64_t length() const { return decoder_.length(); }

  // Fills `frames` from frame `first` on, which is not negative. After the end comes `loop_start`.
  void read(std::int64_t first, std::span<Frame> frames, std::int64_t loop_start);

 private:
  Decoder decoder_;
};

// One of the two. Whatever plays it shares it, and so can fade out after a reload has replaced it.
struct Source {
  std::shared_ptr<const Samples> samples;
  std::shared_ptr<Stream> stream;

  int rate() const { return samples ? samples->rate : stream->rate(); }
  std::int64_t length() const { return samples ? std::ssize(samples->frames) : stream->length(); }
  double seconds() const { return static_cast<double>(length()) / rate(); }
};

// A ring buffer of the frames that a Stream is about to play. Their numbers go on rising through
// the rounds of a loop.
class StreamBuffer {
 public:
  // Over a second at 48 kHz, and three blocks at the highest rate and pitch.
  static constexpr std::int64_t capacity = std::int64_t{1} << 16;

  explicit StreamBuffer(std::int64_t first) : first_(first) {}

  void append(std::span<const Frame> frames);
  void drop_before(std::int64_t frame);
  // Lowers every frame's number by `shift`, and then drops those from `limit` on.
  void renumber(std::int64_t shift, std::int64_t limit);

  std::int64_t size() const { return size_; }
  // The frame that `append` must be given next.
  std::int64_t end() const { return first_ + size_; }
  // When this has changed, frames that were being decoded no longer fit.
  std::uint64_t epoch() const { return epoch_; }
  // Silence for a frame that is not here.
  Frame at(std::int64_t frame) const {
    const std::int64_t offset = frame - first_;
    return offset >= 0 && offset < size_ ? frames_[slot(offset)] : Frame{};
  }

 private:
  std::size_t slot(std::int64_t offset) const {
    return static_cast<std::size_t>((head_ + offset) & (capacity - 1));
  }

  std::vector<Frame> frames_ = std::vector<Frame>(capacity);
  std::int64_t head_ = 0;  // the slot of the oldest frame
  std::int64_t first_;     // that frame's number
  std::int64_t size_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace gmr::audio
