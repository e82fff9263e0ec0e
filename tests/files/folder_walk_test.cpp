#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "files/disk.hpp"
#include "files/folder_walk.hpp"

namespace gmr {

namespace {

TEST(FolderWalk, GivesFilesBeforeFoldersAndFollowsNoLinkInACircle) {
  namespace fs = std::filesystem;
  const fs::path root =
      fs::temp_directory_path() / ("gmr-walk-" + std::to_string(std::random_device()()));
  for (const char* name : {"z", "a/y", "a/b/x", "a.b/w", ".git/v", "a/.lock"})
    write_file(root / name, "");
  fs::create_directory_symlink(root, root / "a/b/up");
  fs::create_directory_symlink(root / "a.b", root / "link");
  EXPECT_EQ(files_below(root), (std::vector<std::string>{"z", "a/y", "a/b/x", "a.b/w", "link/w"}));
  fs::remove_all(root);
  EXPECT_TRUE(files_below(root).empty());
}

}  // namespace

}  // namespace gmr
