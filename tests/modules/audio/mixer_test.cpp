#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>
#include <random>
#include <thread>

#include "files/disk_fixture.hpp"
#include "modules/audio/audio_device.hpp"
#include "modules/audio/playable.hpp"

namespace gmr::audio {
namespace {

std::string little_endian(std::int64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

std::string wav(int rate, const std::string& samples, int bits = 16) {
  return "RIFF" + little_endian(36 + samples.size(), 4) + "WAVEfmt " + little_endian(16, 4) +
         little_endian(1, 2) + little_endian(1, 2) + little_endian(rate, 4) +
         little_endian(rate * bits / 8, 4) + little_endian(bits / 8, 2) + little_endian(bits, 2) +
         "data" + little_endian(samples.size(), 4) + samples;
}

// At half of full scale.
std::string tone(double hertz, double seconds, int rate = 22050) {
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
    return *std::max_element(side.begin(), side.end());
  }
  double peak() const { return std::max(peak(left), peak(right)); }
  double hertz() const {
    int rises = 0;
    for (std::size_t i = 1; i < left.size(); ++i) rises += left[i - 1] <= 0 && left[i] > 0;
    return rises * static_cast<double>(Mixer::rate) / static_cast<double>(left.size());
  }
  // How far the left side ever strays from an unbroken `tone` that is `start` seconds along.
  double error_from(double hertz, double start = 0) const {
    double worst = 0;
    for (std::size_t i = 8; i < left.size(); ++i) {
      const double time = start + static_cast<double>(i) / Mixer::rate;
      worst =
          std::max(worst, std::abs(left[i] - std::sin(2 * std::numbers::pi * hertz * time) / 2));
    }
    return worst;
  }
};

class MixerTest : public DiskTest {
 protected:
  MixerTest() {
    add_asset("low.wav", tone(440, 0.5));
    add_asset("high.wav", tone(1000, 0.5));
  }

  Heard listen(double seconds) {
    std::vector<float> out(2 * std::lround(seconds * Mixer::rate));
    for (std::span rest(out); !rest.empty();) {
      const std::span<float> piece = rest.first(std::min<std::size_t>(rest.size(), 2048));
      mixer.decode_ahead();
      mixer.mix(piece);
      rest = rest.subspan(piece.size());
    }
    Heard heard;
    for (std::size_t i = 0; i < out.size(); ++i)
      (i % 2 ? heard.right : heard.left).push_back(out[i]);
    return heard;
  }

  // Lets the fade of a stop, a pause, a resume or a seek pass.
  void settle() { listen(ramp); }

  static constexpr double ramp = static_cast<double>(Mixer::ramp_frames) / Mixer::rate;
  Mixer mixer;
};

TEST_F(MixerTest, ASoundPlaysOnceAtItsOwnRate) {
  Sound sound(mixer, files, "low.wav");
  sound.play();
  EXPECT_LT(listen(0.499).error_from(440), 0.001);
  EXPECT_TRUE(sound.playing());
  listen(0.001);
  EXPECT_FALSE(sound.playing());
  EXPECT_EQ(listen(0.1).peak(), 0);
}

TEST_F(MixerTest, VolumesMultiply) {
  Sound sound(mixer, files, "low.wav");
  sound.set_volume(0.8);
  mixer.set_master_volume(0.5);
  mixer.set_sound_volume(0.5);
  mixer.set_music_volume(0);
  sound.play({.volume = 0.5});
  EXPECT_NEAR(listen(0.1).peak(), 0.05, 0.001);
}

TEST_F(MixerTest, AChangeOfVolumeGlides) {
  add_asset("flat.wav", wav(8000, std::string(8000, 0x40)));
  Sound sound(mixer, files, "flat.wav");
  sound.play();
  listen(0.1);
  sound.set_volume(0);
  const Heard heard = listen(0.01);
  EXPECT_NEAR(heard.left.front(), 0.5, 0.01);
  EXPECT_NEAR(heard.left[128], 0.25, 0.01);
  EXPECT_EQ(heard.left.back(), 0);
}

TEST_F(MixerTest, PanTurnsTheFarSideDown) {
  Sound sound(mixer, files, "low.wav");
  for (const auto [pan, left, right] : {std::array{0.0, 0.5, 0.0}, std::array{0.5, 0.5, 0.5},
                                        std::array{0.75, 0.25, 0.5}, std::array{1.0, 0.0, 0.5}}) {
    sound.set_pan(pan);
    sound.stop();
    settle();
    sound.play();
    const Heard heard = listen(0.1);
    EXPECT_NEAR(Heard::peak(heard.left), left, 0.001);
    EXPECT_NEAR(Heard::peak(heard.right), right, 0.001);
  }
}

TEST_F(MixerTest, PitchChangesFrequencyAndLength) {
  Sound sound(mixer, files, "low.wav");
  sound.set_pitch(2);
  sound.play();
  EXPECT_NEAR(listen(0.25).hertz(), 880, 5);
  EXPECT_FALSE(sound.playing());
}

TEST_F(MixerTest, PlayingsOverlapAndPauseTogether) {
  Sound sound(mixer, files, "low.wav");
  sound.set_volume(0.5);
  sound.play();
  sound.play();
  EXPECT_NEAR(listen(0.1).peak(), 0.5, 0.001);
  sound.pause();
  settle();
  EXPECT_EQ(listen(1).peak(), 0);
  sound.resume();
  settle();
  EXPECT_LT(listen(0.1).error_from(440, 0.1 + ramp), 0.001);
}

TEST_F(MixerTest, StoppingPausingResumingAndSeekingDoNotClick) {
  add_asset("flat.wav", wav(8000, std::string(16000, 0x40)));
  Sound sound(mixer, files, "flat.wav");
  Music music(mixer, files, "flat.wav");
  Music other(mixer, files, "low.wav");
  other.set_volume(0);
  float last = 0;
  // In small pieces, as a device may ask for them.
  const auto expect_smooth_way_to = [&](float level) {
    for (int piece = 0; piece < 20; ++piece) {
      for (const float sample : listen(0.0005).left) {
        ASSERT_NEAR(sample, std::exchange(last, sample), 0.005);
      }
    }
    EXPECT_NEAR(last, level, 0.005);
  };
  const auto exercise = [&](auto& playable) {
    playable.play();
    last = listen(0.01).left.back();
    playable.pause();
    expect_smooth_way_to(0);
    playable.resume();
    expect_smooth_way_to(0.5);
    playable.pause();
    playable.resume();
    expect_smooth_way_to(0.5);
    playable.stop();
    expect_smooth_way_to(0);
  };
  exercise(sound);
  exercise(music);
  music.seek(0.5);
  music.play();
  expect_smooth_way_to(0.5);
  music.seek(0.2);
  expect_smooth_way_to(0.5);
  other.play();
  expect_smooth_way_to(0);
}

TEST_F(MixerTest, MixingDecodesNothingAndMusicWaitsForItsFrames) {
  Music music(mixer, files, "low.wav");
  music.play();
  std::vector<float> out(2048);
  mixer.mix(out);
  EXPECT_EQ(Heard::peak(out), 0);
  EXPECT_EQ(music.position(), 0);
  EXPECT_LT(listen(0.1).error_from(440), 0.001);
}

TEST_F(MixerTest, TracksComeAndGoWhileAnotherThreadDecodes) {
  std::atomic<bool> done = false;
  std::thread decoder([&] {
    for (; !done; std::this_thread::yield()) mixer.decode_ahead();
  });
  for (int round = 0; round < 20; ++round) {
    Music music(mixer, files, round % 2 ? "low.wav" : "high.wav");
    music.play();
    music.reload(files);
    music.seek(0.1);
    settle();
    EXPECT_LT(listen(0.02).error_from(round % 2 ? 440 : 1000, 0.1 + ramp), 0.002);
  }
  done = true;
  decoder.join();
}

TEST_F(MixerTest, ThreeHundredSoundsStealTheOldestVoicesAndNotTheMusic) {
  Music music(mixer, files, "low.wav");
  Sound oldest(mixer, files, "high.wav");
  Sound many(mixer, files, "low.wav");
  music.play();
  oldest.play();
  for (std::size_t i = 1; i < Mixer::max_voices; ++i) many.play();
  EXPECT_TRUE(oldest.playing());
  for (int i = 0; i < 300; ++i) many.play();
  EXPECT_FALSE(oldest.playing());
  EXPECT_TRUE(music.playing());
  EXPECT_EQ(listen(0.1).peak(), 1);
}

TEST_F(MixerTest, OneTrackPlaysAtATime) {
  Music low(mixer, files, "low.wav");
  Music high(mixer, files, "high.wav");
  mixer.set_sound_volume(0);
  low.play();
  listen(0.1);
  high.play();
  listen(0.0125);
  high.play();
  EXPECT_LT(listen(0.1).error_from(1000, 0.0125), 0.002);
  EXPECT_FALSE(low.playing());
  EXPECT_EQ(low.position(), 0);
}

TEST_F(MixerTest, MusicLoopsWithoutAGapAndSeeksExactly) {
  add_asset("a.flac", sample("tones/a440.flac"));
  add_asset("a.ogg", sample("tones/a440.ogg"));
  add_asset("tiny.wav", tone(440, 1.0 / 440, 22000));
  for (const char* path : {"low.wav", "a.flac", "a.ogg", "tiny.wav"}) {
    const double tolerance = path == std::string("a.ogg") ? 0.1 : 0.001;
    Music music(mixer, files, path);
    music.set_loop(true);
    music.play();
    EXPECT_LT(listen(1.6).error_from(440), tolerance) << path;
    music.seek(music.length() * 0.613);
    settle();
    const double start = music.position();
    EXPECT_LT(listen(0.5).error_from(440, start), tolerance) << path;
    music.stop();
    settle();
  }
}

TEST_F(MixerTest, MusicThatDoesNotLoopEndsAndRewinds) {
  Music music(mixer, files, "low.wav");
  music.play();
  const Heard heard = listen(0.6);
  EXPECT_EQ(Heard::peak({heard.left.begin() + Mixer::rate / 2 + 1, heard.left.end()}), 0);
  EXPECT_FALSE(music.playing());
  EXPECT_EQ(music.position(), 0);
}

TEST_F(MixerTest, EveryFormatPlaysAsASoundAndAsMusic) {
  for (const std::string path : {"tones/a440.ogg", "tones/a440.mp3", "tones/a440.flac"}) {
    add_asset(path, sample(path));
    Sound sound(mixer, files, path);
    sound.play();
    listen(0.15);
    EXPECT_NEAR(listen(0.25).hertz(), 440, 5) << path;
    sound.stop();
    Music music(mixer, files, path);
    EXPECT_EQ(music.length(), sound.length()) << path;
    music.seek(0.25);
    music.play();
    listen(0.1);
    EXPECT_NEAR(listen(0.1).peak(), 0.5, 0.06) << path;
  }
}

TEST_F(MixerTest, AnMp3SeeksBothWays) {
  add_asset("a.mp3", sample("tones/a440_then_880.mp3"));
  Music music(mixer, files, "a.mp3");
  music.play();
  for (const auto [seconds, hertz] : {std::pair{1.15, 880}, std::pair{0.6, 440}}) {
    music.seek(seconds);
    listen(0.1);
    EXPECT_NEAR(listen(0.2).hertz(), hertz, 10);
  }
}

TEST_F(MixerTest, ALongFileIsMusicOnlyAndIsReadFromTheDisk) {
  std::string samples(Samples::max_length, '\xc0');
  add_asset("long.wav", wav(8000, samples, 8));
  EXPECT_EQ(Samples(files, "long.wav").frames.size(), Samples::max_length);
  add_asset("long.wav", wav(8000, samples + std::string(8000, '\xa0'), 8));
  expect_refused([&] { Samples(files, "long.wav"); }, {"long.wav", "limit", "Music"});
  Music music(mixer, files, "long.wav");
  music.seek(music.length() - 0.5);
  music.play();
  EXPECT_NEAR(listen(0.1).peak(), 0.25, 0.001);
}

TEST_F(MixerTest, AChangedFileSwapsInPlaceAndABadOneDoesNot) {
  Music music(mixer, files, "low.wav");
  Sound sound(mixer, files, "low.wav");
  music.play();
  sound.play();
  music.set_volume(0.5);
  sound.set_volume(0.5);
  listen(0.1025);
  add_asset("low.wav", tone(1000, 1, 44100));
  music.reload(files);
  sound.reload(files);
  add_asset("low.wav", "half saved");
  expect_refused([&] { music.reload(files); }, {"low.wav"});
  expect_refused([&] { sound.reload(files); }, {"low.wav"});
  EXPECT_LT(listen(0.6).error_from(1000, 0.1025), 0.001);
}

TEST_F(MixerTest, AFileThatIsCutShortHasItsRealLength) {
  add_asset("cut.wav", tone(440, 1).substr(0, 44 + 22050));
  EXPECT_EQ(Music(mixer, files, "cut.wav").length(), 0.5);
  add_asset("empty.wav", wav(8000, ""));
  expect_refused([&] { Samples(files, "empty.wav"); }, {"empty.wav"});
}

TEST_F(MixerTest, AFileWithTooManyChannelsIsRefused) {
  std::string bytes = tone(440, 0.1);
  bytes[22] = '\xff';
  add_asset("crowd.wav", bytes);
  expect_refused([&] { Samples(files, "crowd.wav"); }, {"crowd.wav"});
}

TEST_F(MixerTest, ADamagedFilePlaysOrIsRefusedByName) {
  std::mt19937 random(3);
  for (const std::string& whole : {tone(440, 0.1), sample("tones/a440.ogg"),
                                   sample("tones/a440.mp3"), sample("tones/a440.flac")}) {
    for (int round = 0; round < 60; ++round) {
      std::string bytes = whole.substr(0, round % 2 ? whole.size() : 1 + random() % whole.size());
      const std::size_t reach = round % 3 ? std::min<std::size_t>(64, bytes.size()) : bytes.size();
      for (int i = 0; i < round % 4; ++i) bytes[random() % reach] = static_cast<char>(random());
      AppendingFile(folder + "/assets/bad").append(bytes);
      try {
        Music music(mixer, files, "bad");
        music.set_loop(true);
        music.seek(music.length() - 0.01);
        music.play();
        EXPECT_LE(listen(0.03).peak(), 1);
      } catch (const Error& error) {
        EXPECT_NE(std::string(error.what()).find("\"bad\""), std::string::npos);
      }
    }
  }
}

TEST_F(MixerTest, WithNoDeviceFrameTimeMovesPlaybackOn) {
  AudioDevice speaker(mixer);
  Sound sound(mixer, files, "low.wav");
  Music music(mixer, files, "high.wav");
  music.set_loop(true);
  sound.play();
  music.play();
  for (int frame = 0; frame < 30; ++frame) {
    EXPECT_TRUE(sound.playing());
    speaker.step(1.0 / 60);
  }
  EXPECT_FALSE(sound.playing());
  speaker.step(1.1);
  EXPECT_NEAR(music.position(), 0.1, 1e-9);
  EXPECT_LT(listen(0.1).error_from(1000, 0.1), 0.002);
}

}  // namespace
}  // namespace gmr::audio
