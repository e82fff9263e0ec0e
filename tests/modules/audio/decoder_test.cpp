#include <random>

#include "modules/audio/audio_fixture.hpp"

namespace gmr::audio {
namespace {

using DecoderTest = AudioTest;

TEST_F(DecoderTest, EveryFormatPlaysAsASoundAndAsMusic) {
  for (const std::string path : {"tones/a440.ogg", "tones/a440.mp3", "tones/a440.flac",
                                 "tones/a440.opus", "tones/a440_skeleton.ogg"}) {
    add_asset(path, sample(path));
    Sound sound(director, bus, files, path);
    sound.play();
    listen(0.15);
    EXPECT_NEAR(listen(0.25).hertz(), 440, 5) << path;
    sound.stop();
    Music music(director, bus, files, path);
    EXPECT_EQ(music.length(), sound.length()) << path;
    music.seek(0.25);
    music.play();
    listen(0.1);
    EXPECT_NEAR(listen(0.1).peak(), 0.5, 0.06) << path;
  }
}

TEST_F(DecoderTest, AnMp3SeeksBothWays) {
  add_asset("a.mp3", sample("tones/a440_then_880.mp3"));
  Music music(director, bus, files, "a.mp3");
  music.play();
  for (const auto [seconds, hertz] : {std::pair{1.15, 880}, std::pair{0.6, 440}}) {
    music.seek(seconds);
    listen(0.1);
    EXPECT_NEAR(listen(0.2).hertz(), hertz, 10);
  }
}

TEST_F(DecoderTest, ALongFileIsMusicOnlyAndIsReadFromTheDisk) {
  std::string samples(Samples::max_length, '\xc0');
  add_asset("long.wav", wav(8000, samples, 8));
  EXPECT_EQ(Samples(files, "long.wav").frames.size(), Samples::max_length);
  add_asset("long.wav", wav(8000, samples + std::string(8000, '\xa0'), 8));
  expect_refused([&] { Samples(files, "long.wav"); }, {"long.wav", "limit", "Music"});
  Music music(director, bus, files, "long.wav");
  music.seek(music.length() - 0.5);
  music.play();
  EXPECT_NEAR(listen(0.1).peak(), 0.25, 0.001);
}

TEST_F(DecoderTest, AFileThatIsCutShortHasItsRealLength) {
  add_asset("cut.wav", tone(440, 1).substr(0, 44 + 22050));
  EXPECT_EQ(Music(director, bus, files, "cut.wav").length(), 0.5);
  add_asset("empty.wav", wav(8000, ""));
  expect_refused([&] { Samples(files, "empty.wav"); }, {"empty.wav"});
}

TEST_F(DecoderTest, AFileWithTooManyChannelsIsRefused) {
  std::string bytes = tone(440, 0.1);
  bytes[22] = '\xff';
  add_asset("crowd.wav", bytes);
  expect_refused([&] { Samples(files, "crowd.wav"); }, {"crowd.wav"});
}

TEST_F(DecoderTest, ADamagedFilePlaysOrIsRefusedByName) {
  std::mt19937 random(3);
  for (const std::string& whole :
       {tone(440, 0.1), sample("tones/a440.ogg"), sample("tones/a440.mp3"),
        sample("tones/a440.flac"), sample("tones/a440.opus")}) {
    for (int round = 0; round < 60; ++round) {
      std::string bytes = whole.substr(0, round % 2 ? whole.size() : 1 + random() % whole.size());
      const std::size_t reach = round % 3 ? std::min<std::size_t>(64, bytes.size()) : bytes.size();
      for (int i = 0; i < round % 4; ++i) bytes[random() % reach] = static_cast<char>(random());
      AppendingFile(folder + "/assets/bad").append(bytes);
      try {
        Music music(director, bus, files, "bad");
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

TEST_F(DecoderTest, AnOggThatIsCutShortPlaysWhatIsThere) {
  const std::string whole = sample("../../../../examples/tanks/game/assets/sounds/title.ogg");
  add_asset("whole.ogg", whole);
  add_asset("cut.ogg", whole.substr(0, whole.size() / 2));
  const double share = Music(director, bus, files, "cut.ogg").length() /
                       Music(director, bus, files, "whole.ogg").length();
  EXPECT_NEAR(share, 0.5, 0.15);

  const std::string pages = whole.substr(0, whole.rfind("OggS", whole.size() / 2));
  add_asset("pages.ogg", pages);
  add_asset("tagged.ogg", pages + "TAG" + std::string(125, ' '));
  for (const char* name : {"pages.ogg", "tagged.ogg"}) {
    EXPECT_EQ(Music(director, bus, files, name).length(),
              Music(director, bus, files, "cut.ogg").length());
  }
}

TEST_F(DecoderTest, OggFilesThatWereJoinedPlayUpToAChangeOfRate) {
  add_asset("three.ogg", sample("tones/a440_skeleton.ogg") +
                             sample("tones/a440_front_left_of_6.ogg") + sample("tones/a440.ogg"));
  Sound sound(director, bus, files, "three.ogg");
  EXPECT_EQ(sound.length(), 1);
  sound.play();
  EXPECT_NEAR(Heard::peak(listen(0.48).right), 0.5, 0.06);
  listen(0.05);
  const Heard surround = listen(0.4);
  EXPECT_GT(Heard::peak(surround.left), 0.2);
  EXPECT_LT(Heard::peak(surround.right), 0.05);
}

TEST_F(DecoderTest, ALargeOggIsReadFromTheDisk) {
  for (const char* path : {"tones/a440.ogg", "tones/a440.opus"}) {
    add_asset("large.ogg", sample(path) + std::string(9 << 20, ' '));
    Music music(director, bus, files, "large.ogg");
    EXPECT_EQ(music.length(), 0.5) << path;
    music.play();
    EXPECT_NEAR(listen(0.25).hertz(), 440, 10) << path;
  }
}

TEST_F(DecoderTest, ACodecThatWeLackIsNamed) {
  const std::string page = "OggS" + std::string(24, '\0');
  for (const auto& [bytes, name] :
       {std::pair{page + "Speex   1.2", "Speex"}, std::pair{page + "\200theora", "Theora"},
        std::pair{page + "OpusHead", "Ogg Opus file is damaged"},
        std::pair{std::string(4, '\0') + "ftypM4A ", "M4A"},
        std::pair{std::string("MThd"), "MIDI"}}) {
    add_asset("other.ogg", bytes);
    expect_refused([&] { Samples(files, "other.ogg"); }, {"other.ogg", name});
  }
}

TEST_F(DecoderTest, SamplesFromAGameAreClippedAndKeepTheirSides) {
  std::vector<double> levels;
  for (int i = 0; i < 800; ++i) levels.insert(levels.end(), {0.25, -7});
  Sound sound(director, bus, Samples(levels, 8000, 2));
  EXPECT_EQ(sound.length(), 0.1);
  sound.play();
  const Heard heard = listen(0.05);
  EXPECT_FLOAT_EQ(heard.left.back(), 0.25);
  EXPECT_FLOAT_EQ(heard.right.back(), -1);
}

}  // namespace
}  // namespace gmr::audio
