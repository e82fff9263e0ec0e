#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gmr {

// Finds the files under a folder that were changed, made or deleted. It polls, on a thread of its
// own, which works the same on every platform and file system, and for every way of saving.
class FileWatcher {
 public:
  // Only names with the ending count. Editors' swap and backup files never do.
  FileWatcher(std::string folder, std::string ending);
  ~FileWatcher();

  // Paths from the folder. Changes come together, once no more follow them.
  std::vector<std::string> take_changes();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gmr
