#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <span>

#include "base/error.hpp"
#include "files/aseprite_blend.hpp"
#include "files/aseprite_file.hpp"
#include "files/image_formats.hpp"

namespace gmr::aseprite {
namespace {

using image_formats::fail_damaged;
using Bytes = std::vector<std::uint8_t>;
using LayerCel = std::pair<int, const Cel*>;

// Pixels that are unpacked or merged. Links let a small file ask for any amount.
constexpr std::int64_t max_work = std::int64_t{1} << 29;

Bytes unpacked(std::string_view packed, std::int64_t size) {
  constexpr std::int64_t best_ratio = 1032;  // of the deflate format
  if (size > best_ratio * std::ssize(packed)) fail_damaged();
  Bytes bytes(static_cast<std::size_t>(size));
  uLongf length = bytes.size();
  const int status = uncompress(bytes.data(), &length,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  if (status != Z_OK || length != bytes.size()) fail_damaged();
  return bytes;
}

Color color_at(const std::uint8_t* pixel) { return {pixel[0], pixel[1], pixel[2], pixel[3]}; }

// Throws for what cannot be drawn as Aseprite would, or is over a limit, before anything is drawn.
class Survey {
 public:
  explicit Survey(const File& file) : file_(file), area_(std::int64_t{file.width} * file.height) {}

  void check(std::size_t count) {
    if (area_ * static_cast<std::int64_t>(count) > max_pixels) {
      fail(Fault::file, "its ", count, count == 1 ? " frame" : " frames", " of ", file_.width,
           " by ", file_.height, " pixels would be over the limit of ", max_pixels, " pixels");
    }
    for (const Frame& frame : std::span(file_.frames).first(count)) {
      std::set<int> groups;
      for (const auto& [index, cel] : frame.cels) {
        check_cel(file_.layers[index], cel);
        std::int64_t canvases = 1;
        for (int at = file_.layers[index].parent; at >= 0; at = file_.layers[at].parent) {
          check_mode(file_.layers[at]);
          if (groups.insert(at).second) charge(area_);
          if (++canvases * area_ > 2 * max_pixels) fail_too_large();
        }
      }
    }
  }

 private:
  [[noreturn]] static void fail_too_large() {
    fail(Fault::file, "its layers are over the limit of pixels; merge some of them");
  }

  void charge(std::int64_t pixels) {
    work_ += pixels;
    if (pixels > max_pixels || work_ > max_work) fail_too_large();
  }

  static void check_mode(const Layer& layer) {
    if (can_blend(layer.blend_mode)) return;
    fail(Fault::file, "the layer \"", layer.name, "\" has the blend mode ",
         unsupported_mode_name(layer.blend_mode),
         ", which is not supported; merge it down or hide it");
  }

  void check_cel(const Layer& layer, const Cel& cel) {
    check_mode(layer);
    if (layer.type > Layer::tilemap || cel.type > Cel::tiles)
      fail(Fault::file, "the layer \"", layer.name, "\" is of a kind that is not supported");
    charge(std::int64_t{cel.width} * cel.height);
    if (cel.type != Cel::tiles) return;
    const auto found = file_.tilesets.find(layer.tileset);
    if (found == file_.tilesets.end()) fail_damaged();
    const Tileset& tileset = found->second;
    if (!tileset.data) {
      fail(Fault::file, "the layer \"", layer.name,
           "\" has its tileset in another file, which is not supported");
    }
    const std::int64_t tile = std::int64_t{tileset.tile_width} * tileset.tile_height;
    if (tile == 0 || (cel.bits_per_tile != 8 && cel.bits_per_tile != 16 && cel.bits_per_tile != 32))
      fail_damaged();
    if (tile > max_pixels) fail_too_large();
    charge(std::min(area_, tile * cel.width * cel.height));
    if (!tilesets_.insert(layer.tileset).second) return;
    tileset_pixels_ += tile * tileset.count;
    if (tileset_pixels_ > max_pixels) fail_too_large();
  }

  const File& file_;
  std::int64_t area_;
  std::int64_t work_ = 0;
  std::int64_t tileset_pixels_ = 0;
  std::set<std::uint32_t> tilesets_;
};

class Painter {
 public:
  explicit Painter(const File& file) : file_(file) {}

  Image paint(const Frame& frame) {
    palette_ = frame.palette.get();
    std::vector<LayerCel> cels;
    for (const auto& [layer, cel] : frame.cels) cels.emplace_back(layer, &cel);
    return merge(-1, cels);
  }

 private:
  // A child of a group: a layer with its one cel, or a group with all the cels in it.
  struct Child {
    int layer = 0;
    int z_index = 0;
    std::span<const LayerCel> cels;
  };

  // `cels` are those inside `group`, in the order of their layers.
  Image merge(int group, std::span<const LayerCel> cels) {
    std::vector<Child> children;
    for (const LayerCel& entry : cels) {
      int layer = entry.first;
      while (file_.layers[layer].parent != group) layer = file_.layers[layer].parent;
      if (layer == entry.first) {
        children.push_back({layer, entry.second->z_index, {&entry, 1}});
      } else if (!children.empty() && children.back().layer == layer &&
                 children.back().cels.front().first != layer) {
        children.back().cels = {children.back().cels.data(), &entry + 1};
      } else {
        children.push_back({layer, 0, {&entry, 1}});
      }
    }
    std::stable_sort(children.begin(), children.end(), [](const Child& a, const Child& b) {
      return std::pair(a.layer + a.z_index, a.z_index) < std::pair(b.layer + b.z_index, b.z_index);
    });

    Image canvas{file_.width, file_.height, Bytes(std::size_t{4} * file_.width * file_.height)};
    for (const Child& child : children) {
      const Layer& layer = file_.layers[child.layer];
      if (child.cels.front().first == child.layer) {
        draw_cel(canvas, layer, *child.cels.front().second);
        continue;
      }
      const Image merged = merge(child.layer, child.cels);
      draw(canvas, layer, {}, merged.width, merged.height, [&](std::size_t x, std::size_t y) {
        return color_at(&merged.pixels[4 * (y * merged.width + x)]);
      });
    }
    return canvas;
  }

  void draw_cel(Image& canvas, const Layer& layer, const Cel& cel) {
    const std::int64_t count = std::int64_t{cel.width} * cel.height;
    if (count == 0) return;
    if (cel.type == Cel::tiles) return draw_tiles(canvas, layer, cel);
    const std::int64_t size = count * file_.bytes_per_pixel;
    if (cel.type == Cel::raw && std::ssize(cel.data) < size) fail_damaged();
    const Bytes pixels = cel.type == Cel::raw ? Bytes(cel.data.begin(), cel.data.begin() + size)
                                              : unpacked(cel.data, size);
    draw(canvas, layer, cel, cel.width, cel.height,
         [&](std::size_t x, std::size_t y) { return color_of(pixels, y * cel.width + x, layer); });
  }

  void draw_tiles(Image& canvas, const Layer& layer, const Cel& cel) {
    const Tileset& tileset = file_.tilesets.at(layer.tileset);
    if (tileset.count == 0) return;
    const std::size_t w = tileset.tile_width;
    const std::size_t h = tileset.tile_height;
    Bytes& tiles = tilesets_[layer.tileset];
    if (tiles.empty())
      tiles = unpacked(*tileset.data, std::int64_t{tileset.count} * w * h * file_.bytes_per_pixel);
    const int cell_size = cel.bits_per_tile / 8;
    const Bytes cells = unpacked(cel.data, std::int64_t{cel.width} * cel.height * cell_size);
    draw(canvas, layer, cel, std::int64_t{cel.width} * tileset.tile_width,
         std::int64_t{cel.height} * tileset.tile_height, [&](std::size_t x, std::size_t y) {
           const std::uint8_t* bytes = &cells[(y / h * cel.width + x / w) * cell_size];
           std::uint32_t cell = 0;
           for (int i = 0; i < cell_size; ++i) cell |= std::uint32_t{bytes[i]} << 8 * i;
           const std::size_t id = cell & cel.id_mask;
           if (id >= tileset.count || (id == 0 && tileset.first_is_empty)) return transparent;
           x = (cell & cel.flip_x_mask) != 0 ? w - 1 - x % w : x % w;
           y = (cell & cel.flip_y_mask) != 0 ? h - 1 - y % h : y % h;
           if ((cell & cel.flip_diagonal_mask) != 0) std::swap(x, y);
           return x < w && y < h ? color_of(tiles, (id * h + y) * w + x, layer) : transparent;
         });
  }

  Color color_of(const Bytes& pixels, std::size_t index, const Layer& layer) const {
    const std::uint8_t* pixel = &pixels[index * file_.bytes_per_pixel];
    if (file_.bytes_per_pixel == 4) return color_at(pixel);
    if (file_.bytes_per_pixel == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
    return *pixel == file_.transparent_index && !layer.background ? transparent
                                                                  : (*palette_)[*pixel];
  }

  // Blends a picture in at the place and the opacity of `cel`, cut to the canvas.
  template <class Source>
  static void draw(Image& canvas, const Layer& layer, const Cel& cel, std::int64_t width,
                   std::int64_t height, Source source) {
    const int opacity = scaled(cel.opacity, layer.opacity);
    const auto right = static_cast<int>(std::min<std::int64_t>(canvas.width, cel.x + width));
    const auto bottom = static_cast<int>(std::min<std::int64_t>(canvas.height, cel.y + height));
    for (int y = std::max(0, cel.y); y < bottom; ++y) {
      for (int x = std::max(0, cel.x); x < right; ++x) {
        const Color top = source(x - cel.x, y - cel.y);
        if (top.a == 0) continue;
        std::uint8_t* pixel = &canvas.pixels[4 * (static_cast<std::size_t>(y) * canvas.width + x)];
        const Color result = blend(layer.blend_mode, color_at(pixel), top, opacity);
        std::memcpy(pixel, &result, 4);
      }
    }
  }

  const File& file_;
  const Palette* palette_ = nullptr;
  std::map<std::uint32_t, Bytes> tilesets_;  // unpacked
};

}  // namespace

std::vector<Image> render(const File& file, std::size_t count) {
  Survey(file).check(count);
  Painter painter(file);
  std::vector<Image> images;
  for (const Frame& frame : std::span(file.frames).first(count))
    images.push_back(painter.paint(frame));
  return images;
}

}  // namespace gmr::aseprite
