#include "modules/animation/read_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "modules/animation/sheet_json.hpp"
#include "modules/animation/sheet_tags.hpp"

namespace gmr {
namespace {

// A part of an image that goes into a new one.
struct Cutting {
  const Image* image = nullptr;
  int x = 0;
  int y = 0;
  int width = 0;  // upright
  int height = 0;
  bool rotated = false;
  int to_x = 0;
  int to_y = 0;

  Rect destination() const { return {1.0 * to_x, 1.0 * to_y, 1.0 * width, 1.0 * height}; }
};

void copy(const Cutting& part, Image& to) {
  for (int y = 0; y < part.height; ++y) {
    for (int x = 0; x < part.width; ++x) {
      const std::size_t from_x = part.x + (part.rotated ? part.height - 1 - y : x);
      const std::size_t from_y = part.y + (part.rotated ? x : y);
      const std::size_t to_y = part.to_y + y;
      std::memcpy(&to.pixels[4 * (to_y * to.width + part.to_x + x)],
                  &part.image->pixels[4 * (from_y * part.image->width + from_x)], 4);
    }
  }
}

// Puts the parts upright on shelves, the tallest first. Parts of one size make a grid, in order.
Image pack(std::vector<Cutting>& parts) {
  std::vector<Cutting*> order;
  std::int64_t area = 0;
  int width = 1;
  for (Cutting& part : parts) {
    order.push_back(&part);
    area += std::int64_t{part.width} * part.height;
    width = std::max(width, part.width);
  }
  std::stable_sort(order.begin(), order.end(),
                   [](auto* a, auto* b) { return a->height > b->height; });
  const auto fail_too_large = [] {
    fail(Fault::file, "its frames are over the limit of ", aseprite::max_pixels, " pixels, or of ",
         max_image_side, " a side");
  };
  if (area > aseprite::max_pixels) fail_too_large();
  const int shelf_width = std::max(width, static_cast<int>(std::ceil(std::sqrt(area))));

  Image image{1, 0, {}};
  int x = 0;
  int y = 0;
  for (Cutting* part : order) {
    if (x + part->width > shelf_width) {
      x = 0;
      y = image.height;
    }
    part->to_x = x;
    part->to_y = y;
    x += part->width;
    image.width = std::max(image.width, x);
    image.height = std::max({image.height, y + part->height, 1});
    if (image.height > max_image_side) fail_too_large();
  }
  image.pixels.resize(std::size_t{4} * image.width * image.height);
  for (const Cutting& part : parts) copy(part, image);
  return image;
}

// A sprite shows an upright rect, so an atlas with rotated frames is packed again without any.
Image set_upright(Sheet& sheet, const Image& atlas) {
  std::vector<Cutting> parts;
  std::vector<std::size_t> part_of_frame;
  std::map<std::array<int, 5>, std::size_t> known;  // packers let equal frames share their pixels
  for (const SheetFrame& frame : sheet.frames) {
    const Rect& r = frame.source;
    const Vec2 size = frame.rotated ? Vec2{r.h, r.w} : r.size();
    if (r.x + size.x > atlas.width || r.y + size.y > atlas.height) {
      fail(Fault::file, "frame ", part_of_frame.size(), " (\"", frame.name, "\") is outside ",
           sheet.image);
    }
    const Cutting part{&atlas,
                       static_cast<int>(r.x),
                       static_cast<int>(r.y),
                       static_cast<int>(r.w),
                       static_cast<int>(r.h),
                       frame.rotated};
    const auto [entry, is_new] =
        known.try_emplace({part.x, part.y, part.width, part.height, part.rotated}, parts.size());
    if (is_new) parts.push_back(part);
    part_of_frame.push_back(entry->second);
  }
  Image image = pack(parts);
  for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
    sheet.frames[i].source = parts[part_of_frame[i]].destination();
    sheet.frames[i].rotated = false;
  }
  sheet.repacked = true;
  return image;
}

LoadedSheet read_aseprite(std::string_view bytes, const std::string& path, Log& log) {
  aseprite::File file = aseprite::parse(bytes);
  LoadedSheet loaded;
  Sheet& sheet = loaded.sheet;
  sheet.image = path;
  sheet.repacked = true;
  sheet.slices = std::move(file.slices);

  TagCollector tags(sheet, path, log);
  const int last_frame = static_cast<int>(file.frames.size()) - 1;
  for (const aseprite::Tag& tag : file.tags) {
    if (tag.direction > 3) {
      fail(Fault::file, "the tag \"", tag.name, "\" has the direction number ", tag.direction,
           ", which is not supported");
    }
    // Aseprite keeps a tag within the frames in the same way.
    const int first = std::min(tag.first, last_frame);
    tags.add({std::string(tag.name), frame_range(first, std::clamp(tag.last, first, last_frame)),
              tag.direction % 2 == 1, tag.direction >= 2, tag.repeat});
  }

  const std::vector<Image> images = aseprite::render(file, file.frames.size());
  std::vector<Cutting> parts;
  for (const Image& image : images) parts.push_back({&image, 0, 0, image.width, image.height});
  loaded.pixels = pack(parts);
  const Trim whole{0, 0, static_cast<float>(file.width), static_cast<float>(file.height)};
  for (std::size_t i = 0; i < parts.size(); ++i)
    sheet.add_frame({parts[i].destination(), whole, file.frames[i].milliseconds / 1000.0, {}});
  if (sheet.tags.empty()) tags.add_default();
  return loaded;
}

}  // namespace

LoadedSheet read_sheet(const Files& files, const std::string& path, Log& log) {
  if (path.ends_with(".png")) {
    fail(Fault::file, path,
         " is only an image; name an Aseprite file, or the JSON data of an atlas");
  }
  const std::string bytes = files.read(Root::assets, path);
  const bool named_so = path.ends_with(".aseprite") || path.ends_with(".ase");
  std::optional<JsonDocument> document;
  if (!aseprite::matches(bytes)) {
    if (named_so) fail(Fault::file, path, bytes.empty() ? " is empty" : " is not an Aseprite file");
    document.emplace(bytes, path);
  }
  try {
    if (!document) return read_aseprite(bytes, path, log);
    LoadedSheet loaded{read_sheet_json(document->root(), files, path, log), {}};
    Sheet& sheet = loaded.sheet;
    if (std::any_of(sheet.frames.begin(), sheet.frames.end(),
                    [](auto& it) { return it.rotated; })) {
      loaded.pixels =
          set_upright(sheet, decode_image(files.read(Root::assets, sheet.image), sheet.image));
    }
    return loaded;
  } catch (const Error& error) {
    fail(Fault::file, path, ": ", error.what());
  }
}

}  // namespace gmr
