#include "modules/input/input_script.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view recording_mark = "# gmr recording, version ";
constexpr std::uint64_t last_possible_frame = 1'000'000'000'000;
constexpr double longest_step = 1e9;

}  // namespace

InputScript InputScript::parse(std::string_view text, std::string_view file_name) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail(Fault::argument, file_name, " is UTF-16; save it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

  InputScript script;
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find('\n');
    // A line that a crash cut short could read as another, so it is left out.
    if (end == std::string_view::npos && script.is_recording()) break;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    try {
      if (number == 1) script.read_header(line);
      script.read_line(ScriptLine(line));
    } catch (const Error& error) {
      fail(error.fault(), file_name, ":", number, ": ", error.what());
    }
  }
  return script;
}

void InputScript::read_header(std::string_view line) {
  if (!line.starts_with(recording_mark)) return;
  const std::uint64_t version =
      ScriptLine(line.substr(recording_mark.size())).whole_number("the version", 1, 1'000'000);
  if (version > InputRecorder::version) {
    fail(Fault::argument, "this recording has format version ", version,
         ", and this gmr reads up to version ", InputRecorder::version, "; use a newer gmr");
  }
  version_ = version;
}

void InputScript::read_line(ScriptLine line) {
  if (line.peek().empty()) return;
  // The seed belongs to the whole run, so it needs no frame.
  if (line.peek() == "seed") return read_seed(line);
  // A locale with no frame is there from the start.
  const auto frame = static_cast<std::int64_t>(
      line.peek() == "locale" ? 1 : line.whole_number("the frame", 0, last_possible_frame));
  if (line.peek() == "seed") return read_seed(line);
  if (frame == 0) fail(Fault::argument, "frames count from 1");

  if (line.peek() == "dt") {
    line.word("dt");
    steps_[frame] = line.number("dt", 0, longest_step);
  } else if (!stands_alone() || !read_recorded(line, frames_[frame])) {
    frames_[frame].events.push_back(line.event());
  }
  line.finish();
  last_frame_ = std::max(last_frame_, frame);
}

bool InputScript::read_recorded(ScriptLine& line, FrameRecord& record) {
  ScriptLine rest = line;
  const std::string_view kind = rest.word("the event");
  const auto number = [&](std::string_view what) {
    return static_cast<std::uint32_t>(rest.whole_number(what, 0, UINT32_MAX));
  };
  if (kind == "read" || kind == "read_failed") {
    record.readings.push_back({rest.typed_text(), number("the turn"),
                               std::make_shared<const std::string>(rest.typed_text()),
                               kind != "read"});
  } else if (kind == "asset_changed" || kind == "data_changed") {
    record.changes.push_back({kind == "asset_changed", rest.typed_text()});
  } else if (kind == "checksum") {
    record.checksum = number("the checksum");
  } else if (kind == "reload") {
    record.reloads = true;
  } else if (kind == "restart") {
    record.restarts = true;
  } else if (kind == "close") {
    record.closes = true;
  } else {
    return false;
  }
  line = rest;
  return true;
}

void InputScript::read_seed(ScriptLine& line) {
  if (seed_) fail(Fault::argument, "a run has one seed, and it is already given");
  line.word("seed");
  seed_ = line.whole_number("the seed", 0, std::numeric_limits<std::uint64_t>::max());
  line.finish();
}

const FrameRecord& InputScript::frame(std::int64_t frame) const {
  static const FrameRecord nothing;
  const auto found = frames_.find(frame);
  return found != frames_.end() ? found->second : nothing;
}

bool InputScript::has_edits() const {
  return std::any_of(frames_.begin(), frames_.end(),
                     [](const auto& entry) { return entry.second.has_edits(); });
}

bool InputScript::presses(Key key) const {
  const InputEvent press{.kind = InputEvent::Kind::key_down, .key = key};
  return std::any_of(frames_.begin(), frames_.end(), [&](const auto& entry) {
    return std::count(entry.second.events.begin(), entry.second.events.end(), press) > 0;
  });
}

std::optional<double> InputScript::dt(std::int64_t frame) const {
  const auto later = steps_.upper_bound(frame);
  if (later == steps_.begin()) return std::nullopt;
  return std::prev(later)->second;
}

std::string InputRecorder::header(std::uint64_t seed) {
  return text(recording_mark, version, "\n1 seed ", std::to_string(seed), "\n");
}

std::string InputRecorder::frame(std::int64_t frame, double dt,
                                 std::span<const InputEvent> events) {
  std::string out = text(frame, " dt ", dt, "\n");
  for (const InputEvent& each : events) out += event(frame, each);
  return out;
}

std::string InputRecorder::event(std::int64_t frame, const InputEvent& event) {
  return text(frame, " ", format_input_event(event), "\n");
}

std::string InputRecorder::reading(std::int64_t frame, const Reading& reading) {
  return text(frame, reading.failed ? " read_failed " : " read ", quote(reading.subject), " ",
              reading.turn, " ", quote(*reading.answer), "\n");
}

std::string InputRecorder::checksum(std::int64_t frame, std::uint32_t checksum) {
  return text(frame, " checksum ", checksum, "\n");
}

std::string InputRecorder::happenings(std::int64_t frame, const FrameRecord& record) {
  std::string out;
  for (const auto& [is_asset, path] : record.changes) {
    out += text(frame, is_asset ? " asset_changed " : " data_changed ", quote(path), "\n");
  }
  if (record.reloads) out += text(frame, " reload\n");
  if (record.restarts) out += text(frame, " restart\n");
  if (record.closes) out += text(frame, " close\n");
  return out;
}

}  // namespace gmr
