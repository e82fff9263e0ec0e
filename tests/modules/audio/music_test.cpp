#include <atomic>
#include <thread>

#include "modules/audio/audio_fixture.hpp"

namespace gmr::audio {
namespace {

using MusicTest = AudioTest;

TEST_F(MusicTest, OneTrackPlaysAtATime) {
  Music low(director, bus, files, "low.wav");
  Music high(director, bus, files, "high.wav");
  director.set_sound_volume(0);
  low.play();
  listen(0.1);
  high.play();
  listen(0.0125);
  high.play();
  EXPECT_LT(listen(0.1).error_from(1000, in_blocks(0.0125)), 0.002);
  EXPECT_FALSE(low.playing());
  EXPECT_EQ(low.position(), 0);
}

TEST_F(MusicTest, MusicLoopsWithoutAGapAndSeeksExactly) {
  add_asset("a.flac", sample("tones/a440.flac"));
  add_asset("a.ogg", sample("tones/a440.ogg"));
  add_asset("a.opus", sample("tones/a440.opus"));
  add_asset("tiny.wav", tone(440, 1.0 / 440, 22000));
  for (const char* path : {"low.wav", "a.flac", "a.ogg", "a.opus", "tiny.wav"}) {
    const double tolerance = std::string_view(path).starts_with("a.o") ? 0.1 : 0.001;
    Music music(director, bus, files, path);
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

TEST_F(MusicTest, MusicThatDoesNotLoopEndsAndRewinds) {
  Music music(director, bus, files, "low.wav");
  music.play();
  const Heard heard = listen(0.6);
  EXPECT_EQ(Heard::peak({heard.left.begin() + output_rate / 2 + block_frames, heard.left.end()}),
            0);
  EXPECT_FALSE(music.playing());
  EXPECT_EQ(music.position(), 0);
}

TEST_F(MusicTest, AChangedFileSwapsInPlaceAndABadOneDoesNot) {
  Music music(director, bus, files, "low.wav");
  Sound sound(director, bus, files, "low.wav");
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
  settle();
  EXPECT_LT(listen(0.6).error_from(1000, in_blocks(0.1025) + block_seconds), 0.001);
}

TEST_F(MusicTest, NoStartStopPauseOrSeekClicks) {
  Music music(director, bus, files, "flat.wav");
  music.play();
  expect_smooth_way_to(0.5);
  music.pause();
  expect_smooth_way_to(0);
  music.resume();
  expect_smooth_way_to(0.5);
  music.seek(1.9);
  expect_smooth_way_to(0.5);
  expect_smooth_way_to(0, 0.1);  // its own end
  music.seek(0.5);
  music.play();
  expect_smooth_way_to(0.5);
  Bus quiet(mixer, 2);
  quiet.set_volume(0.5);
  music.set_bus(quiet);
  expect_smooth_way_to(0.25);
  music.stop();
  expect_smooth_way_to(0);
}

TEST_F(MusicTest, ALoopGoesBackToItsLoopStart) {
  // A steady level for 0.1 s, and then a tone.
  add_asset("intro.wav", wav(22050, std::string(4410, 0x20) + tone(440, 0.2).substr(44)));
  for (const bool set_while_playing : {false, true}) {
    Music music(director, bus, files, "intro.wav");
    music.set_loop(true);
    if (!set_while_playing) music.set_loop_start(0.1);
    music.play();
    const double lead = set_while_playing ? 0.416 : 0.112;  // into the second round, or the first
    EXPECT_NEAR(listen(lead).left_at(lead - 0.05), 0.25, 0.002);
    music.set_loop_start(0.1);
    EXPECT_LT(listen(2).error_from(440, lead), 0.001);
    EXPECT_NEAR(music.position(), 0.1 + std::fmod(lead, 0.1), 1e-6);
    music.set_loop(false);
    EXPECT_LT(listen(0.16).error_from(440, lead), 0.001);
    listen(0.05);
    EXPECT_EQ(listen(0.05).peak(), 0);
  }
}

TEST_F(MusicTest, ACrossFadeKeepsItsPower) {
  Music old(director, bus, files, "flat.wav");
  Music next(director, bus, files, "flat.wav");
  old.set_pan(0);
  next.set_pan(1);
  old.play();
  listen(0.1);
  next.play(0.8);
  EXPECT_FALSE(old.playing());
  const Heard heard = listen(0.9);
  for (std::size_t i = block_frames; i < 0.79 * output_rate; i += 100) {
    ASSERT_NEAR(std::hypot(heard.left[i], heard.right[i]), 0.5, 0.001);
  }
  EXPECT_NEAR(heard.left_at(0.4), 0.5 / std::numbers::sqrt2, 0.001);
  expect_smooth_way_to(0);

  // Back to a track that is still fading out.
  old.play(0.8);
  listen(0.2);
  next.play(0.2);
  expect_smooth_way_to(0, 0.21);
  EXPECT_NEAR(listen(0.01).right.back(), 0.5, 0.005);
}

TEST_F(MusicTest, AFadeOutIsCutShortByTheNextTrackOrAnotherStop) {
  Music music(director, bus, files, "flat.wav");
  Music silent(director, bus, files, "low.wav");
  silent.set_volume(0);
  for (const bool by_next : {false, true}) {
    music.play();
    listen(0.1);
    music.stop(0.8);
    EXPECT_FALSE(music.playing());
    expect_smooth_way_to(0.25, 0.4);
    by_next ? silent.play() : music.stop();
    expect_smooth_way_to(0);
  }
}

TEST_F(MusicTest, MusicFadesAndWaitsWhenTheDecoderFallsBehind) {
  add_asset("long.wav", wav(48000, std::string(400'000, 0x40)));
  Music music(director, bus, files, "long.wav");
  music.play();
  float last = listen(0.02).left.back();
  std::vector<float> out(std::size_t{2} * 300 * block_frames);
  mixer.mix(out);
  for (const float sample : out) ASSERT_NEAR(sample, std::exchange(last, sample), 0.005);
  EXPECT_EQ(last, 0);
  EXPECT_NEAR(listen(0.02).left.back(), 0.5, 0.005);
}

TEST_F(MusicTest, ADeviceThatComesLateJoinsAtThePointReached) {
  Music music(director, bus, files, "high.wav");
  music.set_loop(true);
  music.play();
  listen(0.1);
  music.seek(0);
  director.begin_frame();
  director.end_frame(1.1, listener, false);
  EXPECT_NEAR(music.position(), 0.1, 1e-9);
  settle();
  EXPECT_LT(listen(0.1).error_from(1000, 0.1 + block_seconds), 0.002);
}

TEST_F(MusicTest, AnythingMayChangeWhileOtherThreadsMixAndDecode) {
  std::atomic<bool> done = false;
  std::atomic<int> loud_blocks = 0;
  std::thread decoder([&] {
    for (; !done; std::this_thread::yield()) mixer.decode_ahead();
  });
  std::thread device([&] {
    for (Block block; !done; std::this_thread::yield()) {
      mixer.mix(block);
      loud_blocks += *std::max_element(block.begin(), block.end()) > 0.1F ? 1 : 0;
    }
  });
  for (int round = 0; round < 20; ++round) {
    Music music(director, bus, files, round % 2 ? "low.wav" : "high.wav");
    Sound sound(director, bus, files, "low.wav");
    const auto voice = start(sound, {.loop = true});
    music.play(0.01);
    director.end_frame(0.01, listener, true);
    music.set_loop(true);
    music.set_loop_start(0.2);
    bus.set_reverb(round % 2);
    bus.set_low_pass(2000 + 100 * round);
    director.end_frame(0.01, listener, round % 5 != 0);
    music.reload(files);
    sound.reload(files);
    director.end_frame(0.01, listener, true);
    for (const int before = loud_blocks; loud_blocks < before + 2;) std::this_thread::yield();
    EXPECT_NEAR(music.position(), 0.03, 1e-9);
  }
  done = true;
  decoder.join();
  device.join();
}

}  // namespace
}  // namespace gmr::audio
