#include "modules/animation/sheet_tags.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "base/error.hpp"
#include "modules/animation/frame_sequence.hpp"

namespace gmr {
namespace {

constexpr std::string_view separators = " -_/#:.";

// The frames of one sprite, by their numbers in it.
using SpriteFrames = std::map<int, int>;

// Groups frames by what comes before their number: "bat" in "bat-3" or "bat 3.aseprite".
std::map<std::string_view, SpriteFrames> sprites_of(const Sheet& sheet) {
  std::map<std::string_view, SpriteFrames> sprites;
  for (int index = 0; index < std::ssize(sheet.frames); ++index) {
    std::string_view name = sheet.frames[index].name;
    name = name.substr(0, std::min(name.rfind(".ase"), name.rfind(".png")));
    const std::size_t start = name.find_last_not_of("0123456789") + 1;
    int number = 0;  // a sprite of one frame has none
    std::from_chars(name.data() + start, name.data() + name.size(), number);
    name = name.substr(0, start);
    sprites[name.substr(0, name.find_last_not_of(separators) + 1)].try_emplace(number, index);
  }
  return sprites;
}

}  // namespace

void TagCollector::add(SheetTag tag) {
  constexpr std::size_t most_tags = 4096;
  constexpr std::size_t most_frames = std::size_t{16} * FrameSequence::most_frames;
  frames_ += tag.frames.size();
  if (++tags_ > most_tags || frames_ > most_frames) {
    fail(Fault::file, "its tags are over the limit of ", most_tags, ", with ", most_frames,
         " frames in all");
  }
  if (names_.insert(tag.name).second) return sheet_.tags.push_back(std::move(tag));
  log_.warn_once(text(path_, " has several tags named \"", tag.name, "\"; the first is used"));
}

void TagCollector::add_default() {
  if (!names_.insert("default").second) return;
  SheetTag tag{"default", frame_range(0, static_cast<int>(sheet_.frames.size()) - 1)};
  tag.listed = sheet_.tags.empty();
  sheet_.tags.push_back(std::move(tag));
}

std::vector<int> frame_range(int first, int last) {
  std::vector<int> frames(static_cast<std::size_t>(last - first + 1));
  std::iota(frames.begin(), frames.end(), first);
  return frames;
}

bool assign_tags_to_sprites(Sheet& sheet) {
  const std::map<std::string_view, SpriteFrames> sprites = sprites_of(sheet);
  if (sprites.size() < 2) return false;
  // Frames that are named after their tags are those of one sprite.
  const auto names_frames = [&](const SheetTag& tag) { return sprites.contains(tag.name); };
  if (std::any_of(sheet.tags.begin(), sheet.tags.end(), names_frames)) return false;

  bool all = true;
  for (SheetTag& tag : sheet.tags) {
    auto sprite = sprites.end();
    for (std::string_view title = tag.name; sprite == sprites.end();) {
      const std::size_t end = title.find_last_of(separators);
      if (end == std::string_view::npos) break;
      title = title.substr(0, end);
      sprite = sprites.find(title);
    }
    std::vector<int> frames;
    if (sprite != sprites.end()) {
      const int start = sprite->second.begin()->first == 1 ? 1 : 0;
      for (const int frame : tag.frames) {
        const auto found = sprite->second.find(start + frame);
        if (found != sprite->second.end()) frames.push_back(found->second);
      }
    }
    if (frames.size() == tag.frames.size()) {
      tag.frames = std::move(frames);
    } else {
      all = false;
    }
  }
  return all;
}

}  // namespace gmr
