#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "modules/input/input_event.hpp"

namespace gmr {

// Reads the words of one line of an input script, up to its comment. Each reader throws an error
// about `what` if the next word is missing or of the wrong kind.
class ScriptLine {
 public:
  explicit ScriptLine(std::string_view line) : rest_(line) {}

  // The next word, left in place. It is empty at the end.
  std::string_view peek() const;
  std::string_view word(std::string_view what);
  double number(std::string_view what, double low, double high);
  std::uint64_t whole_number(std::string_view what, std::uint64_t low, std::uint64_t high);
  // The rest of the line, or a text in quotes.
  std::string typed_text();
  // An event's name and its arguments.
  InputEvent event();
  // Throws if anything but a comment is left.
  void finish() const;

 private:
  int optional_pad();
  void read_position(InputEvent& event);
  void read_composition(InputEvent& event);
  std::string quoted_text();

  std::string_view rest_;
};

// Any bytes, as `typed_text` reads them. The result is UTF-8.
std::string quote(std::string_view bytes);
// An event as a script has it after the frame number, such as "key_down space".
InputEvent parse_input_event(std::string_view line_without_frame);
// The reverse, which reads back exactly.
std::string format_input_event(const InputEvent& event);

}  // namespace gmr
