#include "modules/animation/read_sheet.hpp"

#include "files/disk_fixture.hpp"
#include "modules/animation/frame_sequence.hpp"

namespace gmr {
namespace {

class SheetJson : public DiskTest {
 protected:
  SheetJson() { log.capture = &warnings; }

  Sheet read(const std::string& frames, const std::string& meta = "") {
    add_asset("art/hero.json", text(R"({"frames":)", frames, R"(,"meta":{)", meta, "}}"));
    return read_sheet(files, "art/hero.json", log).sheet;
  }

  static std::string frame(int x, const std::string& more = "") {
    return text(R"({"frame":{"x":)", x, R"(,"y":0,"w":8,"h":8})", more, "}");
  }

  Sheet read_tag(const std::string& fields) {
    return read(text("[", frame(0), ",", frame(8), ",", frame(16), "]"),
                text(R"("frameTags":[{"name":"run",)", fields, "}]"));
  }

  // The frames that a tag shows when it does not loop.
  std::string film(const std::string& fields) {
    const Sheet sheet = read_tag(fields);
    const FrameSequence sequence = FrameSequence::of_tag(sheet.tags.at(0), sheet);
    std::string frames;
    for (int i = 0; i < sequence.length; ++i) append(frames, sequence.at(i).frame);
    return sequence.loops ? frames + "..." : frames;
  }

  std::string warnings;
  Log log;
};

TEST_F(SheetJson, AFileWithoutTagsHasOneOfAllItsFrames) {
  const Sheet sheet = read(text("[", frame(0, R"(,"duration":250)"), ",", frame(8), "]"));
  EXPECT_EQ(sheet.frames.at(0).seconds, 0.25);
  EXPECT_EQ(sheet.frames.at(1).source, (Rect{8, 0, 8, 8}));
  EXPECT_EQ(sheet.tags.at(0).name, "default");
  EXPECT_EQ(sheet.tags.at(0).frames, (std::vector{0, 1}));
}

TEST_F(SheetJson, AHashIsOrderedByItsNumbersOrElseAsItComes) {
  const auto order = [&](std::string_view a, std::string_view b, std::string_view c) {
    const Sheet sheet = read(
        text("{\"", a, "\":", frame(1), ",\"", b, "\":", frame(2), ",\"", c, "\":", frame(3), "}"));
    return text(sheet.frames[0].source.x, sheet.frames[1].source.x, sheet.frames[2].source.x);
  };
  EXPECT_EQ(order("orc2 1.ase", "orc2 10.ase", "orc2 2.ase"), "132");
  EXPECT_EQ(order("10", "11", "9"), "312");
  EXPECT_EQ(order("run 1", "run 2", "idle 0"), "123");
  EXPECT_EQ(order("b", "a", ""), "123");
}

TEST_F(SheetJson, FramesThatTheTagsDoNotCountGiveAWarning) {
  const auto warns = [&](std::string_view a, std::string_view b, std::string_view c) {
    const auto named = [](std::string_view name) {
      return frame(0, text(R"(,"filename":"hero )", name, R"(.aseprite")"));
    };
    add_asset("hero.json", text(R"({"frames":[)", named(a), ",", named(b), ",", named(c),
                                R"(],"meta":{"frameTags":[{"name":"run","from":0,"to":1}]}})"));
    std::string said;
    Log own;
    own.capture = &said;
    read_sheet(files, "hero.json", own);
    return said.find("Split Layers") != std::string::npos;
  };
  EXPECT_FALSE(warns("0", "1", "2"));
  EXPECT_FALSE(warns("1", "2", "3"));
  EXPECT_FALSE(warns("#run 0", "#run 1", "#idle 0"));
  EXPECT_FALSE(warns("a", "b", "c"));
  EXPECT_TRUE(warns("0", "2", "3"));
  EXPECT_TRUE(warns("(Body) 0", "(Body) 1", "(Hat) 0"));
  EXPECT_TRUE(warns("#idle 0", "#run 0", "#run 1"));
}

TEST_F(SheetJson, DirectionsAndRepeatsPlayAsTheFormatSays) {
  const auto all = [&](std::string_view direction, int repeat) {
    return film(
        text(R"("from":0,"to":2,"direction":")", direction, R"(","repeat":")", repeat, "\""));
  };
  EXPECT_EQ(all("forward", 0), "012...");
  EXPECT_EQ(all("forward", 2), "012012");
  EXPECT_EQ(all("reverse", 1), "210");
  EXPECT_EQ(all("pingpong", 0), "01210...");
  EXPECT_EQ(all("pingpong", 1), "012");
  EXPECT_EQ(all("pingpong", 2), "01210");
  EXPECT_EQ(all("pingpong_reverse", 3), "2101210");
  EXPECT_EQ(film(R"("from":1,"to":1,"direction":"pingpong","repeat":2)"), "11");
  EXPECT_EQ(film(R"("from":1,"to":2,"direction":"pingpong","repeat":3)"), "1212");
}

TEST_F(SheetJson, TrimIsKeptAndInnerPaddingIsNot) {
  const std::string trim =
      R"(,"spriteSourceSize":{"x":3,"y":5,"w":6,"h":6},"sourceSize":{"w":16,"h":32})";
  const SheetFrame padded = read(text("[", frame(8, trim), "]")).frames.at(0);
  EXPECT_EQ(padded.source, (Rect{9, 1, 6, 6}));
  EXPECT_EQ(padded.trim, (Trim{3, 5, 16, 32}));
}

TEST_F(SheetJson, TheImageIsFoundFromTheFile) {
  const auto image = [&](const std::string& meta) {
    return read(text("[", frame(0), "]"), meta).image;
  };
  EXPECT_EQ(image(""), "art/hero.png");
  EXPECT_EQ(image(R"("image":"..\\png\\h\u00e9ros.png")"), "png/héros.png");
  EXPECT_EQ(image(R"("image":"C:\\work\\a.png")"), "art/a.png");
  expect_refused([&] { image(R"("image":"../../a.png")"); }, {"art/hero.json", "a.png"});
  add_asset("art/b.png", "");
  add_asset("png/c.png", "");
  EXPECT_EQ(image(R"("image":"../../work/b.png")"), "art/b.png");
  EXPECT_EQ(image(R"("image":"png/c.png")"), "png/c.png");
}

TEST_F(SheetJson, ATagCountsTheFramesOfItsOwnSpriteInAnyKeyOrder) {
  const auto starts = [&](std::initializer_list<std::pair<const char*, int>> frames,
                          std::string_view tag, int from) {
    std::string hash;
    for (const auto& [name, x] : frames)
      hash += text(hash.empty() ? "{\"" : ",\"", name, "\":", frame(x));
    const Sheet sheet = read(hash + "}", text(R"("frameTags":[{"name":")", tag, R"(","from":)",
                                              from, R"(,"to":)", from, "}]"));
    return sheet.frames.at(sheet.tags.at(0).frames.at(0)).source.x;
  };
  EXPECT_EQ(starts({{"hero-0", 0}, {"bat-0", 8}, {"bat-1", 16}}, "bat-fly", 1), 16);
  EXPECT_EQ(starts({{"bat-1", 16}, {"hero-0", 0}, {"bat-0", 8}}, "bat-fly", 1), 16);
  EXPECT_EQ(starts({{"bat 1.ase", 0}, {"bat_big 1.ase", 8}}, "bat_big fly up", 0), 8);
  EXPECT_EQ(starts({{"idle-0", 0}, {"run-0", 8}, {"run-1", 16}}, "run", 1), 8);
}

TEST_F(SheetJson, AnAnimationWithAnUnknownFrameIsLeftOut) {
  add_asset("a.json", text("\xEF\xBB\xBF{\r\n", R"("animations":{"ok":["b","a.png"],"bad":["c"]},)",
                           R"("textures":[{"image":"b.png","frames":{"a.png":)", frame(0),
                           R"(,"b.png":)", frame(8), "}}]}"));
  const Sheet sheet = read_sheet(files, "a.json", log).sheet;
  EXPECT_EQ(sheet.image, "b.png");
  EXPECT_EQ(sheet.tags.at(0).frames, (std::vector{1, 0}));
  EXPECT_EQ(sheet.tags.at(1).name, "default");
  EXPECT_NE(warnings.find("\"bad\" is left out"), std::string::npos);
}

TEST_F(SheetJson, OfTwoTagsWithOneNameTheFirstIsUsed) {
  EXPECT_EQ(film(R"("from":0,"to":1},{"name":"run","from":2,"to":2)"), "01...");
  EXPECT_NE(warnings.find("\"run\""), std::string::npos);
}

TEST_F(SheetJson, ErrorsNameTheFileAndThePlace) {
  const auto one = [&](const std::string& more) { read(text("[", frame(0, more), "]")); };
  expect_refused([&] { read("[]"); }, {"art/hero.json", "frames"});
  expect_refused([&] { read("[3]"); }, {"frames[0].frame.x", "missing"});
  expect_refused([&] { read("[{"); }, {"art/hero.json"});
  expect_refused([&] { one(R"(,"duration":0)"); }, {"frames[0].duration", "0"});
  expect_refused([&] { read_tag(R"("from":0,"to":3)"); }, {"\"run\"", "last frame is 2"});
  expect_refused([&] { read_tag(R"("from":2,"to":1)"); }, {"\"run\".to"});
  expect_refused([&] { read_tag(R"("from":0,"to":1,"repeat":"x")"); }, {"repeat"});
  expect_refused([&] { read_tag(R"("from":0,"to":1,"direction":"up")"); }, {"up", "pingpong"});
  expect_refused([&] { read_sheet(files, "hero.png", log); }, {"only an image"});
}

}  // namespace
}  // namespace gmr
