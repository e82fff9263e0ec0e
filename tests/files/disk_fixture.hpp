#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <initializer_list>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "files/files.hpp"
#include "files/fs_path.hpp"

namespace gmr {

// Gives each test two roots of its own on the real disk.
class DiskTest : public testing::Test {
 protected:
  DiskTest() { std::filesystem::create_directories(folder + "/assets"); }
  ~DiskTest() override { std::filesystem::remove_all(folder); }

  void add_asset(const std::string& path, std::string_view bytes) const {
    write_file(folder + "/assets/" + path, bytes);
  }

  // A file from tests/api/game/assets, which is above any build folder of the presets.
  static std::string sample(const std::string& name) {
    std::filesystem::path place = std::filesystem::current_path();
    while (!exists(place / "tests/api/game") && place.has_relative_path()) {
      place = place.parent_path();
    }
    return read_file(from_path(place / "tests/api/game/assets" / name));
  }

  template <class Action>
  static void expect_refused(Action action, std::initializer_list<std::string_view> words) {
    try {
      action();
      ADD_FAILURE() << "no error about " << *words.begin();
    } catch (const Error& error) {
      for (const std::string_view word : words) {
        EXPECT_NE(std::string_view(error.what()).find(word), std::string::npos) << error.what();
      }
    }
  }

  const std::string folder = text(testing::TempDir(), "gmr-disk-test-", getpid());
  Files files{folder + "/assets", folder + "/data"};
};

}  // namespace gmr
