#include "devtools/file_watcher.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/real_time.hpp"
#include "base/ticker.hpp"
#include "files/folder_walk.hpp"
#include "files/fs_path.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/stat.h>
#endif

namespace gmr {
namespace {

namespace fs = std::filesystem;

constexpr double idle_pause = 0.025;
// A scan of many files waits this many times as long as it took, to leave the game the CPU.
constexpr double pause_per_work = 20;
constexpr double settle_pause = 0.012;
// A file that is gone or empty is most likely in the middle of being saved.
constexpr double missing_file_patience = 0.25;

struct Stamp {
  std::uint64_t size = 0;
  std::array<std::uint64_t, 3> version{};

  friend bool operator==(const Stamp&, const Stamp&) = default;
};
using Stamps = std::map<std::string, Stamp>;

// The standard library gives whole seconds on Windows, and misses a rename that keeps the time.
Stamp stamp_of(const fs::path& path) {
#ifdef _WIN32
  WIN32_FILE_ATTRIBUTE_DATA file{};
  GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file);
  return {file.nFileSizeLow,
          {file.ftLastWriteTime.dwLowDateTime, file.ftLastWriteTime.dwHighDateTime,
           file.ftCreationTime.dwLowDateTime}};
#else
  struct stat file {};
  stat(path.c_str(), &file);
#ifdef __APPLE__
  const timespec changed = file.st_ctimespec;
#else
  const timespec changed = file.st_ctim;
#endif
  return {static_cast<std::uint64_t>(file.st_size),
          {static_cast<std::uint64_t>(changed.tv_sec), static_cast<std::uint64_t>(changed.tv_nsec),
           file.st_ino}};
#endif
}

bool is_editors_backup(const std::string& path) {
  return path.ends_with('~') || path.starts_with('#') || path.find("/#") != path.npos ||
         path.find("~/") != path.npos;
}

}  // namespace

struct FileWatcher::State {
  Stamps scan() const {
    Stamps stamps;
    for (const std::string& path : files_below(folder)) {
      if (path.ends_with(ending) && !is_editors_backup(path)) {
        stamps[path] = stamp_of(to_path(folder) / to_path(path));
      }
    }
    return stamps;
  }

  double tick() {
    const double started = real_time();
    Stamps now = scan();
    const double rest = std::max(idle_pause, (real_time() - started) * pause_per_work);
    if (now != seen) {
      seen = std::move(now);
      changed_at = started;
      return settle_pause;
    }
    if (seen == reported) return rest;

    std::set<std::string> paths;
    bool looks_unfinished = false;
    for (const auto& [path, stamp] : reported) {
      const auto current = seen.find(path);
      if (current != seen.end() && current->second == stamp) continue;
      paths.insert(path);
      looks_unfinished |= current == seen.end() || current->second.size == 0;
    }
    if (looks_unfinished && started - changed_at < missing_file_patience) return settle_pause;
    for (const auto& [path, stamp] : seen) {
      if (!reported.contains(path)) paths.insert(path);
    }
    reported = seen;
    const std::lock_guard lock(mutex);
    changes.merge(paths);
    return rest;
  }

  std::string folder;
  std::string ending;
  Stamps reported;
  Stamps seen;
  double changed_at = 0;
  std::mutex mutex;
  std::set<std::string> changes;
  std::unique_ptr<Ticker> ticker;
};

FileWatcher::FileWatcher(std::string folder, std::string ending)
    : state_(std::make_unique<State>()) {
  state_->folder = std::move(folder);
  state_->ending = std::move(ending);
  state_->reported = state_->seen = state_->scan();
  state_->ticker = std::make_unique<Ticker>([state = state_.get()] { return state->tick(); });
}

FileWatcher::~FileWatcher() = default;

std::vector<std::string> FileWatcher::take_changes() {
  const std::lock_guard lock(state_->mutex);
  std::vector<std::string> paths(state_->changes.begin(), state_->changes.end());
  state_->changes.clear();
  return paths;
}

}  // namespace gmr
