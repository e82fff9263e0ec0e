#include "engine/recorder.hpp"

#include <utility>

#include "base/error.hpp"

namespace gmr {

Recorder::Recorder(std::string path, std::uint64_t seed) : path_(std::move(path)) {
  if (!path_.empty()) file_.emplace(path_);
  add(InputRecorder::header(seed));
  if (!file_) add(text("# ", notice, "\n"));
  frame_start_ = size_;
}

void Recorder::begin_frame(std::int64_t frame, const FrameRecord& record) {
  if (is_full_) return;
  // A file has a line for every frame, since it may be cut off at any of them.
  const bool is_new_dt = std::exchange(dt_, record.dt) != record.dt;
  frame_ = frame;
  frame_start_ = size_;
  std::string lines = is_file() || is_new_dt ? InputRecorder::frame(frame, record.dt, {}) : "";
  for (const InputEvent& event : record.events) lines += InputRecorder::event(frame, event);
  add(lines + InputRecorder::happenings(frame, record));
}

void Recorder::add(std::string_view lines) {
  if (is_full_) return;
  size_ += lines.size();
  if (file_) return file_->append(lines);
  is_full_ = size_ > most_bytes;
  if (!is_full_) {
    memory_ += lines;
    return;
  }
  memory_.resize(frame_start_);
  memory_ += "# The recording ends here, at its size limit.\n";
}

std::string Recorder::contents() const {
  return is_full_ || !dt_ ? memory_ : text(memory_, frame_, " dt ", *dt_, "\n");
}

void Recorder::replace_since_mark(std::int64_t first_frame,
                                  const std::deque<FrameRecord>& records) {
  file_.reset();
  std::string lines = read_file(path_).substr(0, marked_);
  std::int64_t frame = first_frame;
  for (const FrameRecord& record : records) {
    lines += InputRecorder::frame(frame, record.dt, record.events);
    lines += InputRecorder::happenings(frame, record);
    for (const Reading& reading : record.readings) {
      if (!reading.subject.starts_with(Readings::source)) {
        lines += InputRecorder::reading(frame, reading);
      }
    }
    if (record.checksum) lines += InputRecorder::checksum(frame, *record.checksum);
    ++frame;
  }
  file_.emplace(path_);
  size_ = 0;
  add(lines);
}

}  // namespace gmr
