#pragma once

#include <bitset>
#include <deque>

#include "modules/input/desktop.hpp"
#include "modules/input/gamepad.hpp"
#include "modules/ui/interaction.hpp"

namespace gmr::ui {

// Works the widget that has the focus by the keyboard and by pads. It takes only the presses that
// it acts on.
class Keys {
 public:
  Keys(Pages& pages, Interaction& interaction, TextPainter& painter, Desktop& desktop)
      : pages_(pages), interaction_(interaction), painter_(painter), desktop_(desktop) {}

  // Says whether the UI took it.
  bool take(const InputEvent& event);
  // Once a frame, after the events. Repeats what is held.
  void step(double seconds);

  bool shift_is_down() const { return is_down(Key::left_shift) || is_down(Key::right_shift); }

  // What a key or a pad's button asks for.
  // clang-format off
  enum class Command : std::uint8_t {
    // These repeat.
    up, down, left, right, next, previous, page_up, page_down, erase,
    home, end, press, grab, cancel,
  };
  // clang-format on

 private:
  // The key or button that last gave a command, for as long as it is down.
  struct Held {
    Command command;
    std::optional<Key> key;
    PadButton button = PadButton::a;
    int pad = 0;
    double seconds_to_repeat = 0;
  };

  bool is_down(Key key) const { return down_[static_cast<std::size_t>(key)]; }
  bool take_key(Key key, bool is_repeat);
  bool take_text(std::string_view typed);
  bool take_pad(const InputEvent& event);
  bool edit(Node& field, Key key);
  bool edit_by_shortcut(Node& field, Key key);
  bool spell(Node& field, Command command);
  // Whether the widgets that a command would act on are known only after the next draw.
  bool needs_draw();
  bool must_wait() { return !waiting_.empty() || needs_draw(); }
  bool begin(const Held& held);
  bool perform(const Held& held, bool is_repeat);
  bool press(Node& node, bool by_pad);
  bool move(Node& node, Command command, bool is_repeat);
  bool turn_page(Node& node, Command command);
  bool go_to(Node* node);

  Pages& pages_;
  Interaction& interaction_;
  TextPainter& painter_;
  Desktop& desktop_;
  std::bitset<key_count> down_;
  std::array<Gamepad, max_pads> pads_{};
  // Of each pad: the buttons, and the sticks' directions, whose press was taken.
  std::array<std::bitset<pad_button_count>, max_pads> taken_;
  std::optional<Held> held_;
  // Commands that came too close together for one frame.
  std::deque<Held> waiting_;
  bool took_space_ = false;
};

}  // namespace gmr::ui
