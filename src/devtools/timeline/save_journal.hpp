#pragma once

#include "engine/surroundings.hpp"

namespace gmr {

// Knows which of its real files a game has changed, and when, so that they can go back with it.
class SaveJournal {
 public:
  explicit SaveJournal(std::string data_folder) : folder_(std::move(data_folder)) {}

  // Call before the file is changed.
  void note(const std::string& path, std::int64_t frame);
  // Makes the files that changed after `frame` what they are to a game that has been replayed to
  // there in the sandbox `replayed`. Throws if one cannot be written.
  void roll_back(std::int64_t frame, const SaveSandbox& replayed);

 private:
  struct Entry {
    std::shared_ptr<const std::string> original;  // null if there was no such file
    std::int64_t last_changed = 0;
  };

  std::string folder_;
  std::map<std::string, Entry> entries_;
};

}  // namespace gmr
