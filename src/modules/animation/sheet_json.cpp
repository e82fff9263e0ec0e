#include "modules/animation/sheet_json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "modules/animation/frame_sequence.hpp"
#include "modules/animation/sheet_tags.hpp"

namespace gmr {
namespace {

using Kind = JsonValue::Kind;

constexpr int longest_side = 1 << 20;
// Aseprite keeps both a duration and a repeat count in 16 bits.
constexpr int largest_word = 65535;
constexpr int default_milliseconds = 100;

// A value with the words that lead a reader of the file to it.
struct Place {
  JsonValue value;
  std::string name;

  Place operator[](std::string_view key) const { return {value.member(key), text(name, ".", key)}; }
  bool missing() const { return value.kind() == Kind::null; }

  // Aseprite writes some numbers as strings.
  int whole(int low, int high) const {
    if (missing()) fail(Fault::file, name, " is missing");
    double number = NAN;
    if (value.kind() == Kind::integer) number = static_cast<double>(value.integer());
    if (value.kind() == Kind::real) number = value.real();
    if (const std::string_view digits = value.string(); !digits.empty()) {
      int parsed = 0;
      const char* end = digits.data() + digits.size();
      const auto result = std::from_chars(digits.data(), end, parsed);
      if (result.ec == std::errc() && result.ptr == end) number = parsed;
    }
    if (number >= low && number <= high && number == std::floor(number)) {
      return static_cast<int>(number);
    }
    fail(Fault::file, name, " must be a whole number from ", low, " to ", high, ", and is ",
         shown());
  }

  std::string_view string() const {
    if (value.kind() != Kind::string) fail(Fault::file, name, " must be text, and is ", shown());
    return value.string();
  }

  Rect rect(int lowest_corner) const {
    const auto number = [&](std::string_view key, int low) {
      return static_cast<double>((*this)[key].whole(low, longest_side));
    };
    return {number("x", lowest_corner), number("y", lowest_corner), number("w", 0), number("h", 0)};
  }

  std::string shown() const {
    if (value.kind() == Kind::array) return "an array";
    if (value.kind() == Kind::object) return "an object";
    return missing() ? "missing" : value.to_json();
  }
};

SheetFrame read_frame(std::string_view name, const Place& place) {
  Rect source = place["frame"].rect(0);
  Rect kept{0, 0, source.w, source.h};
  if (const Place part = place["spriteSourceSize"]; !part.missing())
    kept = part.rect(-longest_side);
  // Inner padding makes the frame larger than its picture, by as much on every side.
  if (const double padding = (source.w - kept.w) / 2;
      padding > 0 && padding == (source.h - kept.h) / 2) {
    source = {source.x + padding, source.y + padding, kept.w, kept.h};
  }
  Vec2 full{kept.right(), kept.bottom()};
  if (const Place size = place["sourceSize"]; !size.missing()) {
    full = {1.0 * size["w"].whole(0, longest_side), 1.0 * size["h"].whole(0, longest_side)};
  }
  const Place duration = place["duration"];
  const int milliseconds =
      duration.missing() ? default_milliseconds : duration.whole(1, largest_word);
  const Trim trim{static_cast<float>(kept.x), static_cast<float>(kept.y),
                  static_cast<float>(full.x), static_cast<float>(full.y)};
  return {source, trim, milliseconds / 1000.0, std::string(name), place["rotated"].value.boolean()};
}

// A tool that sorts keys puts "hero 10" before "hero 2". Names that differ only in one number give
// the order themselves. Any others are taken as they come.
void sort_by_number(std::vector<SheetFrame>& frames) {
  constexpr std::string_view digits = "0123456789";
  if (frames.size() < 2) return;
  const std::string_view first = frames[0].name;
  const std::string_view second = frames[1].name;
  auto start = static_cast<std::size_t>(
      std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first -
      first.begin());
  while (start > 0 && digits.find(first[start - 1]) != std::string_view::npos) --start;
  const std::string_view before = first.substr(0, start);
  const std::string_view after =
      first.substr(std::min(first.find_first_not_of(digits, start), first.size()));
  for (const SheetFrame& frame : frames) {
    const std::string_view name = frame.name;
    if (!name.starts_with(before) || !name.ends_with(after) ||
        name.size() <= before.size() + after.size() ||
        std::min(name.find_first_not_of(digits, start), name.size()) !=
            name.size() - after.size()) {
      return;
    }
  }
  std::stable_sort(frames.begin(), frames.end(), [](const SheetFrame& a, const SheetFrame& b) {
    return a.name.size() != b.name.size() ? a.name.size() < b.name.size() : a.name < b.name;
  });
}

std::vector<SheetFrame> read_frames(JsonValue list) {
  std::vector<SheetFrame> named;
  const auto add = [&](std::string_view name, const Place& place) {
    if (named.size() == FrameSequence::most_frames) {
      fail(Fault::file, "it is over the limit of ", FrameSequence::most_frames, " frames");
    }
    named.push_back(read_frame(name, place));
  };
  list.each_item([&](JsonValue item) {
    add(item.member("filename").string(), {item, text("frames[", named.size(), "]")});
  });
  list.each_member([&](std::string_view name, JsonValue member) {
    add(name, {member, text("frames[\"", name, "\"]")});
  });
  if (named.empty()) fail(Fault::file, "it has no \"frames\"; is it the JSON data of an atlas?");
  if (list.kind() == Kind::object) sort_by_number(named);
  return named;
}

SheetTag read_tag(JsonValue value, std::size_t index, int last_frame) {
  SheetTag tag;
  tag.name = Place{value, text("meta.frameTags[", index, "]")}["name"].string();
  const Place place{value, text("tag \"", tag.name, "\"")};
  const int first = place["from"].whole(0, FrameSequence::most_frames);
  const int last = place["to"].whole(first, FrameSequence::most_frames);
  if (last > last_frame) {
    fail(Fault::file, place.name, " ends at frame ", last, ", and the last frame is ", last_frame,
         "; export all frames, without \"Ignore Empty\"");
  }
  tag.frames = frame_range(first, last);
  if (const Place repeat = place["repeat"]; !repeat.missing()) {
    tag.passes = repeat.whole(0, largest_word);
  }
  if (const Place direction = place["direction"]; !direction.missing()) {
    const std::string_view word = direction.string();
    tag.reversed = word == "reverse" || word == "pingpong_reverse";
    tag.ping_pong = word == "pingpong" || word == "pingpong_reverse";
    if (!tag.reversed && !tag.ping_pong && word != "forward") {
      fail(Fault::file, direction.name, " is ", direction.shown(),
           ", and not forward, reverse, pingpong or pingpong_reverse");
    }
  }
  return tag;
}

void read_tags(const Place& list, int last_frame, TagCollector& tags) {
  if (!list.missing() && list.value.kind() != Kind::array) {
    fail(Fault::file, list.name, " must be an array, and is ", list.shown());
  }
  std::size_t index = 0;
  list.value.each_item([&](JsonValue item) { tags.add(read_tag(item, index++, last_frame)); });
}

// Lists of frames' names. One that cannot be played is left out, since a game may not need it.
void read_animations(JsonValue lists, const Sheet& sheet, TagCollector& tags,
                     const std::string& path, Log& log) {
  int warnings = 0;
  lists.each_member([&](std::string_view name, JsonValue list) {
    SheetTag tag{std::string(name), {}};
    std::string fault;
    list.each_item([&](JsonValue item) {
      if (const std::optional<int> frame = sheet.find_frame(item.string())) {
        tag.frames.push_back(*frame);
      } else if (fault.empty()) {
        fault = text("the atlas has no frame ", Place{item, ""}.shown());
      }
    });
    if (fault.empty() &&
        (tag.frames.empty() || std::ssize(tag.frames) > FrameSequence::most_frames))
      fault = text("it must list from 1 to ", FrameSequence::most_frames, " frames");
    if (fault.empty()) return tags.add(std::move(tag));
    if (++warnings <= 20)
      log.warn_once(text(path, ": the animation \"", name, "\" is left out: ", fault));
  });
}

SheetSlice read_slice(const Place& place) {
  SheetSlice slice{std::string(place["name"].string()), {}};
  place["keys"].value.each_item([&](JsonValue item) {
    const Place at{item, text(place.name, ".keys[", slice.keys.size(), "]")};
    SheetSlice::Key& key = slice.keys.emplace_back();
    key.frame = at["frame"].whole(0, FrameSequence::most_frames);
    const Rect bounds = key.bounds = at["bounds"].rect(-longest_side);
    if (!at["center"].missing()) {
      const Rect center = at["center"].rect(-longest_side);
      key.center = {bounds.x + center.x, bounds.y + center.y, center.w, center.h};
    }
    if (const Place pivot = at["pivot"]; !pivot.missing()) {
      key.pivot = {bounds.x + pivot["x"].whole(-longest_side, longest_side),
                   bounds.y + pivot["y"].whole(-longest_side, longest_side)};
    }
  });
  return slice;
}

// A bad slice is no reason to refuse the frames.
void read_slices(JsonValue list, Sheet& sheet, const std::string& path, Log& log) {
  try {
    list.each_item([&](JsonValue item) {
      sheet.slices.push_back(read_slice({item, text("meta.slices[", sheet.slices.size(), "]")}));
    });
  } catch (const Error& error) {
    log.warn_once(
        text(path, ": ", error.what(), ", so that slice and the later ones are left out"));
  }
}

// The 3 of "hero 3.aseprite", which is how Aseprite names a frame unless it is told otherwise.
std::optional<int> number_in(std::string_view name) {
  const std::size_t end = name.rfind(".ase");
  if (end == std::string_view::npos) return std::nullopt;
  const char* first = name.data() + (name.rfind(' ', end) + 1);
  int number = 0;
  const auto result = std::from_chars(first, name.data() + end, number);
  if (result.ec != std::errc() || result.ptr != name.data() + end) return std::nullopt;
  return number;
}

// A tag counts the frames of its own sprite, whichever frames were exported. Only their names show
// when some are left out or come twice, and that does no harm if each tag's frames bear its name.
bool tags_may_be_off(std::span<const SheetFrame> frames, std::span<const SheetTag> tags) {
  const int start = number_in(frames.front().name) == 1 ? 1 : 0;
  bool in_a_row = true;
  for (int expected = start; const SheetFrame& frame : frames) {
    const std::optional<int> number = number_in(frame.name);
    if (!number) return false;
    in_a_row &= *number == expected++;
  }
  return !in_a_row && std::any_of(tags.begin(), tags.end(), [&](const SheetTag& tag) {
    return frames[tag.frames.front()].name.find(tag.name) == std::string_view::npos ||
           frames[tag.frames.back()].name.find(tag.name) == std::string_view::npos;
  });
}

std::string find_image(const Place& image, const Files& files, const std::string& path) {
  if (image.missing()) return path.substr(0, path.rfind('.')) + ".png";
  const std::string_view name = image.string();
  // Old versions wrote the path that the artist gave them: one on that disk, or one from the folder
  // where the export was run. The image is then beside the JSON, or at that path in the assets.
  std::string nearby = Files::beside(path, name.substr(name.find_last_of("/\\:") + 1));
  if (name.find_first_of("/\\") == 0 || name.find(':') == 1) return nearby;
  const auto exists = [&](std::string_view file) {
    try {
      return files.exists(Root::assets, Files::beside(file, name));
    } catch (const Error&) {
      return false;
    }
  };
  if (exists(path)) return Files::beside(path, name);
  if (exists("")) return Files::beside("", name);
  return files.exists(Root::assets, nearby) ? nearby : Files::beside(path, name);
}

// Phaser's form has a list of pages, each with its image and its frames.
std::optional<JsonValue> only_page(JsonValue root) {
  std::optional<JsonValue> page;
  if (root.member("frames").kind() != Kind::null) return page;
  root.member("textures").each_item([&](JsonValue item) {
    if (page) fail(Fault::file, "an atlas of several images is not supported; pack it into one");
    page = item;
  });
  return page;
}

}  // namespace

Sheet read_sheet_json(JsonValue root, const Files& files, const std::string& path, Log& log) {
  const Place meta{root.member("meta"), "meta"};
  const std::optional<JsonValue> page = only_page(root);
  Sheet sheet;
  for (SheetFrame& frame : read_frames(page.value_or(root).member("frames")))
    sheet.add_frame(std::move(frame));

  TagCollector tags(sheet, path, log);
  read_tags(meta["frameTags"], static_cast<int>(sheet.frames.size()) - 1, tags);
  const bool tagged = !sheet.tags.empty();
  if (tagged && !assign_tags_to_sprites(sheet) && tags_may_be_off(sheet.frames, sheet.tags)) {
    log.warn_once(text(path, " skips or repeats frame numbers, so its tags may show the wrong ",
                       "frames; export all the frames of one sprite, without \"Split Layers\", ",
                       "\"Split Tags\" or \"Ignore Empty\""));
  }
  read_animations(root.member("animations"), sheet, tags, path, log);
  if (!tagged) tags.add_default();
  read_slices(meta["slices"].value, sheet, path, log);
  sheet.image = find_image((page ? Place{*page, "textures[0]"} : meta)["image"], files, path);
  return sheet;
}

}  // namespace gmr
