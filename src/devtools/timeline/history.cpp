#include "devtools/timeline/history.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace gmr {
namespace {

bool is_source(const Reading& reading) { return reading.subject.starts_with(Readings::source); }

std::size_t size_of(const FrameRecord& record) {
  constexpr std::size_t allocations = 96;
  std::size_t bytes = sizeof record + 2 * sizeof(double);
  for (const InputEvent& event : record.events) bytes += sizeof event + event.text.size();
  for (const Reading& reading : record.readings) {
    if (!is_source(reading)) bytes += sizeof reading + allocations + reading.answer->size();
  }
  return bytes;
}

}  // namespace

void merge_edits(FrameRecord& record, const FrameRecord& more) {
  record.reloads |= more.reloads;
  for (const FileChange& change : more.changes) {
    if (std::ranges::count(record.changes, change) == 0) record.changes.push_back(change);
  }
}

bool History::keep(Reading& reading) {
  if (!is_source(reading)) return true;
  std::shared_ptr<const std::string>& last = sources_[reading.subject];
  if (last == nullptr || *last != *reading.answer) {
    // Scripts are small, and no replay is right without them.
    const bool is_script = reading.subject.starts_with(text(Readings::source, "script"));
    if (!is_script && source_bytes_ + reading.answer->size() > most_source_bytes) return false;
    source_bytes_ += reading.answer->size();
    last = reading.answer;
  }
  reading.answer = last;
  return true;
}

void History::add(FrameRecord record, double excess) {
  if (!stop_ && bytes_ + size_of(record) > most_bytes) {
    stop(text("it has reached its limit of ", most_bytes >> 20, " MB"));
  }
  if (stop_) return merge_edits(edits_since_stop_, record);
  bytes_ += size_of(record);
  record.events.shrink_to_fit();
  timings_.push_back({seconds(size()) + record.dt, excess});
  frames_.push_back(std::move(record));
}

void History::stop(std::string reason) {
  if (!stop_) stop_ = {size() + 1, text("History ends at frame ", size(), ": ", reason, ".")};
}

void History::note_difference(std::int64_t frame) {
  if (difference_ && difference_->frame <= frame) return;
  difference_ = {frame,
                 text("By frame ", frame, " the replay differs from what happened: the game",
                      " went by something unrecorded, such as pixels or a debugger's change.")};
}

double History::seconds(std::int64_t frame) const {
  frame = std::min(frame, size());
  return frame > 0 ? timings_[static_cast<std::size_t>(frame - 1)].seconds : 0;
}

FrameRecord History::take_edits_after(std::int64_t last) {
  FrameRecord edits = std::exchange(edits_since_stop_, {});
  for (std::int64_t frame = last + 1; frame <= size(); ++frame) {
    FrameRecord& record = at(frame);
    merge_edits(edits, record);
    record.changes.clear();
    record.reloads = false;
    record.checksum.reset();
    std::erase_if(record.readings, is_source);
  }
  if (difference_ && difference_->frame > last) difference_.reset();
  return edits;
}

FrameRecord History::cut_after(std::int64_t last) {
  FrameRecord edits = take_edits_after(last);
  for (; size() > last; frames_.pop_back(), timings_.pop_back()) {
    bytes_ -= std::min(bytes_, size_of(frames_.back()));
  }
  stop_.reset();
  return edits;
}

void History::insert_edits(std::int64_t frame, const FrameRecord& edits) {
  const FrameRecord later = take_edits_after(frame - 1);
  merge_edits(at(frame), later);
  merge_edits(at(frame), edits);
}

}  // namespace gmr
