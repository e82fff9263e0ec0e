#include "modules/animation/sheet.hpp"

#include "base/error.hpp"

namespace gmr {

std::optional<int> Sheet::find_frame(std::string_view name) const {
  const auto found = frames_by_name.find(name);
  return found != frames_by_name.end() ? std::optional(found->second) : std::nullopt;
}

int Sheet::frame_named(std::string_view name) const {
  if (const std::optional<int> frame = find_frame(name)) return *frame;
  if (frames_by_name.empty()) fail(Fault::argument, "the frames of ", image, " have no names");
  std::vector<std::string_view> names;
  for (const SheetFrame& frame : frames) names.emplace_back(frame.name);
  fail_unknown("frame", name, names);
}

const SheetSlice::Key* Sheet::slice_at(std::string_view name, int frame) const {
  for (const SheetSlice& slice : slices) {
    if (slice.name != name) continue;
    const SheetSlice::Key* latest = nullptr;
    for (const SheetSlice::Key& key : slice.keys) {
      if (key.frame <= frame && (latest == nullptr || key.frame >= latest->frame)) latest = &key;
    }
    return latest != nullptr && latest->bounds.w > 0 && latest->bounds.h > 0 ? latest : nullptr;
  }
  std::vector<std::string_view> names;
  for (const SheetSlice& slice : slices) names.emplace_back(slice.name);
  fail_unknown("slice", name, names);
}

void Sheet::add_frame(SheetFrame frame) {
  const auto index = static_cast<int>(frames.size());
  const std::string& name = frames.emplace_back(std::move(frame)).name;
  if (name.empty()) return;
  // A whole name wins over another frame's short one.
  const auto entry = frames_by_name.try_emplace(name, index).first;
  if (frames[entry->second].name != name) entry->second = index;
  frames_by_name.try_emplace(name.substr(0, name.rfind('.')), index);
}

}  // namespace gmr
