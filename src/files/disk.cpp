#include "files/disk.hpp"

#include <algorithm>
#include <cerrno>

#include "base/error.hpp"
#include "files/disk_system.hpp"
#include "files/fs_path.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".gmr-";
constexpr std::string_view temporary_suffix = ".tmp";

[[noreturn]] void cannot(std::string_view verb, std::string_view path, std::string_view reason) {
  fail(Fault::file, "cannot ", verb, " \"", path, "\": ", reason);
}

std::string errno_message() { return std::generic_category().message(errno); }

void make_folder_of(const std::string& path) {
  const fs::path folder = to_path(path).parent_path();
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return;
  fs::create_directories(folder, error);
  if (error) cannot("write", path, error.message());
}

// The same name each time, so that kills do not pile up temporary files. It is a hash, because the
// target's own name may already be as long as a name can be.
fs::path temporary_for(const fs::path& target, int slot) {
  const std::size_t hash = fs::hash_value(target.filename()) % 1'000'000'007;
  return target.parent_path() / text(temporary_prefix, hash, "-", slot, temporary_suffix);
}

}  // namespace

OpenFile open_file(const std::string& path) {
  OpenFile file = open_stream(to_path(path), "rb");
  if (!file) cannot("read", path, errno_message());
  return file;
}

std::string read_file(const std::string& path) {
  const auto check = [&](std::uintmax_t size) {
    if (size <= max_file_size) return;
    cannot("read", path, text("it is over the size limit of ", max_file_size >> 20, " MB"));
  };
  const OpenFile file = open_file(path);
  std::error_code no_size;  // A pipe has none.
  const std::uintmax_t size = fs::file_size(to_path(path), no_size);
  if (!no_size) check(size);

  // One byte more than expected, so that the first read also finds the end.
  std::string bytes(no_size ? 4096 : static_cast<std::size_t>(size) + 1, '\0');
  std::size_t filled = 0;
  while (true) {
    filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
    if (filled < bytes.size()) break;
    check(filled);
    bytes.resize(std::min(filled * 2, max_file_size + 1));
  }
  if (std::ferror(file.get()) != 0) cannot("read", path, errno_message());
  bytes.resize(filled);
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(to_path(path), error);
  if (fs::is_directory(old)) cannot("write", path, "it is a folder");
  if (fs::is_other(old)) cannot("write", path, "it is not a plain file");
  make_folder_of(path);
  const fs::path target =
      fs::exists(old) ? to_path(real_path(path)) : fs::absolute(to_path(path), error);

  constexpr int slots = 64;
  for (int slot = 0; slot < slots; ++slot) {
    error = replace_file(target, temporary_for(target, slot), bytes);
    if (error != std::errc::device_or_resource_busy) break;
  }
  if (error) cannot("write", path, error.message());
}

bool is_temporary_name(std::string_view name) {
  return name.starts_with(temporary_prefix) && name.ends_with(temporary_suffix);
}

AppendingFile::AppendingFile(std::string path) : path_(std::move(path)) {
  make_folder_of(path_);
  file_ = open_stream(to_path(path_), "wb");
  if (!file_) cannot("write", path_, errno_message());
}

void AppendingFile::append(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    cannot("write", path_, errno_message());
  }
}

}  // namespace gmr
