#include "files/pack.hpp"

#include <unzip.h>

#include <array>
#include <map>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "files/disk_system.hpp"
#include "files/fs_path.hpp"

namespace gmr {

class Pack {
 public:
  struct Entry {
    unz64_file_pos line;  // in the archive's directory
    std::uint64_t size;
    bool is_compressed;
  };

  explicit Pack(std::string archive) : path_(std::move(archive)) {
    std::error_code error;
    size_ = std::filesystem::file_size(to_path(path_), error);
    if (error) {
      fail(Fault::file, "The game's assets are missing: there is no ", path_, ".\n",
           "If the game came in an archive, unpack all of it first.");
    }
    if (size_ > max_pack_size) fail(Fault::file, path_, " is over the size limit of 2 GB");
    zlib_filefunc64_def access{};
    fill_fopen64_filefunc(&access);
    access.zopen64_file = [](void* /*context*/, const void* name, int /*mode*/) -> void* {
      return open_stream(to_path(static_cast<const char*>(name)), "rb").release();
    };
    zip_.reset(unzOpen2_64(path_.c_str(), &access));
    if (!zip_) damaged("its list of files");
    int status = unzGoToFirstFile(zip_.get());
    for (; status == UNZ_OK; status = unzGoToNextFile(zip_.get())) add_current();
    if (status != UNZ_END_OF_LIST_OF_FILE) damaged("its list of files");
  }

  std::string read(const std::string& name) {
    const Entry& entry = open(name);
    if (entry.size > max_file_size) {
      fail(Fault::file, "cannot read \"", name, "\": it is over the size limit of ",
           max_file_size >> 20, " MB");
    }
    std::string bytes(static_cast<std::size_t>(entry.size), '\0');
    const int count =
        unzReadCurrentFile(zip_.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
    const bool matches_checksum = unzCloseCurrentFile(zip_.get()) == UNZ_OK;
    if (!matches_checksum || count != std::ssize(bytes)) damaged(text("\"", name, "\""));
    return bytes;
  }

  std::optional<Extent> extent(const std::string& name) {
    const Entry& entry = open(name);
    if (entry.is_compressed) return std::nullopt;
    const std::uint64_t start = unzGetCurrentFileZStreamPos64(zip_.get());
    if (start > size_ || entry.size > size_ - start) damaged(text("\"", name, "\""));
    return Extent{path_, static_cast<std::int64_t>(start), static_cast<std::int64_t>(entry.size)};
  }

  std::map<std::string, Entry> files;
  // The names in each folder. The pack itself is "".
  std::map<std::string, std::set<std::string>> folders{{"", {}}};

 private:
  // minizip closes an entry that was left open.
  struct Close {
    void operator()(void* zip) const { unzClose(zip); }
  };

  [[noreturn]] void damaged(std::string_view part) const {
    fail(Fault::file, path_, " is damaged: ", part,
         " cannot be read. Download or install the game again.");
  }

  void add_current() {
    unz_file_info64 info{};
    std::array<char, 1024> letters{};  // the longest path that a game can name
    Entry entry{};
    if (unzGetCurrentFileInfo64(zip_.get(), &info, letters.data(), letters.size(), nullptr, 0,
                                nullptr, 0) != UNZ_OK ||
        info.size_filename > letters.size() || unzGetFilePos64(zip_.get(), &entry.line) != UNZ_OK) {
      damaged("its list of files");
    }
    std::string name(letters.data(), info.size_filename);
    if (name.empty() || name.ends_with('/')) return;  // other tools list folders too
    entry.size = info.uncompressed_size;
    entry.is_compressed = info.compression_method != 0;
    files[name] = entry;
    for (bool is_new = true; is_new && !name.empty();) {
      const std::size_t slash = name.rfind('/');
      const std::string last = name.substr(slash + 1);
      name.resize(slash == std::string::npos ? 0 : slash);
      is_new = folders[name].insert(last).second;
    }
  }

  const Entry& open(const std::string& name) {
    const Entry& entry = files.at(name);
    if (unzGoToFilePos64(zip_.get(), &entry.line) != UNZ_OK ||
        unzOpenCurrentFile(zip_.get()) != UNZ_OK) {
      damaged(text("\"", name, "\""));
    }
    return entry;
  }

  std::string path_;
  std::uint64_t size_ = 0;
  std::unique_ptr<void, Close> zip_;
};

namespace {

std::map<std::string, Pack>& mounted_packs() {
  static std::map<std::string, Pack> packs;
  return packs;
}

}  // namespace

void mount_pack(const std::string& archive) { mounted_packs().try_emplace(archive, archive); }

std::optional<PackedPath> PackedPath::of(std::string_view path) {
  for (auto& [archive, pack] : mounted_packs()) {
    if (!path.starts_with(archive)) continue;
    const std::string_view rest = path.substr(archive.size());
    if (rest.empty() || rest.starts_with('/')) {
      return PackedPath(pack, rest.substr(rest.empty() ? 0 : 1));
    }
  }
  return std::nullopt;
}

bool PackedPath::is_file() const { return pack_->files.contains(inside_); }

bool PackedPath::is_folder() const { return pack_->folders.contains(inside_); }

std::vector<std::string> PackedPath::names() const {
  const auto folder = pack_->folders.find(inside_);
  if (folder == pack_->folders.end()) return {};
  return {folder->second.begin(), folder->second.end()};
}

std::string PackedPath::read() const { return pack_->read(inside_); }

std::optional<Extent> PackedPath::extent() const { return pack_->extent(inside_); }

std::optional<Extent> extent_of(const std::string& place) {
  if (const auto packed = PackedPath::of(place)) return packed->extent();
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(to_path(place), error);
  if (error) return std::nullopt;
  return Extent{place, 0, static_cast<std::int64_t>(size)};
}

}  // namespace gmr
