#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "modules/input/frame_record.hpp"
#include "modules/input/script_line.hpp"

namespace gmr {

// The file that `--input` plays and `--record` writes. docs/guides/input-scripts.md has
// the format.
// Frames count from 1.
class InputScript {
 public:
  // Throws an error that names the file and the line if one is bad.
  static InputScript parse(std::string_view text, std::string_view file_name);

  // All but its `dt`.
  const FrameRecord& frame(std::int64_t frame) const;
  std::span<const InputEvent> events(std::int64_t number) const { return frame(number).events; }
  // A `dt` line holds until the next one.
  std::optional<double> dt(std::int64_t frame) const;
  std::optional<std::uint64_t> seed() const { return seed_; }
  // The highest frame that a line names, or 0.
  std::int64_t last_frame() const { return last_frame_; }
  // Whether `--record` wrote it, in which case it holds every frame of its run.
  bool is_recording() const { return version_ > 0; }
  // Whether it also holds all that the game read from outside, as one of version 2 does.
  bool stands_alone() const { return version_ > 1; }
  bool has_edits() const;
  bool presses(Key key) const;

 private:
  void read_header(std::string_view line);
  void read_line(ScriptLine line);
  // Says whether the line was one that only a recording has.
  static bool read_recorded(ScriptLine& line, FrameRecord& record);
  void read_seed(ScriptLine& line);

  std::map<std::int64_t, FrameRecord> frames_;
  std::map<std::int64_t, double> steps_;
  std::optional<std::uint64_t> seed_;
  std::int64_t last_frame_ = 0;
  std::uint64_t version_ = 0;
};

// Makes the text of a recording, a piece at a time. A file that stops anywhere after the header
// still plays.
class InputRecorder {
 public:
  static constexpr int version = 2;

  static std::string header(std::uint64_t seed);
  static std::string frame(std::int64_t frame, double dt, std::span<const InputEvent> events);
  static std::string event(std::int64_t frame, const InputEvent& event);
  static std::string reading(std::int64_t frame, const Reading& reading);
  static std::string checksum(std::int64_t frame, std::uint32_t checksum);
  // The record's edits, and whether it restarts or closes the game.
  static std::string happenings(std::int64_t frame, const FrameRecord& record);
};

}  // namespace gmr
