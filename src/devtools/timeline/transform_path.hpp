#pragma once

#include <map>

#include "engine/engine.hpp"

namespace gmr {

// Where one transform goes over a stretch of frames. Each replay has objects of its own, so it is
// known by the way to it from the game's variables, such as "@player.transform".
class TransformPath {
 public:
  // In the world, by frame.
  using Points = std::map<std::int64_t, Vec2>;

  // Both say whether they chose another. After the last comes none.
  bool choose_next(Engine& engine, int direction);
  bool choose_near(Engine& engine, Vec2 in_window);
  // Notes where it is, now that the engine has played the frame.
  void sample(Engine& engine, std::int64_t frame);
  // Keeps the points as `before`, to compare with those that an edit gives.
  void start_again();
  void clear();

  const std::string& name() const { return name_; }
  const Points& points() const { return points_; }
  const Points& before() const { return before_; }

 private:
  bool choose(std::string name);

  std::string name_;
  Points points_;
  Points before_;
  // Only compared. An object may move within a list from one frame to the next.
  const void* last_seen_ = nullptr;
  std::int64_t last_frame_ = 0;
};

}  // namespace gmr
