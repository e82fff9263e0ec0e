#pragma once

#include <deque>
#include <optional>

#include "files/disk.hpp"
#include "modules/input/input_script.hpp"

namespace gmr {

// Writes a session's recording as it happens: to a file, or with no path, to memory.
class Recorder {
 public:
  // In memory. The frames that would go past it are left out.
  static constexpr std::size_t most_bytes = std::size_t{16} << 20;

  // For the player, who decides whether to pass it on.
  static constexpr std::string_view notice =
      "It holds what was typed and pasted in the game, and the saves that the game read. It has "
      "not been sent anywhere.";

  Recorder(std::string path, std::uint64_t seed);

  // Writes all but the readings and the checksum. It comes before the frame runs, so that one
  // that crashes is in the file.
  void begin_frame(std::int64_t frame, const FrameRecord& record);
  void add(std::string_view lines);
  bool is_file() const { return file_.has_value(); }
  bool is_full() const { return is_full_; }
  // A whole recording of what is in memory.
  std::string contents() const;

  // Notes where a start of the game begins in the file.
  void mark() { marked_ = size_; }
  // Cuts the file back to that, and writes other frames from there.
  void replace_since_mark(std::int64_t first_frame, const std::deque<FrameRecord>& records);

 private:
  std::string path_;
  std::optional<AppendingFile> file_;
  std::string memory_;
  std::size_t size_ = 0;
  std::size_t marked_ = 0;
  // The last frame that is in memory, and where it starts.
  std::int64_t frame_ = 0;
  std::size_t frame_start_ = 0;
  std::optional<double> dt_;
  bool is_full_ = false;
};

}  // namespace gmr
