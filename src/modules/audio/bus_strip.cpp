#include "modules/audio/bus_strip.hpp"

#include <extras/nodes/ma_reverb_node/verblib.h>
#include <miniaudio.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace gmr::audio {
namespace {

// By these times, each has died away to less than a 16-bit sample can show.
constexpr double filter_ring_seconds = 0.25;
constexpr double reverb_ring_seconds = 5;
constexpr float room_size = 0.7F;

// A filter clicks if its cutoff jumps, so that moves by a small ratio every few frames.
constexpr std::size_t sweep_frames = 4;
constexpr double sweep_ratio = 1.005;

}  // namespace

struct BusStrip::LowPass {
  ma_lpf2_config config() const {
    return ma_lpf2_config_init(ma_format_f32, 2, output_rate, cutoff, 1 / std::numbers::sqrt2);
  }
  void restart(double hertz) {
    cutoff = hertz;
    const ma_lpf2_config now = config();
    ma_lpf2_init_preallocated(&now, state.data(), &filter);
  }
  void sweep_towards(double hertz) {
    if (hertz == cutoff) return;
    cutoff = std::clamp(hertz, cutoff / sweep_ratio, cutoff * sweep_ratio);
    const ma_lpf2_config now = config();
    ma_lpf2_reinit(&now, &filter);
  }

  ma_lpf2 filter{};
  std::array<std::uint64_t, 8> state{};  // The filter needs two numbers for each side.
  double cutoff = 0;
};

struct BusStrip::Reverb {
  Reverb() {
    verblib_initialize(&room, output_rate, 2);
    verblib_set_room_size(&room, room_size);
  }

  verblib room{};
};

BusStrip::BusStrip() : low_pass_(std::make_unique<LowPass>()) {}

BusStrip::~BusStrip() = default;

void BusStrip::set(const BusSettings& settings) {
  if (settings.reverb > 0 && !reverb_) reverb_ = std::make_unique<Reverb>();
  settings_ = settings;
}

bool BusStrip::process(Block& out) {
  const auto gain = static_cast<float>(settings_.muted ? 0 : settings_.volume);
  const bool was_idle =
      std::exchange(idle_, !has_input && filter_seconds_ <= 0 && reverb_seconds_ <= 0);
  if (idle_) return false;
  if (was_idle) {  // Settings that changed in silence hold from the first frame.
    gain_ = gain;
    reverb_send_ = static_cast<float>(settings_.reverb);
    filtered_share_ = settings_.low_pass ? 1 : 0;
    if (settings_.low_pass) low_pass_->restart(*settings_.low_pass);
  }
  filter();
  reverberate();
  for (std::size_t i = 0; i < out.size(); ++i) out[i] += input[i] * glide(gain_, gain, i / 2);
  gain_ = gain;
  input.fill(0);
  has_input = false;
  return true;
}

void BusStrip::filter() {
  const float share = settings_.low_pass ? 1 : 0;
  filter_seconds_ = has_input ? share * filter_ring_seconds : filter_seconds_ - block_seconds;
  if (share == 0 && filtered_share_ == 0) return;
  if (filtered_share_ == 0) low_pass_->restart(*settings_.low_pass);

  Block filtered;
  for (std::size_t i = 0; i < input.size(); i += 2 * sweep_frames) {
    if (settings_.low_pass) low_pass_->sweep_towards(*settings_.low_pass);
    ma_lpf2_process_pcm_frames(&low_pass_->filter, &filtered[i], &input[i], sweep_frames);
  }
  for (std::size_t i = 0; i < input.size(); ++i) {
    input[i] += (filtered[i] - input[i]) * glide(filtered_share_, share, i / 2);
  }
  filtered_share_ = share;
}

void BusStrip::reverberate() {
  const auto send = static_cast<float>(settings_.reverb);
  const float sent_before = std::exchange(reverb_send_, send);
  if (has_input && (send > 0 || sent_before > 0)) reverb_seconds_ = reverb_ring_seconds;
  if (reverb_seconds_ <= 0) return;
  reverb_seconds_ -= block_seconds;

  Block wet;
  for (std::size_t i = 0; i < wet.size(); ++i) wet[i] = input[i] * glide(sent_before, send, i / 2);
  verblib_process(&reverb_->room, wet.data(), wet.data(), block_frames);
  for (std::size_t i = 0; i < wet.size(); ++i) input[i] += wet[i];
}

}  // namespace gmr::audio
