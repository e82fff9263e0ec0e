#include "engine/recorded_files.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

// A larger file is recorded if it is read again, so that no copy is held of one that never is.
constexpr std::size_t largest_assumed = std::size_t{1} << 20;

std::string subject(Root root, std::string_view verb, std::string_view path) {
  return text(root == Root::assets ? Readings::source : "", verb, " ", path);
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace

std::string joined_names(const std::vector<std::string>& names) {
  std::string answer;
  for (const std::string& name : names) answer += name + '\0';
  return answer;
}

std::vector<std::string> split_names(std::string_view answer) {
  std::vector<std::string> names;
  for (std::size_t end = 0; (end = answer.find('\0')) != answer.npos;
       answer.remove_prefix(end + 1)) {
    names.emplace_back(answer.substr(0, end));
  }
  return names;
}

const RecordedFiles::Copy* RecordedFiles::copy_of(Root root, const std::string& path) const {
  if (root != Root::data || !sandbox_.on) return nullptr;
  const auto found = sandbox_.copies.find(path);
  return found != sandbox_.copies.end() ? &found->second : nullptr;
}

// What a replay is told goes into the sandbox, for the player who takes over when it ends.
std::string RecordedFiles::read(Root root, std::string_view path) const {
  const std::string name = normalize(path);
  std::string bytes = readings_.read(subject(root, "file", name), [&] {
    const Copy* copy = copy_of(root, name);
    if (copy == nullptr) return Files::read(root, path);
    if (*copy == nullptr) fail(Fault::file, "no file \"", name, "\" in the data folder");
    return **copy;
  });
  if (root == Root::data && sandbox_.on) {
    sandbox_.copies[name] = std::make_shared<const std::string>(bytes);
  }
  return bytes;
}

bool RecordedFiles::exists(Root root, std::string_view path) const {
  const std::string name = normalize(path);
  const bool found = readings_.read(subject(root, "exists", name), [&]() -> std::string {
    const Copy* copy = copy_of(root, name);
    if (copy != nullptr && *copy != nullptr) return "yes";
    for (const auto& [other, bytes] : sandbox_.copies) {
      if (root == Root::data && bytes != nullptr && other.starts_with(name + '/')) return "yes";
    }
    return copy == nullptr && Files::exists(root, path) ? "yes" : "no";
  }) == "yes";
  if (!found && root == Root::data && sandbox_.on) sandbox_.copies[name] = nullptr;
  return found;
}

std::vector<std::string> RecordedFiles::list(Root root, std::string_view path) const {
  const std::string name = normalize(path);
  const std::string folder = name.empty() ? name : name + '/';
  return split_names(readings_.read(subject(root, "list", folder), [&] {
    std::vector<std::string> names = Files::list(root, path);
    for (const auto& [other, bytes] : sandbox_.copies) {
      if (root != Root::data || folder_of(other) != folder) continue;
      const std::string file = other.substr(folder.size());
      std::erase(names, file);
      if (bytes != nullptr) names.insert(std::lower_bound(names.begin(), names.end(), file), file);
    }
    return joined_names(names);
  }));
}

void RecordedFiles::change(std::string_view verb, const std::string& path,
                           FunctionRef<void()> real) {
  readings_.read(subject(Root::data, verb, path), [&] {
    if (!sandbox_.on && sandbox_.before_change) sandbox_.before_change(path);
    if (!sandbox_.on) real();
    return std::string();
  });
}

void RecordedFiles::note_contents(const std::string& path, const std::string_view* bytes) {
  if (sandbox_.on) {
    sandbox_.copies[path] = bytes ? std::make_shared<const std::string>(*bytes) : nullptr;
  }
  const std::string file = subject(Root::data, "file", path);
  bytes && bytes->size() <= largest_assumed ? readings_.assume(file, *bytes)
                                            : readings_.forget(file);
  readings_.assume(subject(Root::data, "exists", path), bytes ? "yes" : "no");
  readings_.forget(subject(Root::data, "list", folder_of(path)));
}

void RecordedFiles::write(Root root, std::string_view path, std::string_view bytes) {
  if (root == Root::assets) return Files::write(root, path, bytes);  // which refuses
  const std::string name = normalize(path);
  change("write", name, [&] { Files::write(root, path, bytes); });
  note_contents(name, &bytes);
}

bool RecordedFiles::remove(Root root, std::string_view path) {
  if (root == Root::assets) return Files::remove(root, path);
  const std::string name = normalize(path);
  const bool was_there = exists(root, path);
  change("delete", name, [&] { Files::remove(root, path); });
  note_contents(name, nullptr);
  return was_there;
}

void RecordedFiles::rename(Root root, std::string_view from, std::string_view to) {
  if (root == Root::assets) return Files::rename(root, from, to);
  const std::string bytes = read(root, from);
  const std::string_view contents = bytes;
  change("rename", normalize(from), [&] {
    if (sandbox_.before_change) sandbox_.before_change(normalize(to));
    Files::rename(root, from, to);
  });
  note_contents(normalize(from), nullptr);
  note_contents(normalize(to), &contents);
}

}  // namespace gmr
