#pragma once

#include "devtools/picking/draw_log.hpp"
#include "engine/project.hpp"
#include "modules/input/input_event.hpp"
#include "modules/text/overlay.hpp"

namespace gmr {

// The part of the inspector that answers a click on the last frame with what was drawn there.
class Picker {
 public:
  Picker(ruby::Vm& vm, const Project& project);

  DrawLog& log() { return log_; }
  // `point` is in the units of input events. Another click there goes one draw deeper.
  void click(Vec2 point);
  // As a frame begins, and before a reload.
  void forget();
  void draw(Overlay& overlay) const;

 private:
  struct Pick {
    Vec2 point;
    std::size_t depth = 0;
    std::string title;
    std::vector<std::pair<std::string, std::string>> facts;
    // In the target's pixels: all of the draw, and the tile, letter or particle under the point.
    std::vector<Vec2> outline;
    std::vector<Vec2> part;
  };

  void describe(const DrawLog::Draw& draw);
  void draw_panel(Overlay& overlay) const;

  ruby::Vm& vm_;
  const Project& project_;
  const Screen& screen_;
  DrawLog log_;
  std::optional<Pick> pick_;
};

}  // namespace gmr
