#include "devtools/monkey/writing.hpp"

#include "base/error.hpp"
#include "modules/input/input_script.hpp"

namespace gmr::monkey {
namespace {

using Kind = InputEvent::Kind;
using Lines = std::vector<std::string>;

Lines ruby_for(const std::vector<InputEvent>& events) {
  Lines lines;
  for (const InputEvent& event : events) {
    switch (event.kind) {
      case Kind::key_down: lines.push_back(text("hold ", ruby_symbol(name_of(event.key)))); break;
      case Kind::key_up: lines.push_back(text("release ", ruby_symbol(name_of(event.key)))); break;
      case Kind::text: lines.push_back("type " + ruby_string(event.text)); break;
      default: lines.push_back("send_input " + ruby_string(format_input_event(event)));
    }
  }
  return lines;
}

bool is_press(const Move& move) { return move.start[0].kind == Kind::key_down && move.hold == 1; }

Lines ruby_for_start(const Move& move) {
  const InputEvent& first = move.start.front();
  const InputEvent& last = move.start.back();
  if (is_press(move)) return {text("press ", ruby_symbol(name_of(first.key)))};
  if (last.kind != Kind::mouse_up) return ruby_for(move.start);
  if (!move.widget.empty()) return {"click " + move.widget};
  const bool is_left = last.mouse_button == MouseButton::left;
  return {text("click ", first.x, ", ", first.y,
               is_left ? "" : text(", :", name_of(last.mouse_button)))};
}

}  // namespace

std::string ruby_string(std::string_view words) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out = "\"";
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto byte = static_cast<unsigned char>(words[i]);
    const bool interpolates = byte == '#' && words.find_first_of("{$@", i) == i + 1;
    if (byte < ' ') {
      out += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
    } else {
      if (byte == '"' || byte == '\\' || interpolates) out += '\\';
      out += words[i];
    }
  }
  return out + '"';
}

std::string ruby_symbol(std::string_view name) {
  const bool is_plain =
      !name.empty() && name[0] > '9' &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == name.npos;
  return is_plain ? text(":", name) : text(":", ruby_string(name));
}

std::string as_input_script(const Play& play, std::string_view readings) {
  std::string out =
      text(InputRecorder::header(0), InputRecorder::frame(1, frame_seconds, {}), readings);
  Schedule schedule;
  for (const Move& move : play.moves) schedule.add(move);
  for (std::int64_t frame = 1; frame <= play.frames; ++frame) {
    for (const InputEvent& event : schedule.take(frame)) out += InputRecorder::event(frame, event);
  }
  // A recording ends with the last frame that it names.
  if (play.frames > 1) out += InputRecorder::frame(play.frames, frame_seconds, {});
  return out;
}

Lines as_test_lines(const Play& play) {
  std::map<std::int64_t, Lines> frames;
  const auto add = [&](std::int64_t frame, const Lines& lines) {
    if (frame > play.frames) return;
    for (const std::string& line : lines) frames[frame].push_back(line);
  };
  for (const Move& move : play.moves) {
    Lines start = ruby_for_start(move);
    if (!move.actions.empty()) start.back() += " # " + move.actions;
    add(move.frame, start);
    if (!is_press(move)) add(move.frame + move.hold, ruby_for(move.end));
  }
  frames.try_emplace(play.frames + 1);

  Lines out;
  std::int64_t next = 1;
  for (const auto& [frame, lines] : frames) {
    if (frame > next) out.push_back(frame == next + 1 ? "step" : text("step ", frame - next));
    out.insert(out.end(), lines.begin(), lines.end());
    next = frame;
  }
  return out;
}

}  // namespace gmr::monkey
