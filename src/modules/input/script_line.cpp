#include "modules/input/script_line.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "modules/input/desktop.hpp"

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

// In the order of Kind. The last two are not events, and are here to be suggested.
constexpr auto names = std::to_array<std::string_view>(
    {"key_down", "key_up",        "key_repeat",       "text",        "mouse_down",
     "mouse_up", "mouse_move",    "mouse_wheel",      "pad_down",    "pad_up",
     "pad_axis", "pad_connected", "pad_disconnected", "touch_down",  "touch_move",
     "touch_up", "focus_lost",    "focus_gained",     "composition", "clipboard",
     "locale",   "key_label",     "safe_area",        "resize",      "dt",
     "seed"});
constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::resize) + 1;
static_assert(names.size() == kind_count + 2);

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view word_ends = " \t\r\n#";
constexpr double farthest = 1e9;
constexpr std::uint64_t largest_window = 16384;
constexpr std::uint64_t largest_touch = 255;

std::string_view without_leading_blanks(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(blanks), line.size()));
}

Kind kind_named(std::string_view name) {
  const auto index =
      static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  if (index == names.size()) fail_unknown("event", name, names);
  if (index >= kind_count) fail(Fault::argument, name, " can be set only in an input script");
  return static_cast<Kind>(index);
}

// "shift" in a script presses the left one.
Key physical(Key key) {
  switch (key) {
    case Key::shift: return Key::left_shift;
    case Key::control: return Key::left_control;
    case Key::alt: return Key::left_alt;
    default: return key;
  }
}

std::string arguments_of(const InputEvent& event) {
  const std::string pad = event.pad == 0 ? "" : text(" ", event.pad);
  switch (event.kind) {
    case Kind::key_down:
    case Kind::key_up:
    case Kind::key_repeat: return text(" ", name_of(event.key));
    case Kind::text:
    case Kind::clipboard: return text(" ", quote(event.text));
    case Kind::composition:
      return text(" ", quote(event.text), " ", event.caret, " ", event.selected);
    case Kind::locale: return text(" ", event.text);
    case Kind::key_label: return text(" ", name_of(event.key), " ", quote(event.text));
    case Kind::mouse_down:
    case Kind::mouse_up: return text(" ", name_of(event.mouse_button));
    case Kind::mouse_move: return text(" ", event.x, " ", event.y);
    case Kind::mouse_wheel: return text(" ", event.y);
    case Kind::pad_down:
    case Kind::pad_up: return text(" ", name_of(event.pad_button), pad);
    case Kind::pad_axis: return text(" ", name_of(event.pad_axis), " ", event.x, pad);
    case Kind::pad_connected:
    case Kind::pad_disconnected: return text(" ", event.pad);
    case Kind::touch_down:
    case Kind::touch_move: return text(" ", event.touch, " ", event.x, " ", event.y);
    case Kind::touch_up: return text(" ", event.touch);
    case Kind::safe_area: {
      const auto [left, top, right, bottom] = event.insets;
      return text(" ", int{left}, " ", int{top}, " ", int{right}, " ", int{bottom});
    }
    case Kind::resize: return text(" ", static_cast<int>(event.x), " ", static_cast<int>(event.y));
    case Kind::focus_lost:
    case Kind::focus_gained: break;
  }
  return {};
}

}  // namespace

std::string_view ScriptLine::peek() const {
  const std::string_view rest = without_leading_blanks(rest_);
  return rest.substr(0, rest.find_first_of(word_ends));
}

std::string_view ScriptLine::word(std::string_view what) {
  const std::string_view next = peek();
  if (next.empty()) fail(Fault::argument, what, " is missing");
  rest_ = without_leading_blanks(rest_).substr(next.size());
  return next;
}

double ScriptLine::number(std::string_view what, double low, double high) {
  // Not every standard library that we build with has from_chars for doubles.
  const std::string digits(word(what));
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (end != digits.c_str() + digits.size() || !(value >= low && value <= high)) {
    fail(Fault::argument, what, " must be a number from ", low, " to ", high, ", got ", digits);
  }
  return value;
}

std::uint64_t ScriptLine::whole_number(std::string_view what, std::uint64_t low,
                                       std::uint64_t high) {
  const std::string_view digits = word(what);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() || value < low || value > high) {
    fail(Fault::argument, what, " must be a whole number from ", std::to_string(low), " to ",
         std::to_string(high), ", got ", digits);
  }
  return value;
}

InputEvent ScriptLine::event() {
  InputEvent event{kind_named(word("the event"))};
  switch (event.kind) {
    case Kind::key_down:
    case Kind::key_up:
    case Kind::key_repeat: event.key = physical(key_named(word("the key"))); break;
    case Kind::text:
    case Kind::clipboard: event.text = typed_text(); break;
    case Kind::composition: read_composition(event); break;
    case Kind::key_label:
      event.key = physical(key_named(word("the key")));
      event.text = typed_text();
      break;
    case Kind::locale:
      event.text = word("the locale");
      if (!is_language_tag(event.text)) {
        fail(Fault::argument, "the locale must be a tag such as en or pt-BR, got ", event.text);
      }
      break;
    case Kind::mouse_down:
    case Kind::mouse_up: event.mouse_button = mouse_button_named(word("the button")); break;
    case Kind::mouse_move: read_position(event); break;
    case Kind::mouse_wheel: event.y = number("the amount", -farthest, farthest); break;
    case Kind::pad_down:
    case Kind::pad_up:
      event.pad_button = pad_button_named(word("the button"));
      event.pad = optional_pad();
      break;
    case Kind::pad_axis:
      event.pad_axis = pad_axis_named(word("the axis"));
      event.x = number("the position", -1, 1);
      event.pad = optional_pad();
      break;
    case Kind::pad_connected:
    case Kind::pad_disconnected: event.pad = optional_pad(); break;
    case Kind::touch_down:
    case Kind::touch_move:
    case Kind::touch_up:
      event.touch = static_cast<int>(whole_number("the touch", 0, largest_touch));
      if (event.kind != Kind::touch_up) read_position(event);
      break;
    case Kind::safe_area:
      for (std::uint16_t& inset : event.insets) {
        inset = static_cast<std::uint16_t>(whole_number("each of four insets", 0, largest_window));
      }
      break;
    case Kind::resize:
      event.x = static_cast<double>(whole_number("the width", 1, largest_window));
      event.y = static_cast<double>(whole_number("the height", 1, largest_window));
      break;
    case Kind::focus_lost:
    case Kind::focus_gained: break;
  }
  return event;
}

void ScriptLine::finish() const {
  if (!peek().empty()) fail(Fault::argument, "did not expect \"", peek(), "\" at the end");
}

int ScriptLine::optional_pad() {
  return peek().empty() ? 0 : static_cast<int>(whole_number("the pad", 0, max_pads - 1));
}

void ScriptLine::read_position(InputEvent& event) {
  event.x = number("x", -farthest, farthest);
  event.y = number("y", -farthest, farthest);
}

void ScriptLine::read_composition(InputEvent& event) {
  event.text = typed_text();
  std::uint64_t length = 0;
  for (std::string_view rest = event.text; !rest.empty(); take_character(rest)) ++length;
  const std::uint64_t caret = peek().empty() ? length : whole_number("the caret", 0, length);
  event.caret = static_cast<int>(caret);
  if (!peek().empty()) {
    event.selected = static_cast<int>(whole_number("the selection", 0, length - caret));
  }
}

// Without quotes, text runs to the end of the line or to a comment with a blank before it.
std::string ScriptLine::typed_text() {
  if (peek().empty()) fail(Fault::argument, "the text is missing");
  rest_ = without_leading_blanks(rest_);
  if (rest_.starts_with('"')) return quoted_text();
  const std::string_view typed = rest_.substr(0, std::min(rest_.find(" #"), rest_.find("\t#")));
  rest_ = {};
  return std::string(typed.substr(0, typed.find_last_not_of(blanks) + 1));
}

std::string ScriptLine::quoted_text() {
  std::string typed;
  for (rest_.remove_prefix(1); !rest_.starts_with('"');) {
    if (rest_.empty()) fail(Fault::argument, "the text has no closing quote");
    std::size_t length = 1;
    if (rest_.front() != '\\') {
      typed += rest_.front();
    } else if (rest_.starts_with("\\\\") || rest_.starts_with("\\\"")) {
      typed += rest_[1];
      length = 2;
    } else {
      length = 4;
      unsigned char byte = 0;
      if (rest_.size() < length || rest_[1] != 'x' ||
          std::from_chars(rest_.data() + 2, rest_.data() + 4, byte, 16).ptr != rest_.data() + 4) {
        fail(Fault::argument, R"(the escapes in a text are \", \\ and \x with two hex digits)");
      }
      typed += static_cast<char>(byte);
    }
    rest_.remove_prefix(length);
  }
  rest_.remove_prefix(1);
  return typed;
}

std::string quote(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  const bool is_text = is_utf8(bytes);
  std::string out = "\"";
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || (byte > '~' && !is_text)) {
      out += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
    } else {
      if (letter == '"' || letter == '\\') out += '\\';
      out += letter;
    }
  }
  return out + '"';
}

InputEvent parse_input_event(std::string_view line_without_frame) {
  ScriptLine line(line_without_frame);
  InputEvent event = line.event();
  line.finish();
  return event;
}

std::string format_input_event(const InputEvent& event) {
  return text(names[static_cast<std::size_t>(event.kind)], arguments_of(event));
}

}  // namespace gmr
