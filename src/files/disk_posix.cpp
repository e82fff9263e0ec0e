#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "files/disk_system.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags)
      : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

std::error_code last_error() { return {errno, std::generic_category()}; }

// The lock goes with the program, so a file left by one that was killed is simply used again. The
// last holder may have renamed the file after we opened it, which makes it not ours to fill.
bool claim(int file, const fs::path& path) {
  if (::flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat opened = {};
  struct stat named = {};
  return ::fstat(file, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

bool fill(int file, std::string_view bytes) {
  std::signal(SIGXFSZ, SIG_IGN);  // Else a limit on file size ends the program, with no error.
  if (::ftruncate(file, 0) != 0) return false;
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
#ifdef __APPLE__
  // There, fsync lets the drive store the rename before the bytes.
  if (::fcntl(file, F_BARRIERFSYNC) == 0) return true;
#endif
  return ::fsync(file) == 0;
}

}  // namespace

OpenFile open_stream(const fs::path& path, const char* mode) {
  return OpenFile(std::fopen(path.c_str(), mode));
}

std::error_code replace_file(const fs::path& target, const fs::path& temporary,
                             std::string_view bytes) {
  const Descriptor file(temporary, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
  if (!file.is_open()) return last_error();
  if (!claim(file.number(), temporary)) {
    return std::make_error_code(std::errc::device_or_resource_busy);
  }
  if (struct stat old = {}; ::stat(target.c_str(), &old) == 0) {
    ::fchmod(file.number(), old.st_mode & 0777);
  }
  if (!fill(file.number(), bytes) || ::rename(temporary.c_str(), target.c_str()) != 0) {
    const std::error_code error = last_error();
    ::unlink(temporary.c_str());
    return error;
  }
  // The new name is on the disk once its folder is. Not every file system can flush a folder.
  const Descriptor folder(target.parent_path(), O_RDONLY | O_DIRECTORY);
  if (folder.is_open()) ::fsync(folder.number());
  return {};
}

FolderLock::FolderLock(const std::string& folder)
    : handle_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  for (int waited = 0; handle_ >= 0 && waited < patience_ms; ++waited) {
    if (::flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    ::usleep(1000);
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) ::close(static_cast<int>(handle_));
}

std::string real_path(const std::string& path) {
  std::error_code error;
  return from_path(fs::canonical(to_path(path), error));
}

}  // namespace gmr

#endif
