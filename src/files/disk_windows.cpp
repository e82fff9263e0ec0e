#ifdef _WIN32

#include <windows.h>

#include <cstring>

#include "files/disk_system.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

class Handle {
 public:
  Handle(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
      : handle_(CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (is_open()) CloseHandle(handle_);
  }

  bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE get() const { return handle_; }

 private:
  HANDLE handle_;
};

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

std::error_code fill(const fs::path& path, std::string_view bytes) {
  const Handle file(path, GENERIC_WRITE, 0, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL);
  if (!file.is_open()) {
    if (GetLastError() != ERROR_SHARING_VIOLATION) return last_error();
    return std::make_error_code(std::errc::device_or_resource_busy);
  }
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, max_file_size);
    DWORD written = 0;
    if (!WriteFile(file.get(), piece.data(), static_cast<DWORD>(piece.size()), &written, nullptr)) {
      return last_error();
    }
    bytes.remove_prefix(written);
  }
  return FlushFileBuffers(file.get()) ? std::error_code() : last_error();
}

// Virus scanners and indexers hold a new file for a moment, during which it cannot be renamed.
std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
  constexpr int attempts = 20;
  for (int attempt = 1;; ++attempt) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return {};
    }
    const DWORD cause = GetLastError();
    const bool held = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
    if (!held || attempt == attempts) return last_error();
    Sleep(10);
  }
}

}  // namespace

OpenFile open_stream(const fs::path& path, const char* mode) {
  const std::wstring wide_mode(mode, mode + std::strlen(mode));
  return OpenFile(_wfopen(path.c_str(), wide_mode.c_str()));
}

std::error_code replace_file(const fs::path& target, const fs::path& temporary,
                             std::string_view bytes) {
  std::error_code error = fill(temporary, bytes);
  if (!error) error = rename_patiently(temporary, target);
  if (error && error != std::errc::device_or_resource_busy) DeleteFileW(temporary.c_str());
  return error;
}

// A folder cannot be locked here, so a mutex has a name made from its path.
FolderLock::FolderLock(const std::string& folder) {
  const std::wstring name =
      L"gmr-folder-" + std::to_wstring(std::hash<std::string>()(real_path(folder)));
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex != nullptr) WaitForSingleObject(mutex, patience_ms);
  handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

FolderLock::~FolderLock() {
  const auto mutex = reinterpret_cast<HANDLE>(handle_);
  if (mutex == nullptr) return;
  ReleaseMutex(mutex);
  CloseHandle(mutex);
}

// MinGW's `canonical` knows nothing of links and junctions.
std::string real_path(const std::string& path) {
  const Handle file(to_path(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file.is_open()) return {};
  std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) + 1, L'\0');
  const DWORD length =
      GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0);
  if (length == 0 || length >= name.size()) {
    std::error_code error;  // Some RAM disks cannot answer, and have no links either.
    return from_path(fs::canonical(to_path(path), error));
  }
  name.resize(length);
  if (name.starts_with(LR"(\\?\UNC\)")) {
    name.erase(2, 6);
  } else if (name.starts_with(LR"(\\?\)")) {
    name.erase(0, 4);
  }
  return from_path(name);
}

}  // namespace gmr

#endif
