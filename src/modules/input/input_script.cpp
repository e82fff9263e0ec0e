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
    if (end == std::string_view::npos && script.is_recording_) break;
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
  is_recording_ = true;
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
  } else {
    events_[frame].push_back(line.event());
  }
  line.finish();
  last_frame_ = std::max(last_frame_, frame);
}

void InputScript::read_seed(ScriptLine& line) {
  if (seed_) fail(Fault::argument, "a run has one seed, and it is already given");
  line.word("seed");
  seed_ = line.whole_number("the seed", 0, std::numeric_limits<std::uint64_t>::max());
  line.finish();
}

std::span<const InputEvent> InputScript::events(std::int64_t frame) const {
  const auto found = events_.find(frame);
  if (found == events_.end()) return {};
  return found->second;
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

}  // namespace gmr
