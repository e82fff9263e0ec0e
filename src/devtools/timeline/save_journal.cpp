#include "devtools/timeline/save_journal.hpp"

#include "base/error.hpp"
#include "files/files.hpp"

namespace gmr {

void SaveJournal::note(const std::string& path, std::int64_t frame) {
  if (!entries_.contains(path)) {
    const Files files("", folder_);
    try {
      const bool is_there = files.exists(Root::data, path);
      entries_[path] = {is_there ? std::make_shared<const std::string>(files.read(Root::data, path))
                                 : nullptr};
    } catch (const Error&) {
      return;  // what cannot be put back is left alone
    }
  }
  entries_[path].last_changed = frame;
}

void SaveJournal::roll_back(std::int64_t frame, const SaveSandbox& replayed) {
  Files files("", folder_);
  for (auto& [path, entry] : entries_) {
    if (entry.last_changed <= frame) continue;
    entry.last_changed = frame;
    const auto copy = replayed.copies.find(path);
    if (const auto& bytes = copy != replayed.copies.end() ? copy->second : entry.original) {
      files.write(Root::data, path, *bytes);
    } else {
      files.remove(Root::data, path);
    }
  }
}

}  // namespace gmr
