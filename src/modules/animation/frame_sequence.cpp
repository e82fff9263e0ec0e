#include "modules/animation/frame_sequence.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {

FrameSequence FrameSequence::even(std::span<const int> frames) {
  if (frames.empty()) fail(Fault::argument, "frames: is empty, and a clip needs at least one");
  FrameSequence sequence;
  sequence.cycle.reserve(frames.size());
  for (const int frame : frames) {
    not_negative(frame, "a frame");
    sequence.cycle.push_back({frame});
  }
  sequence.length = std::ssize(frames);
  return sequence;
}

FrameSequence FrameSequence::timed(std::span<const int> frames, const Sheet& sheet) {
  FrameSequence sequence = even(frames);
  double seconds = 0;
  for (const int frame : frames) {
    if (frame >= std::ssize(sheet.frames)) {
      fail(Fault::argument, "frame ", frame, " is outside the sheet, whose last is ",
           sheet.frames.size() - 1);
    }
    seconds += sheet.frames[frame].seconds;
  }
  sequence.fps = static_cast<double>(frames.size()) / seconds;
  for (Step& step : sequence.cycle) step.ticks = sheet.frames[step.frame].seconds * sequence.fps;
  return sequence;
}

FrameSequence FrameSequence::of_tag(const SheetTag& tag, const Sheet& sheet) {
  std::vector<int> frames = tag.frames;
  if (tag.reversed) std::reverse(frames.begin(), frames.end());
  const std::int64_t count = std::ssize(frames);
  // A ping-pong shows the frame on which it turns once.
  const bool turns = tag.ping_pong && count > 1;
  for (std::size_t i = frames.size() - 2; turns && i > 0; --i) frames.push_back(frames[i]);

  FrameSequence sequence = timed(frames, sheet);
  const int passes = tag.passes > 0 ? tag.passes : (turns ? 2 : 1);
  sequence.length = turns ? 1 + passes * (count - 1) : passes * count;
  sequence.loops = tag.passes == 0;
  return sequence;
}

}  // namespace gmr
