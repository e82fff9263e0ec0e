#pragma once

#include "engine/engine.hpp"

namespace gmr {

// The native side of the test kit, which is test_kit.rb. It outlives the engine.
class TestDriver {
 public:
  TestDriver(std::string root, bool update) : root_(std::move(root)), update_(update) {}
  void bind(ruby::Vm& vm);

  // Queues an event of an input script for the next frame.
  void send(std::string_view line);
  void step(Engine& engine, double seconds);
  Color pixel(Renderer& renderer, int x, int y);
  // Compares the last frame with test/screenshots/<name>.png, and says how it differs, if more than
  // `share` of its pixels do.
  std::optional<std::string> compare(Renderer& renderer, std::string_view name, double share);

  void begin_capture(Log& log);
  std::string end_capture(Log& log);

 private:
  const Image& last_frame(Renderer& renderer);

  std::string root_;
  bool update_;
  std::vector<InputEvent> queued_;
  bool stepping_ = false;
  bool has_stepped_ = false;
  std::optional<Image> last_frame_;
  std::string captured_;
};

}  // namespace gmr
