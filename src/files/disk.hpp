#pragma once

// Files anywhere on the disk, for the engine's own use. A path from a script goes through `Files`.
// Paths are UTF-8, and every failure is an Error with Fault::file.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace gmr {

constexpr std::size_t max_file_size = std::size_t{256} << 20;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

// For a file that is read piece by piece.
OpenFile open_file(const std::string& path);

std::string read_file(const std::string& path);

// Makes the folders that are missing. Whenever the program or the machine stops, the path holds
// either the old contents or the new.
void write_file(const std::string& path, std::string_view bytes);

// Whether this is the name of a file that `write_file` fills before renaming it.
bool is_temporary_name(std::string_view name);

// The absolute path with every link followed, or an empty string if it leads nowhere.
std::string real_path(const std::string& path);

// While one exists, no other program gets one for that folder. It waits a few seconds at most, and
// then goes on without, as it does where the folder is missing or the system has no locks.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  static constexpr int patience_ms = 3000;
  std::intptr_t handle_;
};

// A file that starts empty and grows. What was appended survives a crash of the program.
class AppendingFile {
 public:
  explicit AppendingFile(std::string path);
  void append(std::string_view bytes);

 private:
  std::string path_;
  OpenFile file_;
};

}  // namespace gmr
