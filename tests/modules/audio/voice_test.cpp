#include "modules/audio/audio_fixture.hpp"

namespace gmr::audio {
namespace {

using VoiceTest = AudioTest;

TEST_F(VoiceTest, ASoundPlaysOnceAtItsOwnRate) {
  Sound sound(director, bus, files, "low.wav");
  sound.play();
  EXPECT_LT(listen(0.496).error_from(440), 0.001);
  EXPECT_TRUE(sound.playing());
  settle();
  EXPECT_FALSE(sound.playing());
  settle();
  EXPECT_EQ(listen(0.1).peak(), 0);
}

TEST_F(VoiceTest, VolumesMultiply) {
  Sound sound(director, bus, files, "low.wav");
  sound.set_volume(0.8);
  master.set_volume(0.5);
  director.set_sound_volume(0.5);
  director.set_music_volume(0);
  sound.play({.volume = 0.5});
  EXPECT_NEAR(listen(0.1).peak(), 0.05, 0.001);
}

TEST_F(VoiceTest, PanTurnsTheFarSideDown) {
  Sound sound(director, bus, files, "low.wav");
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

TEST_F(VoiceTest, PitchChangesFrequencyAndLength) {
  Sound sound(director, bus, files, "low.wav");
  sound.set_pitch(2);
  sound.play();
  EXPECT_NEAR(listen(0.25).hertz(), 880, 5);
  settle();
  EXPECT_FALSE(sound.playing());
}

TEST_F(VoiceTest, PlayingsOverlapAndPauseTogether) {
  Sound sound(director, bus, files, "low.wav");
  sound.set_volume(0.5);
  sound.play();
  sound.play();
  EXPECT_NEAR(listen(0.1).peak(), 0.5, 0.001);
  sound.pause();
  settle();
  EXPECT_EQ(listen(1).peak(), 0);
  sound.resume();
  settle();
  EXPECT_LT(listen(0.1).error_from(440, in_blocks(0.1) + block_seconds), 0.001);
}

TEST_F(VoiceTest, ALoopHasNoGap) {
  add_asset("tiny.wav", tone(440, 1.0 / 440, 22000));
  for (const char* path : {"low.wav", "tiny.wav"}) {
    Sound sound(director, bus, files, path);
    const auto voice = start(sound, {.loop = true});
    EXPECT_LT(listen(1.6).error_from(440), 0.001) << path;
    voice->stop();
    settle();
  }
}

TEST_F(VoiceTest, NoStartStopPauseOrChangeClicks) {
  Sound sound(director, bus, files, "flat.wav");
  auto voice = start(sound);
  expect_smooth_way_to(0.5);
  voice->pause();
  expect_smooth_way_to(0);
  voice->resume();
  expect_smooth_way_to(0.5);
  voice->set_volume(0.2);
  expect_smooth_way_to(0.1);
  voice->set_volume(1);
  voice->set_pan(1);
  expect_smooth_way_to(0);
  voice->set_pan(0.5);
  director.set_sound_volume(0.5);
  expect_smooth_way_to(0.25);
  director.set_sound_volume(1);
  expect_smooth_way_to(0.5);
  voice->stop();
  expect_smooth_way_to(0);
  voice = start(sound, {{.pitch = 10}});
  expect_smooth_way_to(0.5);
  expect_smooth_way_to(0, 0.25);  // its own end
  EXPECT_FALSE(voice->live());
}

TEST_F(VoiceTest, AGlideIsAsLongInSmallPiecesOfOutput) {
  Sound sound(director, bus, files, "flat.wav");
  sound.play();
  listen(0.1);
  sound.stop();
  std::array<float, 16> piece{};
  for (int i = 0; i < 16; ++i) mixer.mix(piece);
  EXPECT_NEAR(piece.back(), 0.25, 0.001);
}

TEST_F(VoiceTest, FadesAreStraightLinesFromThePresentLevel) {
  Sound sound(director, bus, files, "flat.wav");
  const auto voice = start(sound, {.loop = true, .fade = 0.8});
  const Heard rising = listen(0.4);
  EXPECT_NEAR(rising.left_at(0.2), 0.125, 0.001);
  voice->stop(0.4);
  EXPECT_NEAR(listen(0.208).left_at(0.2), 0.125, 0.001);
  voice->stop(5);  // which would end it later
  EXPECT_TRUE(voice->playing());
  expect_smooth_way_to(0, 0.2);
  EXPECT_FALSE(voice->live());
}

TEST_F(VoiceTest, APlacedVoiceFollowsItsTransform) {
  TransformWorld world;
  Transform transform(world);
  Sound sound(director, bus, files, "flat.wav");
  listener = {.position = {100, 50}, .range = 20};
  const auto voice = start(sound, {.loop = true, .place = Place{&transform}});
  const auto expect_heard = [&](Vec2 position, double left, double right) {
    transform.set_position(position);
    expect_smooth_way_to(left);
    EXPECT_NEAR(listen(0.01).right.back(), right, 0.001);
  };
  expect_heard({100, 50}, 0.5, 0.5);
  expect_heard({100, 60}, 0.25, 0.25);
  expect_heard({110, 50}, 0.125, 0.25);
  expect_heard({90, 50}, 0.25, 0.125);
  expect_heard({120, 50}, 0, 0);
  expect_heard({1e308, -1e308}, 0, 0);
  listener.right = {0, 1};
  expect_heard({100, 60}, 0.125, 0.25);
  const auto wide = start(sound, {.place = Place{.point = {200, 50}}, .range = 400});
  voice->stop();
  expect_smooth_way_to(0.375);
}

TEST_F(VoiceTest, AVoiceIsSilentWhileItsSceneWaits) {
  Scope scene;
  Sound sound(director, bus, files, "flat.wav");
  const RunningThings::Enter enter(things, &scene);
  const auto voice = start(sound);
  expect_smooth_way_to(0);
  things.set_active(scene, true);
  expect_smooth_way_to(0.5);
  things.set_active(scene, false);
  expect_smooth_way_to(0, 2.5);
  things.set_active(scene, true);
  expect_smooth_way_to(0.5);
  things.unload(scene);
  expect_smooth_way_to(0);
}

TEST_F(VoiceTest, ACrowdStealsTheOldestWithNoClickAndLeavesLoopsAndMusic) {
  Music music(director, bus, files, "low.wav");
  Sound oldest(director, bus, files, "flat.wav");
  Sound many(director, bus, files, "low.wav");
  music.set_volume(0);
  many.set_volume(0);
  music.play();
  const auto loop = start(many, {.loop = true});
  oldest.play();
  for (std::size_t i = 1; i < Director::max_one_shots; ++i) many.play();
  expect_smooth_way_to(0.5);
  for (int i = 0; i < 300; ++i) many.play();
  EXPECT_FALSE(oldest.playing());
  expect_smooth_way_to(0);
  EXPECT_TRUE(music.playing());
  EXPECT_TRUE(loop->playing());
  many.set_volume(1);
  EXPECT_EQ(listen(0.1).peak(), 1);

  std::vector<std::unique_ptr<Voice>> loops;
  while (loop->playing()) loops.push_back(start(many, {.loop = true}));
  EXPECT_EQ(loops.size(), Director::max_loops);
}

TEST_F(VoiceTest, ALoopGoesOnThroughAReloadOfAShorterFile) {
  Sound sound(director, bus, files, "flat.wav");
  const auto voice = start(sound, {.loop = true});
  expect_smooth_way_to(0.5, 1);
  add_asset("flat.wav", wav(22050, std::string(1000, 0x20)));
  sound.reload(files);
  expect_smooth_way_to(0.25, 0.2);
  EXPECT_TRUE(voice->playing());
}

TEST_F(VoiceTest, AVoiceEndsInTheSameFrameWhateverTheDeviceDoes) {
  Sound sound(director, bus, files, "low.wav");
  for (const int blocks_a_frame : {-1, 0, 1, 3, 20}) {  // -1 is no device
    const auto voice = start(sound);
    int frames = 0;
    for (Block block; voice->playing(); ++frames) {
      director.end_frame(1.0 / 60, listener, blocks_a_frame >= 0);
      for (int i = 0; i < blocks_a_frame; ++i) mixer.mix(block);
    }
    EXPECT_EQ(frames, 30);
  }
}

TEST_F(VoiceTest, ADeviceThatIsBehindPlaysTheWholeSound) {
  Sound sound(director, bus, files, "low.wav");
  sound.play();
  while (sound.playing()) director.end_frame(1.0 / 60, listener, true);
  EXPECT_LT(listen(0.496).error_from(440), 0.001);
}

TEST_F(VoiceTest, TheTimeThatALevelTookToLoadIsNotTakenFromWhatItStarted) {
  Sound sound(director, bus, files, "low.wav");
  const auto older = start(sound);
  listen(0.1);
  director.begin_frame();
  const auto newer = start(sound);
  director.end_frame(1.0 / 60, listener, true);
  director.begin_frame();
  director.end_frame(3, listener, true);
  EXPECT_FALSE(older->playing());
  EXPECT_TRUE(newer->playing());
}

}  // namespace
}  // namespace gmr::audio
