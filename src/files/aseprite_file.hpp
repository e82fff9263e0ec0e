#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "base/color.hpp"
#include "base/math/rect.hpp"
#include "files/image.hpp"

// Aseprite's own format, .aseprite or .ase, by its published specification. Each function throws an
// Error that gives only the reason, and its caller adds the file's name.
namespace gmr::aseprite {

// Of all the frames that are asked for.
constexpr std::int64_t max_pixels = std::int64_t{1} << 26;

struct Layer {
  enum Type : std::uint16_t { image, group, tilemap };

  std::string_view name;
  int type = image;
  // False too inside a hidden group, and for a reference layer, which Aseprite does not export.
  bool visible = true;
  bool background = false;
  int blend_mode = 0;
  int opacity = 255;
  // The group that it is drawn into, or -1. Older files draw all layers straight on the canvas.
  int parent = -1;
  std::uint32_t tileset = 0;
};

// What one layer has in one frame.
struct Cel {
  enum Type : std::uint16_t { raw, linked, compressed, tiles };

  int type = raw;  // never `linked`: a link has the content of its target
  int x = 0;
  int y = 0;
  int opacity = 255;
  int z_index = 0;
  int width = 0;  // in pixels or in tiles
  int height = 0;
  int bits_per_tile = 0;
  std::uint32_t id_mask = 0;
  std::uint32_t flip_x_mask = 0;
  std::uint32_t flip_y_mask = 0;
  std::uint32_t flip_diagonal_mask = 0;
  std::string_view data;
};

using Palette = std::array<Color, 256>;

struct Frame {
  int milliseconds = 0;
  std::map<int, Cel> cels;  // by layer
  std::shared_ptr<const Palette> palette;
};

struct Tileset {
  int tile_width = 0;
  int tile_height = 0;
  std::uint32_t count = 0;
  bool first_is_empty = true;
  std::optional<std::string_view> data;  // none if the tiles are in another file
};

struct Tag {
  std::string_view name;
  int first = 0;
  int last = 0;
  int direction = 0;  // forward, reverse, ping-pong or ping-pong reverse
  int repeat = 0;
};

// A named part of the canvas. All of it is in the canvas's pixels.
struct Slice {
  // Holds from its frame until that of the next key.
  struct Key {
    int frame = 0;
    Rect bounds;  // empty while the slice is hidden
    std::optional<Rect> center;
    std::optional<Vec2> pivot;
  };

  std::string name;
  std::vector<Key> keys;
};

// It points into the bytes that it was parsed from. Pixels stay packed until they are drawn.
struct File {
  int width = 0;
  int height = 0;
  int bytes_per_pixel = 4;  // 4 for RGBA, 2 for grey and 1 for indexed
  int transparent_index = 0;
  std::vector<Layer> layers;
  std::vector<Frame> frames;  // at least one
  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<Tag> tags;
  std::vector<Slice> slices;
};

bool matches(std::string_view bytes);
File parse(std::string_view bytes);
// The first `count` frames, each with its visible layers merged.
std::vector<Image> render(const File& file, std::size_t count);
// The first frame.
Image read_image(std::string_view bytes);

}  // namespace gmr::aseprite
