#pragma once

#include <string>
#include <vector>

#include "modules/graphics/sprite.hpp"

namespace gmr {

struct SheetFrame {
  Rect source;
  Trim trim;
  double seconds = 0;
};

// A named run of frames.
struct SheetTag {
  std::string name;
  int first = 0;
  int last = 0;
  bool reversed = false;
  bool ping_pong = false;
  // How often it plays, or 0 for ever. Each way of a ping-pong counts as once.
  int passes = 0;
};

// Frames that an editor has packed into one image. It has at least one frame and one tag.
struct Sheet {
  std::string image;
  std::vector<SheetFrame> frames;
  std::vector<SheetTag> tags;
};

}  // namespace gmr
