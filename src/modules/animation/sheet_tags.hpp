#pragma once

#include <set>

#include "base/log.hpp"
#include "modules/animation/sheet.hpp"

namespace gmr {

// Gives a sheet its tags, within the limits, and leaves out any whose name is taken.
class TagCollector {
 public:
  TagCollector(Sheet& sheet, const std::string& path, Log& log)
      : sheet_(sheet), path_(path), log_(log) {}

  void add(SheetTag tag);
  // Adds "default", of all the frames, unless there is a tag of that name.
  void add_default();

 private:
  Sheet& sheet_;
  const std::string& path_;
  Log& log_;
  std::set<std::string> names_;
  std::size_t tags_ = 0;
  std::size_t frames_ = 0;
};

// The numbers from `first` to `last`.
std::vector<int> frame_range(int first, int last);

// Aseprite can pack several sprites into one sheet, and each tag then counts the frames of its own
// sprite. Where the names show which that is, as with "bat-fly" and "bat-0", this renumbers the
// tag's frames. It returns whether it did so for every tag.
bool assign_tags_to_sprites(Sheet& sheet);

}  // namespace gmr
