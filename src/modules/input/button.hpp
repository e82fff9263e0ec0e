#pragma once

namespace gmr {

// What one frame knows of a key, a button or an action. A tap shorter than the frame is both
// pressed and released, and is not down.
struct Button {
  bool down = false;
  bool pressed = false;
  bool released = false;

  friend constexpr bool operator==(Button, Button) = default;

  // Several buttons acting as one. Each press counts; a release counts once none is left held.
  friend constexpr Button operator|(Button a, Button b) {
    return {a.down || b.down, a.pressed || b.pressed,
            (a.released || b.released) && !a.stays_down() && !b.stays_down()};
  }

  constexpr bool stays_down() const { return down && !released; }

  constexpr void set(bool now_down) {
    if (now_down == down) return;
    down = now_down;
    (down ? pressed : released) = true;
  }

  constexpr void begin_frame() { pressed = released = false; }
};

}  // namespace gmr
