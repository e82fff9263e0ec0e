#pragma once

#include <memory>
#include <optional>

#include "lifetime/running_things.hpp"
#include "modules/animation/sheet.hpp"

namespace gmr {

// How an image is cut into equal frames, which count from 0 along the rows.
struct Grid {
  std::optional<int> columns;
  std::optional<double> frame_width;
  std::optional<double> frame_height;
};

// What the clips of one animator share: the sprite, its frames, and whose the clips are.
class ClipTarget {
 public:
  // The clips belong to `owner` and to the scene that is entered now, whoever plays them later.
  // Throws for a grid with a size that is not positive.
  ClipTarget(Sprite& sprite, const Grid& grid, RunningThings& things, const ScriptValue& owner);

  Sprite& sprite() const { return *sprite_; }
  // False if the image has no such frame.
  bool show(int frame);
  // The frame that it was last told to show.
  int shown() const { return shown_; }

  // Once the scene that made the target has unloaded, a clip belongs to the scene that plays it.
  void start(Running& clip) const;
  void persist() { scope_ = nullptr; }

  void trace(Tracer& tracer) const;

  // Takes the place of the grid.
  std::shared_ptr<const Sheet> sheet;

 private:
  Ref<Sprite> sprite_;
  Grid grid_;
  RunningThings& things_;
  Ref<Scope> scope_;
  ScriptValue owner_;
  bool from_initialize_;
  int shown_ = 0;
};

}  // namespace gmr
