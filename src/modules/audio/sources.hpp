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

// A long sound, decoded a piece at a time.
class Stream {
 public:
  Stream(const Files& files, const std::string& path) : decoder_(files, path) {}

  int rate() const { return decoder_.rate(); }
  std::int64_t length() const { return decoder_.length(); }

  // Fills `frames` from frame `first` on, which is not negative. After the end comes the start.
  void read(std::int64_t first, std::span<Frame> frames);

 private:
  Decoder decoder_;
};

// A ring buffer of the frames that a Stream is about to play.
class StreamBuffer {
 public:
  // Over a second at 48 kHz, and three blocks at the highest rate and pitch.
  static constexpr std::int64_t capacity = std::int64_t{1} << 16;

  // Drops what lies before `first`, which may be -1, or everything if that frame is not here.
  void move_to(std::int64_t first, std::int64_t stream_length);
  void clear();
  void append(std::span<const Frame> frames);

  std::int64_t size() const { return size_; }
  // The frame that `append` must be given next. It may lie beyond the stream's length.
  std::int64_t end() const { return first_ + size_; }
  // Changes when the buffer is emptied, after which frames that were being decoded do not fit.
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
  std::int64_t head_ = 0;   // the slot of the oldest frame
  std::int64_t first_ = 0;  // that frame's number in the stream
  std::int64_t size_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace gmr::audio
