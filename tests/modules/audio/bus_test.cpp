#include "modules/audio/audio_fixture.hpp"

namespace gmr::audio {
namespace {

using BusTest = AudioTest;

TEST_F(BusTest, ABusScalesItsOwnSoundsAndTheMasterScalesAll) {
  Bus other(mixer, 2);
  Sound sound(director, bus, files, "flat.wav");
  other.set_muted(true);
  sound.play({.volume = 0.5, .bus = &other});
  EXPECT_EQ(listen(0.02).peak(), 0);
  sound.play({.volume = 0.5});
  expect_smooth_way_to(0.25);
  other.set_muted(false);
  expect_smooth_way_to(0.5);
  bus.set_volume(0.2);
  expect_smooth_way_to(0.3);
  master.set_volume(0.5);
  expect_smooth_way_to(0.15);
}

TEST_F(BusTest, TheLowPassFallsByTwelveDecibelsAnOctave) {
  Sound sound(director, bus, files, "high.wav");
  const auto voice = start(sound, {.loop = true});
  for (const double cutoff : {250.0, 1000.0, 8000.0}) {
    bus.set_low_pass(cutoff);
    listen(0.1);
    EXPECT_NEAR(listen(0.05).peak(), 0.5 / std::sqrt(1 + std::pow(1000 / cutoff, 4)), 0.002);
  }
}

TEST_F(BusTest, ChangingTheLowPassDoesNotClick) {
  Sound sound(director, bus, files, "flat.wav");
  const auto voice = start(sound, {.loop = true});
  expect_smooth_way_to(0.5);
  for (const double cutoff : {20'000, 300, 20'000, 0, 300, 0}) {
    bus.set_low_pass(cutoff > 0 ? std::optional(cutoff) : std::nullopt);
    expect_smooth_way_to(0.5, 0.15);
  }
  bus.set_low_pass(50);
  expect_smooth_way_to(0.5, 0.15);
  voice->stop();
  expect_smooth_way_to(0, 0.3);
}

TEST_F(BusTest, ReverbRingsOnAfterTheSoundAndDiesAway) {
  Sound sound(director, bus, files, "low.wav");
  const auto ring_after = [&](double amount) {
    bus.set_reverb(amount);
    listen(0.5);
    sound.play({.volume = 0.2});
    listen(0.6);
    const double ring = listen(0.1).peak();
    listen(4.4);
    EXPECT_LT(listen(0.2).peak(), 1e-4);
    return ring;
  };
  const double full = ring_after(1);
  EXPECT_GT(full, 0.01);
  EXPECT_NEAR(ring_after(0.5), full / 2, 0.001);

  sound.play();
  listen(0.6);
  bus.set_muted(true);
  settle();
  EXPECT_EQ(listen(0.1).peak(), 0);
}

}  // namespace
}  // namespace gmr::audio
