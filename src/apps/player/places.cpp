#include "apps/player/places.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "files/disk.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

// Lies among old saves, and has a line for each user folder that they have been copied to.
constexpr const char* copy_list = ".gmr-copied";

// Only trying tells, since permissions say nothing of read-only disks or of Windows' rules.
bool is_writable(const std::string& folder) {
  const std::string probe = folder + "/.gmr-probe.tmp";
  try {
    const AppendingFile file(probe);
  } catch (const Error&) {
    return false;
  }
  std::error_code ignored;
  fs::remove(to_path(probe), ignored);
  return true;
}

std::string user_folder(const GameInfo& info) {
  const std::string folder = make_user_folder(info.id.empty() ? info.name() : info.id);
  return folder.empty() ? folder : real_path(folder);
}

bool is_save(const fs::path& file) {
  const std::string name = from_path(file.filename());
  return name != "error.log" && name != "error.input" && name != copy_list &&
         !is_temporary_name(name);
}

// Throws if it cannot tell.
bool holds_saves(const std::string& folder) {
  if (!fs::exists(to_path(folder))) return false;
  const fs::recursive_directory_iterator entries(to_path(folder));
  return std::any_of(begin(entries), end(entries), [](const fs::directory_entry& entry) {
    return !fs::is_directory(entry.symlink_status()) && is_save(entry.path());
  });
}

// The copy gets its name last, so that a kill leaves all of the saves there or none.
void copy_saves(const fs::path& from, const fs::path& to) {
  const fs::path partial = to.parent_path() / to_path(text(".", from_path(to.filename()), ".tmp"));
  fs::remove_all(partial);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    if (!entry.is_regular_file() || entry.path().filename() == copy_list) continue;
    write_file(from_path(partial / entry.path().lexically_relative(from)),
               read_file(from_path(entry.path())));
  }
  fs::remove_all(to);
  fs::rename(partial, to);
}

// Two sets of saves are never mixed, and neither is written over. Says whether `user` is to be
// used.
bool move_in(const std::string& beside, const std::string& user) {
  if (!holds_saves(beside)) return true;
  const FolderLock lock(from_path(to_path(user).parent_path()));
  const std::string list_path = text(beside, "/", copy_list);
  const std::string list = real_path(list_path).empty() ? "\n" : read_file(list_path);
  if (list.find(text("\n", user, "\n")) != std::string::npos) return true;
  const bool can_stay = is_writable(beside);
  if (holds_saves(user)) return !can_stay;
  copy_saves(to_path(beside), to_path(user));
  if (can_stay) write_file(list_path, text(list, user, "\n"));
  return true;
}

}  // namespace

Places::Places(const std::string& program_folder) : folder_(real_path(program_folder)) {
  const fs::path contents = to_path(folder_).parent_path();
  is_app_ =
      contents.filename() == "Contents" && !real_path(from_path(contents / "Info.plist")).empty();
  if (is_app_) folder_ = from_path(contents / "Resources");
}

std::string Places::saves_folder(const GameInfo& info, const std::string& beside) const {
  const bool prefers_user = is_app_ || info.saves_with_user;
  if (!prefers_user && is_writable(real_path(beside).empty() ? folder_ + "/game" : beside)) {
    return beside;
  }
  const std::string user = user_folder(info);
  if (user.empty()) return beside;
  try {
    return !info.saves_with_user || is_app_ || move_in(beside, user) ? user : beside;
  } catch (const std::runtime_error& error) {
    Log().warn(text("warning: the saves stay in ", beside, ": ", error.what()));
    return beside;
  }
}

std::string Places::log_folder(const GameInfo& info) const {
  return !is_app_ && is_writable(folder_) ? folder_ : user_folder(info);
}

}  // namespace gmr
