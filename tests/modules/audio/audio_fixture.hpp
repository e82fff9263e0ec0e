#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "files/disk_fixture.hpp"
#include "lifetime/running_things.hpp"
#include "modules/audio/director.hpp"

namespace gmr::audio {

inline std::string little_endian(std::int64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

inline std::string wav(int rate, const std::string& samples, int bits = 16) {
  return "RIFF" + little_endian(36 + samples.size(), 4) + "WAVEfmt " + little_endian(16, 4) +
         little_endian(1, 2) + little_endian(1, 2) + little_endian(rate, 4) +
         little_endian(rate * bits / 8, 4) + little_endian(bits / 8, 2) + little_endian(bits, 2) +
         "data" + little_endian(samples.size(), 4) + samples;
}

// At half of full scale.
inline std::string tone(double hertz, double seconds, int rate = 22050) {
  std::string samples;
  for (int i = 0; i < std::lround(seconds * rate); ++i) {
    const double level = 16384 * std::sin(2 * std::numbers::pi * hertz * i / rate);
    samples += little_endian(std::lround(level), 2);
  }
  return wav(rate, samples);
}

struct Heard {
  std::vector<float> left;
  std::vector<float> right;

  static double peak(const std::vector<float>& side) {
    const auto [low, high] = std::minmax_element(side.begin(), side.end());
    return std::max(-*low, *high);
  }
  double peak() const { return std::max(peak(left), peak(right)); }
  double left_at(double seconds) const { return left.at(std::lround(seconds * output_rate)); }
  double hertz() const {
    int rises = 0;
    for (std::size_t i = 1; i < left.size(); ++i) rises += left[i - 1] <= 0 && left[i] > 0;
    return rises * static_cast<double>(output_rate) / static_cast<double>(left.size());
  }
  // How far the left side ever strays from an unbroken `tone` that is `start` seconds along.
  // The first 2 ms are left out, in which a sound that starts away from zero rises.
  double error_from(double hertz, double start = 0) const {
    double worst = 0;
    for (std::size_t i = 96; i < left.size(); ++i) {
      const double time = start + static_cast<double>(i) / output_rate;
      worst =
          std::max(worst, std::abs(left[i] - std::sin(2 * std::numbers::pi * hertz * time) / 2));
    }
    return worst;
  }
};

// Stands in for the frames of a game, and for a device that keeps time with them.
class AudioTest : public DiskTest {
 protected:
  AudioTest() {
    add_asset("low.wav", tone(440, 0.5));
    add_asset("high.wav", tone(1000, 0.5));
    // Two seconds at a steady level, on which any click stands out.
    add_asset("flat.wav", wav(8000, std::string(16000, '\xc0'), 8));
  }

  // It takes a whole number of blocks, which `in_blocks` gives.
  Heard listen(double seconds) {
    Heard heard;
    Block block;
    for (long count = std::lround(seconds / block_seconds); count > 0; --count) {
      director.end_frame(block_seconds, listener, true);
      mixer.decode_ahead();
      mixer.mix(block);
      for (std::size_t i = 0; i < block.size(); ++i) {
        (i % 2 ? heard.right : heard.left).push_back(block[i]);
        const float step = std::abs(block[i] - std::exchange(last_[i % 2], block[i]));
        largest_step = std::max(largest_step, step);
      }
    }
    return heard;
  }
  static double in_blocks(double seconds) {
    return std::round(seconds / block_seconds) * block_seconds;
  }
  // Lets the glide of a change pass.
  void settle() { listen(block_seconds); }

  // As Sound#start.
  std::unique_ptr<Voice> start(Sound& sound, const VoiceDef& def = {}) {
    auto voice = std::make_unique<Voice>(director, sound, def);
    things.start(*voice, {});
    director.add(*voice);
    return voice;
  }

  // For flat.wav: the left side comes to `level`, and neither side has ever jumped.
  void expect_smooth_way_to(double level, double seconds = 0.03) {
    EXPECT_NEAR(listen(seconds).left.back(), level, 0.005);
    EXPECT_LT(std::exchange(largest_step, 0), 0.008);
  }

  RunningThings things;
  Director director;
  Mixer& mixer = director.mixer;
  Bus master{mixer, Mixer::master_bus};
  Bus bus{mixer, 1};
  Listener listener;
  float largest_step = 0;  // from one sample to the next

 private:
  std::array<float, 2> last_{};
};

}  // namespace gmr::audio
