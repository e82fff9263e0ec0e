#pragma once

#include "modules/input/input_event.hpp"
#include "modules/ui/interaction.hpp"

namespace gmr::ui {

// Works widgets by the mouse and by fingers. Only a press is ever taken from the game, which then
// ignores the moves and the release of a button or a finger that it never saw go down.
class Pointers {
 public:
  Pointers(Pages& pages, Interaction& interaction, const Screen& screen)
      : pages_(pages), interaction_(interaction), screen_(screen) {}

  // Says whether the UI took it.
  bool take(const InputEvent& event, bool shift_is_down);
  // Once a frame, after the events. `mouse` is where the game believes it to be.
  void step(double seconds, Vec2 mouse);
  // The keyboard or a pad has been used, so a mouse that lies still points at nothing.
  void rest() { is_hovering_ = used_touch_ = false; }

  bool mouse_is_over_ui() const;
  // The node whose tooltip a pointer asks for.
  Node* tooltip_node() const;
  // Whether it is a pointer that the player used last.
  bool is_in_use() const { return is_hovering_ || !presses_.empty() || used_touch_; }

 private:
  static constexpr int mouse_id = -1;

  // A button or a finger that went down on the UI.
  struct Press {
    // Until it has moved it may be a click. `spent` can become nothing more.
    enum class Mode : std::uint8_t { click, slide, select_text, scroll, thumb, drag, spent };

    int id = mouse_id;
    Mode mode = Mode::click;
    // What is under it, and the nearest nodes from there up that can be worked and dragged.
    NodeKey hit = 0;
    NodeKey target = 0;
    NodeKey source = 0;
    NodeKey scroll = 0;
    Vec2 start;
    Vec2 at;
    Vec2 at_last_step;
    Vec2 velocity;
    double start_offset = 0;
    double seconds = 0;
  };

  Press* find(int id);
  bool begin(int id, Vec2 at, bool shift_is_down);
  void begin_mouse(Press& press, Node& target, bool shift_is_down);
  void move(Press& press, Vec2 to);
  void choose_mode(Press& press);
  void follow(const Press& press);
  void end(int id);
  void click(const Press& press, Node& target);
  bool wheel(double turns);
  void step_press(Press& press, double seconds);
  void step_flings(double seconds);
  Node* solid_at(Vec2 point) const;

  Pages& pages_;
  Interaction& interaction_;
  const Screen& screen_;
  Vec2 mouse_;
  bool mouse_is_known_ = false;
  bool is_hovering_ = false;
  bool used_touch_ = false;
  std::vector<Press> presses_;
  // For a double click.
  Vec2 last_click_;
  double seconds_since_click_ = HUGE_VAL;
};

}  // namespace gmr::ui
