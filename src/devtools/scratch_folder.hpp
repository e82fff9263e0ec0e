#pragma once

#include <random>

#include "base/error.hpp"
#include "files/fs_path.hpp"

namespace gmr {

// The name of a temporary folder. Whatever is put there goes when this does.
class ScratchFolder {
 public:
  ScratchFolder()
      : path_(std::filesystem::temp_directory_path() /
              text("gmr-test-", std::random_device()(), "-", std::random_device()())) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path() const { return from_path(path_); }

 private:
  std::filesystem::path path_;
};

}  // namespace gmr
