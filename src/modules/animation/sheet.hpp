#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files/aseprite_file.hpp"
#include "modules/graphics/sprite.hpp"

namespace gmr {

struct SheetFrame {
  Rect source;
  Trim trim;
  double seconds = 0;
  std::string name;  // may be empty
  // Whether the image has it turned a quarter clockwise. `source` has its upright size even so.
  // read_sheet leaves none that is.
  bool rotated = false;
};

// A named list of frames.
struct SheetTag {
  std::string name;
  std::vector<int> frames;
  bool reversed = false;
  bool ping_pong = false;
  // How often it plays, or 0 for ever. Each way of a ping-pong counts as once.
  int passes = 0;
  // If not, it can be played, but is not among an animator's names.
  bool listed = true;
};

using SheetSlice = aseprite::Slice;

// Frames that are packed into one image. It has at least one frame and one tag.
struct Sheet {
  // A frame's name may be given without its extension.
  std::optional<int> find_frame(std::string_view name) const;
  // The same, but it throws for an unknown one.
  int frame_named(std::string_view name) const;
  // Null where the slice is hidden. Throws for an unknown name.
  const SheetSlice::Key* slice_at(std::string_view name, int frame) const;

  // Adds a frame, and makes it known by its name.
  void add_frame(SheetFrame frame);

  // The file that has the pixels.
  std::string image;
  // Whether the frames were packed on loading, so that their rects are not those of `image`.
  bool repacked = false;
  std::vector<SheetFrame> frames;
  std::vector<SheetTag> tags;
  std::vector<SheetSlice> slices;
  std::map<std::string, int, std::less<>> frames_by_name;
};

}  // namespace gmr
