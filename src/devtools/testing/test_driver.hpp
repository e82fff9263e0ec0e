#pragma once

#include "devtools/testing/test_history.hpp"

namespace gmr {

// The native side of the test kit, which is test_kit.rb. It outlives the engine.
class TestDriver {
 public:
  TestDriver(std::string root, bool update) : root_(std::move(root)), update_(update) {}
  void bind(ruby::Vm& vm);

  // Queues an event of an input script for the next frame.
  void send(std::string_view line);
  void step(Engine& engine, double seconds);
  void rewind(mrb_value test, std::int64_t frames);
  void setup_ended() const {
    if (history != nullptr) history->setup_ended();
  }
  // How many have been played, if there is a history.
  std::int64_t frames() const { return history != nullptr ? history->frames() : 0; }
  Color pixel(Renderer& renderer, int x, int y);
  // Compares the last frame with test/screenshots/<name>.png, and says how it differs, if more than
  // `share` of its pixels do.
  std::optional<std::string> compare(Renderer& renderer, std::string_view name, double share);

  void begin_capture(Log& log);
  std::string end_capture(Log& log);

  // Null for a test that does not rewind.
  TestHistory* history = nullptr;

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
