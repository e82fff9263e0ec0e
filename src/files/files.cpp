#include "files/files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "files/composed_name.hpp"
#include "files/disk.hpp"
#include "files/fs_path.hpp"
#include "files/pack.hpp"

namespace gmr {
namespace {

namespace fs = std::filesystem;

std::string_view name_of(Root root) { return root == Root::assets ? "assets" : "data"; }

bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

std::string lower_case(std::string name) {
  for (char& c : name) c = is_letter(c) ? static_cast<char>(c | 32) : c;
  return name;
}

std::string other_case(std::string name) {
  for (char& c : name) c = is_letter(c) ? static_cast<char>(c ^ 32) : c;
  return name;
}

std::optional<PackedPath> in_pack(const fs::path& path) { return PackedPath::of(from_path(path)); }

// True for a broken link too.
bool is_there(const fs::path& path) {
  if (const auto packed = in_pack(path)) return packed->is_file() || packed->is_folder();
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

// Of something that is there.
fs::file_status status_of(const fs::path& path) {
  if (const auto packed = in_pack(path)) {
    return fs::file_status(packed->is_file() ? fs::file_type::regular : fs::file_type::directory);
  }
  std::error_code error;
  return fs::status(path, error);
}

std::vector<std::string> names_in(const fs::path& folder) {
  if (const auto packed = in_pack(folder)) return packed->names();
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::string name = from_path(entry->path().filename());
    if (!is_temporary_name(name)) names.push_back(std::move(name));
  }
  std::sort(names.begin(), names.end());
  return names;
}

// Whether `folder` has an entry spelled exactly so. Listing it is slow, and needless where the file
// system shows that it tells letter cases apart.
bool holds(const fs::path& folder, const std::string& name) {
  if (!is_there(folder / to_path(name))) return false;
  if (!is_there(folder / to_path(other_case(name)))) return true;
  const std::vector<std::string> names = names_in(folder);
  return std::binary_search(names.begin(), names.end(), name);
}

// The entry that `name` stands for: itself, or the same letters with their accents stored the other
// way. Empty if there is none.
std::string entry_for(const fs::path& folder, const std::string& name) {
  if (holds(folder, name)) return name;
  if (std::all_of(name.begin(), name.end(), [](char c) { return (c & 128) == 0; })) return "";
  const std::string wanted = composed_name(name);
  for (const std::string& entry : names_in(folder)) {
    if (composed_name(entry) == wanted) return entry;
  }
  return "";
}

bool is_inside(const std::string& real_root, const fs::path& path) {
  if (in_pack(path)) return true;  // a pack has no links
  const std::string real = real_path(from_path(path));
  return !real.empty() &&
         (real + '/').starts_with(real_root.ends_with('/') ? real_root : real_root + '/');
}

// How far a path leads on the disk.
struct Place {
  std::string path;     // normalized
  fs::path reached;     // the last thing on the way that exists, or else the root
  std::string missing;  // the rest of `path`, from the first name that does not exist

  bool found() const { return missing.empty(); }
  std::string first_missing() const { return missing.substr(0, missing.find('/')); }
  // The path with another name in place of the first missing one.
  std::string with(std::string_view name) const {
    return text(path.substr(0, path.size() - missing.size()), name,
                missing.substr(first_missing().size()));
  }
};

Place find(const Files& files, Root root, std::string_view path) {
  Place place{Files::normalize(path), to_path(files.folder(root))};
  place.missing = place.path;
  const std::string real_root = real_path(files.folder(root));
  while (!real_root.empty() && !place.found()) {
    const std::string name = place.first_missing();
    const std::string entry = entry_for(place.reached, name);
    if (entry.empty()) break;
    place.reached /= to_path(entry);
    place.missing.erase(0, name.size() + 1);
    if (!is_inside(real_root, place.reached)) {
      fail(Fault::file, "\"", place.path,
           "\" goes through a link that is broken or leads out of the ", name_of(root), " folder");
    }
  }
  return place;
}

// The nearest name in the folder where the path goes astray, or the same name with an extension.
std::string similar_name(const Place& place) {
  const std::string given = place.first_missing();
  const std::vector<std::string> names = names_in(place.reached);
  const std::vector<std::string_view> views(names.begin(), names.end());
  const auto stem = [](const std::string& name) { return name.substr(0, name.rfind('.')); };
  const auto same_stem = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
    return stem(name) == stem(given);
  });
  return same_stem == names.end() ? std::string(nearest(given, views)) : *same_stem;
}

std::string hint_for(const Files& files, Root root, const Place& place) {
  if (const std::string name = similar_name(place); !name.empty()) {
    const bool only_case = lower_case(name) == lower_case(place.first_missing());
    return text("; did you mean \"", place.with(name), "\"?",
                only_case ? " (letter case must match)" : "");
  }
  const fs::path folder = to_path(files.folder(root));
  for (std::size_t slash = place.path.find('/'); slash != std::string::npos;
       slash = place.path.find('/', slash + 1)) {
    const std::string shorter = place.path.substr(slash + 1);  // as for "assets/hero.png"
    if (is_there(folder / to_path(shorter))) return text("; did you mean \"", shorter, "\"?");
  }
  for (const std::string& name : names_in(place.reached)) {  // as for "sprites/hero.png"
    if (is_there(place.reached / to_path(name) / to_path(place.missing))) {
      const std::string found = place.path.substr(0, place.path.size() - place.missing.size());
      return text("; did you mean \"", found, name, "/", place.missing, "\"?");
    }
  }
  if (root == Root::data && is_there(to_path(files.folder(Root::assets)) / to_path(place.path))) {
    return "; there is one in the assets, so did you mean root: :assets?";
  }
  return "";
}

Place find_to_change(const Files& files, Root root, std::string_view path) {
  if (root == Root::assets) {
    fail(Fault::file, "cannot change \"", Files::normalize(path),
         "\": the assets are read-only; use root: :data");
  }
  Place place = find(files, root, path);
  if (place.path.empty() || (place.found() && fs::is_directory(status_of(place.reached)))) {
    fail(Fault::file, "cannot change \"", place.path, "\": it is a folder, not a file");
  }
  return place;
}

// Windows takes some names for devices or streams, and drops dots and spaces at the end of others.
bool suits_this_system([[maybe_unused]] const std::string& path) {
#ifdef _WIN32
  if (path.find_first_of("<>:\"|?*") != std::string::npos) return false;
  for (const fs::path& part : to_path(path)) {
    const std::string name = lower_case(from_path(part));
    const std::string stem = name.substr(0, name.find('.'));
    const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                      stem[3] >= '0' && stem[3] <= '9';
    if (port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") return false;
    if (name.ends_with('.') || name.ends_with(' ')) return false;
  }
#endif
  return true;
}

// Where on the disk a file that may be new is to be written.
fs::path destination(const Place& place) {
  if (place.found()) return place.reached;
  if (!suits_this_system(place.missing)) {
    fail(Fault::file, "cannot write \"", place.path, "\": this system does not allow that name");
  }
  // Two names that differ only in case would be one file on Windows and macOS.
  const std::string wanted = lower_case(place.first_missing());
  for (const std::string& name : names_in(place.reached)) {
    if (lower_case(name) != wanted) continue;
    fail(Fault::file, "cannot write \"", place.path, "\": letter case must match; did you mean \"",
         place.with(name), "\"?");
  }
  return place.reached / to_path(place.missing);
}

}  // namespace

Files::Files(std::string assets_folder, std::string data_folder)
    : assets_(std::move(assets_folder)), data_(std::move(data_folder)) {}

std::string Files::locate(Root root, std::string_view path) const {
  const Place place = find(*this, root, path);
  if (place.path.empty()) fail(Fault::file, "the path \"", path, "\" names no file");
  if (!place.found()) {
    fail(Fault::file, "no file \"", place.path, "\" in the ", name_of(root), " folder",
         hint_for(*this, root, place));
  }
  if (const fs::file_status status = status_of(place.reached); !fs::is_regular_file(status)) {
    fail(Fault::file, "cannot read \"", place.path, "\": it is ",
         fs::is_directory(status) ? "a folder" : "not a plain file");
  }
  return from_path(place.reached);
}

std::string Files::read(Root root, std::string_view path) const {
  const std::string place = locate(root, path);
  const auto packed = PackedPath::of(place);
  return packed ? packed->read() : read_file(place);
}

bool Files::exists(Root root, std::string_view path) const {
  const Place place = find(*this, root, path);
  return place.found() && !place.path.empty();
}

std::vector<std::string> Files::list(Root root, std::string_view path) const {
  const Place place = find(*this, root, path);
  if (!place.found()) return {};
  if (fs::is_regular_file(status_of(place.reached))) {
    fail(Fault::file, "cannot list \"", place.path, "\": it is a file, not a folder");
  }
  const std::string real_root = real_path(folder(root));
  std::vector<std::string> names = names_in(place.reached);
  std::erase_if(names, [&](const std::string& name) {
    const fs::path file = place.reached / to_path(name);
    return !fs::is_regular_file(status_of(file)) || !is_inside(real_root, file);
  });
  return names;
}

void Files::write(Root root, std::string_view path, std::string_view bytes) {
  const Place place = find_to_change(*this, root, path);
  if (bytes.size() > max_file_size) {
    fail(Fault::file, "cannot write \"", place.path, "\": it would be over the size limit of ",
         max_file_size >> 20, " MB");
  }
  write_file(from_path(destination(place)), bytes);
  changed();
}

bool Files::remove(Root root, std::string_view path) {
  const Place place = find_to_change(*this, root, path);
  if (!place.found()) return false;
  std::error_code error;
  fs::remove(place.reached, error);
  if (error) fail(Fault::file, "cannot delete \"", place.path, "\": ", error.message());
  changed();
  return true;
}

void Files::rename(Root root, std::string_view from, std::string_view to) {
  const fs::path target = destination(find_to_change(*this, root, to));
  std::error_code error;
  fs::rename(to_path(locate(root, from)), target, error);
  if (error) fail(Fault::file, "cannot rename \"", from, "\": ", error.message());
  changed();
}

void Files::changed() const {
  if (on_data_changed != nullptr) on_data_changed();
}

}  // namespace gmr
