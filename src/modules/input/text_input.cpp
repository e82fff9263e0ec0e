#include "modules/input/text_input.hpp"

namespace gmr {

void TextInput::request(const Rect& caret_in_ui, const Screen& screen) {
  const Affine ui_to_window = *screen.window_to_screen().inverse() *
                              Affine::scaling({screen.ui_scale(), screen.ui_scale()});
  request(ui_to_window.bounds(caret_in_ui));
}

void TextInput::begin_frame(double seconds, std::span<const InputEvent> events) {
  caret_.reset();
  seconds_unread_ += seconds;
  composition_is_read_ = false;
  for (const InputEvent& event : events) {
    if (event.kind == InputEvent::Kind::composition) {
      composition_ = {event.text, event.caret, event.selected};
    } else if (event.kind == InputEvent::Kind::focus_lost) {
      composition_ = {};
    }
  }
}

}  // namespace gmr
