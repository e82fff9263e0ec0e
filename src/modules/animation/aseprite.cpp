#include "modules/animation/aseprite.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <unordered_set>

#include "files/json_document.hpp"
#include "modules/animation/frame_sequence.hpp"

namespace gmr {
namespace {

using Kind = JsonValue::Kind;

constexpr int longest_side = 1 << 20;
constexpr int most_tags = 4096;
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

SheetFrame read_frame(const Place& place) {
  if (place["rotated"].value.boolean()) {
    fail(Fault::file, place.name, " is rotated, which is not supported; pack without rotation");
  }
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
  return {source, trim, milliseconds / 1000.0};
}

struct NamedFrame {
  std::string_view name;
  SheetFrame frame;
};

// A tool that sorts keys puts "hero 10" before "hero 2". Names that differ only in one number give
// the order themselves. Any others are taken as they come.
void sort_by_number(std::vector<NamedFrame>& frames) {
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
  for (const auto& [name, frame] : frames) {
    if (!name.starts_with(before) || !name.ends_with(after) ||
        name.size() <= before.size() + after.size() ||
        std::min(name.find_first_not_of(digits, start), name.size()) !=
            name.size() - after.size()) {
      return;
    }
  }
  std::stable_sort(frames.begin(), frames.end(), [](const NamedFrame& a, const NamedFrame& b) {
    return std::pair(a.name.size(), a.name) < std::pair(b.name.size(), b.name);
  });
}

std::vector<NamedFrame> read_frames(JsonValue list) {
  std::vector<NamedFrame> named;
  const auto add = [&](std::string_view name, const Place& place) {
    if (named.size() == FrameSequence::most_frames) {
      fail(Fault::file, "it is over the limit of ", FrameSequence::most_frames, " frames");
    }
    named.push_back({name, read_frame(place)});
  };
  list.each_item([&](JsonValue item) {
    add(item.member("filename").string(), {item, text("frames[", named.size(), "]")});
  });
  list.each_member([&](std::string_view name, JsonValue member) {
    add(name, {member, text("frames[\"", name, "\"]")});
  });
  if (named.empty()) fail(Fault::file, "it has no \"frames\"; is it Aseprite's JSON data?");
  if (list.kind() == Kind::object) sort_by_number(named);
  return named;
}

SheetTag read_tag(JsonValue value, std::size_t index, int last_frame) {
  SheetTag tag;
  tag.name = Place{value, text("meta.frameTags[", index, "]")}["name"].string();
  const Place place{value, text("tag \"", tag.name, "\"")};
  tag.first = place["from"].whole(0, FrameSequence::most_frames);
  tag.last = place["to"].whole(tag.first, FrameSequence::most_frames);
  if (tag.last > last_frame) {
    fail(Fault::file, place.name, " ends at frame ", tag.last, ", and the last frame is ",
         last_frame, "; export all frames, without \"Ignore Empty\"");
  }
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

void read_tags(const Place& list, Sheet& sheet, const std::string& path, Log& log) {
  if (!list.missing() && list.value.kind() != Kind::array) {
    fail(Fault::file, list.name, " must be an array, and is ", list.shown());
  }
  const int last_frame = static_cast<int>(sheet.frames.size()) - 1;
  std::unordered_set<std::string> names;
  std::size_t index = 0;
  std::int64_t tagged_frames = 0;
  list.value.each_item([&](JsonValue item) {
    SheetTag tag = read_tag(item, index++, last_frame);
    tagged_frames += tag.last - tag.first + 1;
    if (index > most_tags || tagged_frames > std::int64_t{16} * FrameSequence::most_frames) {
      fail(Fault::file, "its tags are over the limit");
    }
    if (names.insert(tag.name).second) return sheet.tags.push_back(std::move(tag));
    log.warn_once(text(path, " has several tags named \"", tag.name, "\"; the first is used"));
  });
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
bool tags_may_be_off(std::span<const NamedFrame> frames, std::span<const SheetTag> tags) {
  const int start = number_in(frames.front().name) == 1 ? 1 : 0;
  bool in_a_row = true;
  for (int expected = start; const NamedFrame& frame : frames) {
    const std::optional<int> number = number_in(frame.name);
    if (!number) return false;
    in_a_row &= *number == expected++;
  }
  return !in_a_row && std::any_of(tags.begin(), tags.end(), [&](const SheetTag& tag) {
    return frames[tag.first].name.find(tag.name) == std::string_view::npos ||
           frames[tag.last].name.find(tag.name) == std::string_view::npos;
  });
}

std::string find_image(const Place& image, const std::string& path) {
  if (image.missing()) return path.substr(0, path.rfind('.')) + ".png";
  std::string_view name = image.string();
  // Old versions wrote where the image was on the artist's disk.
  if (name.find_first_of("/\\") == 0 || name.find(':') == 1) {
    name.remove_prefix(name.find_last_of("/\\:") + 1);
  }
  return Files::beside(path, name);
}

}  // namespace

Sheet read_aseprite(const Files& files, const std::string& path, Log& log) {
  if (path.ends_with(".aseprite") || path.ends_with(".ase") || path.ends_with(".png")) {
    fail(Fault::file, path, " is not JSON; name the JSON data that Export Sprite Sheet writes");
  }
  const JsonDocument document(files.read(Root::assets, path), path);
  try {
    const Place meta{document.root().member("meta"), "meta"};
    Sheet sheet;
    const std::vector<NamedFrame> frames = read_frames(document.root().member("frames"));
    for (const NamedFrame& entry : frames) sheet.frames.push_back(entry.frame);
    read_tags(meta["frameTags"], sheet, path, log);
    if (tags_may_be_off(frames, sheet.tags)) {
      log.warn_once(text(path, " skips or repeats frame numbers, so its tags may show the wrong ",
                         "frames; export all the frames of one sprite, without \"Split Layers\", ",
                         "\"Split Tags\" or \"Ignore Empty\""));
    }
    if (sheet.tags.empty())
      sheet.tags.push_back({"default", 0, static_cast<int>(frames.size()) - 1});
    sheet.image = find_image(meta["image"], path);
    return sheet;
  } catch (const Error& error) {
    fail(Fault::file, path, ": ", error.what());
  }
}

}  // namespace gmr
