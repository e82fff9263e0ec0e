#include "modules/audio/channel.hpp"

#include <algorithm>

namespace gmr::audio {
namespace {

// A source that starts further from zero than this would click, and so rises over 2 ms. A longer
// rise would blunt a drum.
constexpr int silent_sample = 128;
constexpr std::size_t attack_frames = 96;

// A sound's frames, again and again.
struct RepeatedFrames {
  std::span<const Frame> frames;

  Frame at(std::int64_t index) const {
    if (index >= std::ssize(frames)) index %= std::ssize(frames);
    return index >= 0 ? frames[static_cast<std::size_t>(index)] : Frame{};
  }
};

// The Catmull-Rom curve from b to c. A straight line would add a harshness that can be heard.
float interpolate(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

void Fade::out(double duration, Curve shape) {
  if (to != 0 || seconds - elapsed > duration) *this = {level(), 0, duration, shape};
}

double Fade::level() const {
  if (elapsed + 1e-9 >= seconds) return to;
  const double share = elapsed / seconds;
  if (curve == Curve::straight) return from + (to - from) * share;
  return std::sqrt(from * from + (to * to - from * from) * share);
}

Channel::Channel(Source source, std::size_t bus, double position, const Controls& controls,
                 Fade fade)
    : source_(std::move(source)), bus_(bus), controls_(controls), fade_(fade), position_(position) {
  // Interpolation needs one frame before the position.
  if (source_.stream)
    buffer_.emplace(std::max<std::int64_t>(0, static_cast<std::int64_t>(position) - 1));
}

bool Channel::set_controls(const Controls& controls) {
  if (controls.loop && past_end()) return false;
  if (controls.loop != controls_.loop || controls.loop_start != controls_.loop_start) {
    // The round that is playing becomes the first, and what was decoded beyond it is dropped.
    const double whole = std::floor(position_);
    const double shift = controls_.loop
                             ? whole - wrapped(whole, static_cast<double>(source_.length()),
                                               static_cast<double>(controls_.loop_start))
                             : 0;
    position_ -= shift;
    if (buffer_) buffer_->renumber(static_cast<std::int64_t>(shift), source_.length());
  }
  controls_ = controls;
  return true;
}

bool Channel::past_end() const {
  return !controls_.loop && position_ >= static_cast<double>(source_.length());
}

void Channel::release(double seconds) {
  seconds_left_ = seconds;
  if (controls_.paused) fade_.out(0);
}

bool Channel::mix(Block& out) {
  if (done()) return false;
  if (seconds_left_ && (*seconds_left_ -= block_seconds) < 0) fade_.out(0);

  const double step = controls_.pitch * source_.rate() / output_rate;
  const double span = step * block_frames;
  bool halts = controls_.paused;
  if (buffer_) {
    const std::int64_t before = static_cast<std::int64_t>(position_) - 1;
    buffer_->drop_before(controls_.loop ? before : std::min(before, source_.length() - 1));
    // One block is kept in hand, to fade out with if the decoder falls behind.
    halts |= static_cast<double>(buffer_->end()) < position_ + 2 * span + 4;
  }
  if (!controls_.paused) fade_.elapsed += block_seconds;

  const auto level = static_cast<float>(halts ? 0 : fade_.level() / 32768);
  const Gain target{controls_.gain.left * level, controls_.gain.right * level};
  const bool audible = target != Gain{} || gain_ != Gain{};
  if (audible && buffer_) add(out, *buffer_, step, target);
  if (audible && !buffer_) add(out, RepeatedFrames{source_.samples->frames}, step, target);
  gain_ = target;

  if (!halts) position_ += span;
  done_ = tail_ == 0 || (past_end() && !audible);
  return audible;
}

template <class Frames>
void Channel::add(Block& out, const Frames& frames, double step, Gain target) {
  Gain from = gain_;
  std::size_t glide_frames = block_frames;
  if (position_ == 0 && fade_.level() == 1) {
    const Frame first = frames.at(0);
    if (std::max(std::abs(first.left), std::abs(first.right)) <= silent_sample) from = target;
    glide_frames = attack_frames;
  }
  const std::int64_t last = controls_.loop ? INT64_MAX : source_.length() - 1;
  const auto at = [&](std::int64_t index) { return frames.at(std::min(index, last)); };

  for (std::size_t i = 0; i < block_frames; ++i) {
    const double position = position_ + step * static_cast<double>(i);
    const auto index = static_cast<std::int64_t>(position);
    const auto t = static_cast<float>(position - static_cast<double>(index));
    if (index > last) tail_ = std::max(0.0F, tail_ - 1.0F / block_frames);
    const Frame a = at(index - 1);
    const Frame b = at(index);
    const Frame c = at(index + 1);
    const Frame d = at(index + 2);
    out[2 * i] += tail_ * glide(from.left, target.left, i, glide_frames) *
                  interpolate(a.left, b.left, c.left, d.left, t);
    out[2 * i + 1] += tail_ * glide(from.right, target.right, i, glide_frames) *
                      interpolate(a.right, b.right, c.right, d.right, t);
  }
}

}  // namespace gmr::audio
