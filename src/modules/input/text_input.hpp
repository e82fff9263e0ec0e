#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/math/rect.hpp"
#include "modules/graphics/screen.hpp"
#include "modules/input/input_event.hpp"

namespace gmr {

// What an input method has not finished. When it has, that arrives as a `text` event.
struct Composition {
  std::string text;
  int caret = 0;     // in code points from the start
  int selected = 0;  // code points after the caret
};

// Decides when the system's text input is on. While it is, an input method or a dead key may keep
// key presses from the game, and some devices show a keyboard, so it is on only while wanted.
// `text` events arrive either way: while it is off, they are made from the keyboard's layout.
class TextInput {
 public:
  // A field calls one of these in each frame that it has focus, and draws `composition` itself.
  // The input method puts its own window beside the caret.
  void request(const Rect& caret_in_window) { caret_ = caret_in_window; }
  void request(const Rect& caret_in_ui, const Screen& screen);
  const Composition& composition() const { return composition_; }

  // The game has read this frame's text, or its composition.
  void note_text_read() { seconds_unread_ = 0; }
  void note_composition_read() { composition_is_read_ = true; }

  // The rest is for the engine.
  void begin_frame(double seconds, std::span<const InputEvent> events);
  bool is_wanted() const { return caret_ || seconds_unread_ < linger_seconds; }
  // In the window's points, if a field has given one.
  const std::optional<Rect>& caret() const { return caret_; }
  // Whether there is a composition that neither a field nor the game will draw.
  bool has_unshown_composition() const {
    return !composition_.text.empty() && !caret_ && !composition_is_read_;
  }

 private:
  // A game may read in only some frames, as from `fixed_update`, and turning text input off in
  // between would drop the composition.
  static constexpr double linger_seconds = 0.25;

  std::optional<Rect> caret_;
  double seconds_unread_ = linger_seconds;
  bool composition_is_read_ = false;
  Composition composition_;
};

}  // namespace gmr
