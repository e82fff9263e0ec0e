#include <sys/resource.h>
#include <sys/stat.h>

#include <thread>

#include "files/disk_fixture.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;
using FilesTest = DiskTest;
using Names = std::vector<std::string>;

TEST_F(FilesTest, APathHasOneSpelling) {
  EXPECT_EQ(Files::normalize("./a//b\\c.png"), "a/b/c.png");
  EXPECT_EQ(Files::normalize("v1..2.txt"), "v1..2.txt");
  EXPECT_EQ(Files::normalize("セーブ/Zoë"), "セーブ/Zoë");
  EXPECT_EQ(Files::normalize("."), "");
}

TEST_F(FilesTest, RefusesPathsThatCouldLeaveTheRoot) {
  for (const char* path : {"..", "../a", "a/../b", "a\\..\\b"}) {
    expect_refused([&] { Files::normalize(path); }, {"\"..\""});
  }
  for (const char* path : {"/a", "\\a", "C:/a", "c:a", "./C:/a", "\\\\host\\a"}) {
    expect_refused([&] { Files::normalize(path); }, {"absolute"});
  }
  expect_refused([] { Files::normalize({"a\0b", 3}); }, {"NUL"});
  expect_refused([] { Files::normalize("a\xc0\xaf"); }, {"UTF-8"});
  EXPECT_EQ(Files::normalize(std::string(1024, 'a')).size(), 1024);
  expect_refused([] { Files::normalize(std::string(1025, 'a')); }, {"limit"});
}

TEST_F(FilesTest, APathInAFileIsRelativeToIt) {
  EXPECT_EQ(Files::beside("maps/one.tmx", "tiles.png"), "maps/tiles.png");
  EXPECT_EQ(Files::beside("maps/one.tmx", "..\\art\\tiles.png"), "art/tiles.png");
  expect_refused([] { Files::beside("maps/one.tmx", "../../a.png"); }, {"one.tmx", "outside"});
  expect_refused([] { Files::beside("one.tmx", "D:\\a.png"); }, {"one.tmx", "absolute"});
}

TEST_F(FilesTest, WritesListsAndRemoves) {
  static int changes;
  changes = 0;
  files.on_data_changed = [] { ++changes; };
  EXPECT_EQ(files.list(Root::data, ""), Names{});
  for (const char* path : {"s/b", "s/a", "s/deep/c"}) files.write(Root::data, path, {"x\0y", 3});
  EXPECT_EQ(files.read(Root::data, "s\\a"), std::string("x\0y", 3));
  EXPECT_EQ(files.list(Root::data, "s"), (Names{"a", "b"}));
  EXPECT_TRUE(files.remove(Root::data, "s/a"));
  EXPECT_FALSE(files.remove(Root::data, "s/a"));
  EXPECT_FALSE(files.exists(Root::data, "s/a"));
  EXPECT_EQ(changes, 4);
  expect_refused([&] { files.write(Root::data, "s", ""); }, {"folder"});
  expect_refused([&] { files.write(Root::data, "s/b/c", ""); }, {"cannot write"});
  expect_refused([&] { files.write(Root::assets, "a", ""); }, {"read-only"});
}

TEST_F(FilesTest, ANameMayBeAsLongAsTheSystemAllows) {
  files.write(Root::data, std::string(255, 'n'), "fits");
  EXPECT_EQ(files.read(Root::data, std::string(255, 'n')), "fits");
  expect_refused([&] { files.write(Root::data, std::string(256, 'n'), ""); }, {"too long"});
}

TEST_F(FilesTest, AMissingFileSuggestsTheRightPath) {
  add_asset("art/hero.png", "");
  for (const char* path :
       {"art/hreo.png", "art/hero", "art/hero.jpg", "Art/hero.png", "assets/art/hero.png"}) {
    expect_refused([&] { files.read(Root::assets, path); }, {path, "mean \"art/hero.png\""});
  }
  expect_refused([&] { files.read(Root::data, "art/hero.png"); }, {"root: :assets"});
}

TEST_F(FilesTest, LetterCaseMustMatch) {
  files.write(Root::data, "save.json", "1");
  EXPECT_FALSE(files.exists(Root::data, "Save.json"));
  expect_refused([&] { files.read(Root::data, "Save.json"); }, {"letter case"});
  expect_refused([&] { files.write(Root::data, "Save.json", "2"); }, {"letter case"});
}

TEST_F(FilesTest, LinksWorkOnlyInsideTheRoot) {
  files.write(Root::data, "real", "in");
  write_file(folder + "/data-other/secret", "out");
  fs::create_symlink("real", folder + "/data/near");
  fs::create_symlink("../data-other", folder + "/data/door");
  fs::create_symlink("../data-other/secret", folder + "/data/far");
  fs::create_symlink("../data-other/new", folder + "/data/broken");
  EXPECT_EQ(files.read(Root::data, "near"), "in");
  EXPECT_EQ(files.list(Root::data, ""), (Names{"near", "real"}));
  for (const char* path : {"door/secret", "door/new", "far", "broken"}) {
    expect_refused([&] { files.read(Root::data, path); }, {"link"});
    expect_refused([&] { files.write(Root::data, path, "x"); }, {"link"});
    expect_refused([&] { files.remove(Root::data, path); }, {"link"});
  }
  EXPECT_EQ(read_file(folder + "/data-other/secret"), "out");
  EXPECT_FALSE(fs::exists(folder + "/data-other/new"));

  fs::create_symlink("data", folder + "/linked-root");
  EXPECT_EQ(Files("", folder + "/linked-root").read(Root::data, "real"), "in");
}

TEST_F(FilesTest, APipeIsRefusedAndNotWaitedFor) {
  files.write(Root::data, "a", "");
  ASSERT_EQ(mkfifo((folder + "/data/pipe").c_str(), 0600), 0);
  expect_refused([&] { files.read(Root::data, "pipe"); }, {"not a plain file"});
  expect_refused([&] { files.write(Root::data, "pipe", ""); }, {"not a plain file"});
}

TEST_F(FilesTest, FileSizeHasALimit) {
  add_asset("big", "");
  fs::resize_file(folder + "/assets/big", max_file_size);
  EXPECT_EQ(files.read(Root::assets, "big").size(), max_file_size);
  fs::resize_file(folder + "/assets/big", max_file_size + 1);
  expect_refused([&] { files.read(Root::assets, "big"); }, {"big", "limit"});
}

TEST_F(FilesTest, AWriteThatRunsOutOfRoomLeavesTheOldFileAlone) {
  files.write(Root::data, "save", "old");
  rlimit normal{};
  getrlimit(RLIMIT_FSIZE, &normal);
  const rlimit tight{100, normal.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  expect_refused([&] { files.write(Root::data, "save", std::string(1000, 'n')); }, {"save"});
  setrlimit(RLIMIT_FSIZE, &normal);
  EXPECT_EQ(files.read(Root::data, "save"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder + "/data"), {}), 1);
}

TEST_F(FilesTest, TwoWritersNeverMixTheirBytes) {
  const std::string path = folder + "/shared";
  const auto keep_writing = [&](char letter) {
    for (int i = 0; i < 40; ++i) {
      write_file(path, std::string(50'000, letter));
      const std::string seen = read_file(path);
      EXPECT_TRUE(seen == std::string(50'000, seen[0]));
    }
  };
  std::thread other(keep_writing, 'a');
  keep_writing('b');
  other.join();
}

TEST_F(FilesTest, AnAppendingFileStartsEmptyAndWritesThrough) {
  write_file(folder + "/log", "old");
  AppendingFile log(folder + "/log");
  log.append("a");
  log.append("b");
  EXPECT_EQ(read_file(folder + "/log"), "ab");
}

}  // namespace
}  // namespace gmr
