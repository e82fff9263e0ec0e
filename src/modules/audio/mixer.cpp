#include "modules/audio/mixer.hpp"

#include <algorithm>

namespace gmr::audio {
namespace {

constexpr std::size_t decode_frames = 4096;
// Tracks that fade out at once. Each is still being decoded.
constexpr int max_fading_streams = 3;

}  // namespace

void Mixer::mix(std::span<float> out) {
  while (!out.empty()) {
    if (rest_of_block_.empty()) mix_block();
    const std::size_t count = std::min(out.size(), rest_of_block_.size());
    std::copy_n(rest_of_block_.begin(), count, out.begin());
    rest_of_block_ = rest_of_block_.subspan(count);
    out = out.subspan(count);
  }
}

void Mixer::mix_block() {
  const std::lock_guard lock(mutex_);
  for (const auto& channel : channels_) {
    BusStrip& bus = *buses_[channel->bus()];
    bus.has_input |= channel->mix(bus.input);
  }
  BusStrip& master = *buses_[master_bus];
  for (const auto& bus : buses_) {
    if (bus.get() != &master) master.has_input |= bus->process(master.input);
  }
  block_.fill(0);
  master.process(block_);
  for (float& sample : block_) sample = std::clamp(sample, -1.0F, 1.0F);
  rest_of_block_ = block_;
}

void Mixer::decode_ahead() {
  const std::lock_guard decoding(decoding_mutex_);
  std::vector<std::shared_ptr<Channel>> streams;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& channel : channels_) {
      if (channel->stream() != nullptr) streams.push_back(channel);
    }
  }
  for (const auto& channel : streams) fill_buffer(*channel);
  // Under the lock, so that a race detector that does not follow atomic counts sees the order too.
  const std::lock_guard lock(mutex_);
  streams.clear();
}

void Mixer::fill_buffer(Channel& channel) {
  std::array<Frame, decode_frames> frames;
  StreamBuffer& buffer = channel.buffer();
  std::unique_lock lock(mutex_);
  // A device that takes sound as fast as it comes must not keep this from returning.
  for (auto rounds = StreamBuffer::capacity / std::ssize(frames); rounds > 0; --rounds) {
    if (channel.done() || buffer.size() + std::ssize(frames) > StreamBuffer::capacity) return;
    const std::int64_t first = buffer.end();
    const std::int64_t loop_start = channel.loop_start();
    const std::uint64_t epoch = buffer.epoch();
    lock.unlock();
    channel.stream()->read(first, frames, loop_start);
    lock.lock();
    if (buffer.epoch() == epoch) buffer.append(frames);
  }
}

void Mixer::add(std::shared_ptr<Channel> channel) {
  // A frame may start any number of sounds, each in the place of one that was never heard.
  constexpr std::size_t sweep_interval = 128;
  if ((channels_.size() + 1) % sweep_interval == 0) sweep();
  const std::lock_guard lock(mutex_);
  channels_.push_back(std::move(channel));
}

bool Mixer::set_controls(Channel& channel, const Controls& controls) {
  const std::lock_guard lock(mutex_);
  return channel.set_controls(controls);
}

void Mixer::fade_out(Channel& channel, double seconds, Fade::Curve curve) {
  const std::lock_guard lock(mutex_);
  channel.fade_out(seconds, curve);
}

void Mixer::release(Channel& channel, double seconds) {
  const std::lock_guard lock(mutex_);
  channel.release(seconds);
}

void Mixer::hurry_streams(const Stream* stream, double seconds, Fade::Curve curve) {
  const std::lock_guard lock(mutex_);
  int count = 0;
  for (auto newer = channels_.rbegin(); newer != channels_.rend(); ++newer) {
    Channel& channel = **newer;
    if (channel.stream() == nullptr || !channel.released()) continue;
    if (stream != nullptr && channel.stream() != stream) continue;
    channel.fade_out(++count > max_fading_streams ? 0 : seconds, curve);
  }
}

void Mixer::set_bus(std::size_t index, const BusSettings& settings) {
  const std::lock_guard lock(mutex_);
  if (index == buses_.size()) buses_.push_back(std::make_unique<BusStrip>());
  buses_[index]->set(settings);
}

void Mixer::sweep() {
  const std::lock_guard lock(mutex_);
  std::erase_if(channels_, [](const auto& channel) { return channel->done(); });
}

void Mixer::clear() {
  const std::lock_guard lock(mutex_);
  channels_.clear();
}

}  // namespace gmr::audio
