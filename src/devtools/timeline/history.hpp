#pragma once

#include <deque>
#include <map>
#include <optional>

#include "modules/input/frame_record.hpp"

namespace gmr {

// The record of each frame since a game started, with its scripts and assets as they were then.
// Frames count from 1.
class History {
 public:
  static constexpr std::size_t most_bytes = std::size_t{40} << 20;
  // An asset that would take them past this is not kept, and is replayed as it is now.
  static constexpr std::size_t most_source_bytes = std::size_t{24} << 20;

  // Where, and why, the past stops being repeatable.
  struct Flaw {
    std::int64_t frame = 0;
    std::string reason;
  };

  // Says whether there is room for the reading, and lets it share the bytes of an equal one.
  bool keep(Reading& reading);
  // `excess` is how many seconds longer than usual the frame took.
  void add(FrameRecord record, double excess = 0);
  // Adds no more frames, until it is cut.
  void stop(std::string reason);
  void note_difference(std::int64_t frame);

  // Drops the frames after `last`, and returns their edits.
  FrameRecord cut_after(std::int64_t last);
  // Makes the files as they are now take effect from this frame on. The later frames keep their
  // input, and may now come out otherwise.
  void insert_edits(std::int64_t frame, const FrameRecord& edits);

  std::int64_t size() const { return std::ssize(frames_); }
  FrameRecord& at(std::int64_t frame) { return frames_.at(static_cast<std::size_t>(frame - 1)); }
  const std::deque<FrameRecord>& frames() const { return frames_; }
  double excess(std::int64_t frame) const { return timings_.at(frame - 1).excess; }
  // When the frame ended.
  double seconds(std::int64_t frame) const;
  bool has_stopped() const { return stop_.has_value(); }
  const std::optional<Flaw>& flaw() const { return difference_ ? difference_ : stop_; }
  std::size_t bytes() const { return bytes_ + source_bytes_; }

 private:
  struct Timing {
    double seconds;
    double excess;
  };

  FrameRecord take_edits_after(std::int64_t last);

  std::deque<FrameRecord> frames_;
  std::deque<Timing> timings_;
  std::map<std::string, std::shared_ptr<const std::string>> sources_;
  FrameRecord edits_since_stop_;
  std::optional<Flaw> stop_;
  std::optional<Flaw> difference_;
  std::size_t bytes_ = 0;
  std::size_t source_bytes_ = 0;
};

// Adds the edits of `more` to those of `record`.
void merge_edits(FrameRecord& record, const FrameRecord& more);

}  // namespace gmr
