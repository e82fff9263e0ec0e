#pragma once

#include <optional>
#include <vector>

#include "base/readings.hpp"
#include "modules/input/input_event.hpp"

namespace gmr {

// A file that was changed while the game ran.
struct FileChange {
  bool is_asset = true;  // or else it is in the data root
  std::string path;

  friend bool operator==(const FileChange&, const FileChange&) = default;
};

// All that it takes to repeat one frame. The start of a game counts as part of its first frame.
struct FrameRecord {
  double dt = 0;
  // Those that Desktop takes are among them.
  std::vector<InputEvent> events;
  std::vector<Reading> readings;
  // What happens before the frame, in this order.
  std::vector<FileChange> changes;
  bool reloads = false;
  bool restarts = false;
  // The window was closed, so the game quits after the frame.
  bool closes = false;
  // Of the game's state after the frame.
  std::optional<std::uint32_t> checksum;

  bool has_edits() const { return reloads || !changes.empty(); }
};

}  // namespace gmr
