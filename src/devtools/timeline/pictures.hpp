#pragma once

#include <map>

#include "engine/engine.hpp"

namespace gmr {

// What a frame looked like.
struct Picture {
  std::unique_ptr<Framebuffer> image;
  // The window that it filled, in points, and where the game's world was in that.
  Size window;
  Affine world_to_window;
  bool is_full_size = false;
};

// Copies the frame that the engine has drawn, shrunk if need be to at most `bytes`. The picture's
// texture belongs to `owner`.
void take_picture(Picture& picture, Engine& engine, Renderer& owner, std::size_t bytes);
// Through the game's current camera, if it has one.
Affine world_to_window(Engine& engine);

// Pictures by frame, in a bounded space.
class Pictures {
 public:
  Pictures(Renderer& owner, std::size_t most_bytes) : owner_(owner), most_bytes_(most_bytes) {}

  // Adds one of a size that lets `count` fit, and drops those that are furthest from it.
  void add_to_run(std::int64_t frame, Engine& engine, std::size_t count);
  // The same, but it thins the others out, the more so the older they are.
  void add_to_series(std::int64_t frame, Engine& engine, std::size_t count);
  void drop_from(std::int64_t frame);

  const Picture* at(std::int64_t frame) const;
  // The one that is nearest to the frame, and its frame. Null if there is none.
  std::pair<std::int64_t, const Picture*> nearest(std::int64_t frame) const;

 private:
  bool is_over_limit() const;

  Renderer& owner_;
  std::size_t most_bytes_;
  std::map<std::int64_t, Picture> by_frame_;
};

}  // namespace gmr
