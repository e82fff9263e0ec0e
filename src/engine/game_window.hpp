#pragma once

#include "backends/sdl/window.hpp"
#include "base/readings.hpp"
#include "base/run_state.hpp"

namespace gmr {

// The window as one engine has it. What the game asks of the system is a reading, and what it sets
// while backstage is only remembered.
class GameWindow final : public WindowControl, public Rumbler {
 public:
  GameWindow(Window& window, Readings& readings, const RunState& state);

  // Gives the real window the title and the cursor that the game has set.
  void come_on_stage();

  Size size() const { return size_; }
  Size pixels() const override;
  void set_size(Size size) override;
  void set_title(const std::string& title) override;
  bool fullscreen() const override;
  void set_fullscreen(bool on) override;
  bool cursor_visible() const override { return cursor_visible_; }
  void set_cursor_visible(bool visible) override;
  std::vector<Monitor> monitors() const override;
  void rumble(int pad, double strength, double seconds) override;

 private:
  Window& window_;
  Readings& readings_;
  const RunState& state_;
  Size size_;
  std::optional<std::string> title_;
  bool cursor_visible_ = true;
};

}  // namespace gmr
