#pragma once

#include <array>

#include "engine/engine_tools.hpp"
#include "modules/text/overlay.hpp"

namespace gmr {

// The panel that F3 shows: a graph of the last frames, and lines of figures under it.
class Inspector {
 public:
  void record(const FrameTimes& times) { history_[recorded_++ % history_.size()] = times; }
  void draw(Overlay& overlay, std::string_view names, std::string_view values) const;

  bool shown = false;

 private:
  std::array<FrameTimes, 120> history_{};
  std::size_t recorded_ = 0;
};

}  // namespace gmr
