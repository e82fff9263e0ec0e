#include "files/aseprite_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "files/image_formats.hpp"

namespace gmr::aseprite {
namespace {

using image_formats::fail_damaged;

constexpr std::size_t header_size = 128;
constexpr std::uint32_t frame_magic = 0xF1FA;
constexpr std::size_t max_group_depth = 64;
constexpr std::size_t max_layers = 65536;
constexpr int default_milliseconds = 100;

// Reads little-endian fields, and throws at the end of its bytes.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) fail_damaged();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  std::uint8_t u8() { return static_cast<std::uint8_t>(take(1)[0]); }
  std::uint16_t u16() {
    const std::uint8_t low = u8();
    return static_cast<std::uint16_t>(low | u8() << 8);
  }
  std::uint32_t u32() {
    const std::uint32_t low = u16();
    return low | std::uint32_t{u16()} << 16;
  }
  int i16() { return static_cast<std::int16_t>(u16()); }
  double i32() { return static_cast<std::int32_t>(u32()); }
  std::string_view string() { return take(u16()); }
  // A frame or a chunk, which starts with a size that counts itself.
  Cursor block() {
    const std::uint32_t size = u32();
    if (size < 4) fail_damaged();
    return Cursor(take(size - 4));
  }

 private:
  std::string_view rest_;
};

class Parser {
 public:
  File parse(Cursor in) {
    Cursor header(in.take(header_size));
    header.take(6);  // the file's size and signature
    const int frames = header.u16();
    file_.width = header.u16();
    file_.height = header.u16();
    image_formats::check_size(file_.width, file_.height);
    const int depth = header.u16();
    if (frames == 0 || (depth != 8 && depth != 16 && depth != 32)) fail_damaged();
    file_.bytes_per_pixel = depth / 8;
    const std::uint32_t flags = header.u32();
    layers_have_opacity_ = (flags & 1) != 0;
    groups_are_merged_ = (flags & 2) != 0;
    const int speed = header.u16();
    header.take(8);
    file_.transparent_index = header.u8();
    palette_.fill(transparent);
    for (int i = 0; i < frames; ++i)
      read_frame(in.block(), speed > 0 ? speed : default_milliseconds);
    return std::move(file_);
  }

 private:
  void read_frame(Cursor in, int usual_milliseconds) {
    if (in.u16() != frame_magic) fail_damaged();
    const std::uint32_t short_count = in.u16();
    const int milliseconds = in.u16();
    in.take(2);
    const std::uint32_t long_count = in.u32();
    file_.frames.emplace_back().milliseconds = milliseconds > 0 ? milliseconds : usual_milliseconds;
    for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
      read_chunk(in.block());
    }
    if (shared_palette_ == nullptr || *shared_palette_ != palette_)
      shared_palette_ = std::make_shared<const Palette>(palette_);
    file_.frames.back().palette = shared_palette_;
  }

  // The other chunks, such as user data and colour profiles, change no pixel.
  void read_chunk(Cursor in) {
    switch (in.u16()) {
      case 0x0004: return read_old_palette(in, 255);
      case 0x0011: return read_old_palette(in, 63);
      case 0x2004: return read_layer(in);
      case 0x2005: return read_cel(in);
      case 0x2018: return read_tags(in);
      case 0x2019: return read_palette(in);
      case 0x2022: return read_slice(in);
      case 0x2023: return read_tileset(in);
      default: return;
    }
  }

  void read_old_palette(Cursor in, int brightest) {
    if (has_new_palette_) return;
    const auto channel = [&] {
      return static_cast<std::uint8_t>((std::min<int>(in.u8(), brightest) * 255 + brightest / 2) /
                                       brightest);
    };
    std::size_t index = 0;
    for (int packets = in.u16(); packets > 0; --packets) {
      index += in.u8();
      const int count = in.u8();
      for (int left = count > 0 ? count : 256; left > 0; --left, ++index) {
        const Color color{channel(), channel(), channel(), 255};
        if (index < palette_.size()) palette_[index] = color;
      }
    }
  }

  void read_palette(Cursor in) {
    has_new_palette_ = true;
    in.take(4);  // its new size
    const std::uint32_t first = in.u32();
    const std::uint32_t last = in.u32();
    in.take(8);
    for (std::uint32_t index = first; index <= last && index < palette_.size(); ++index) {
      const bool named = (in.u16() & 1) != 0;
      palette_[index] = {in.u8(), in.u8(), in.u8(), in.u8()};
      if (named) in.string();
    }
  }

  void read_layer(Cursor in) {
    if (file_.layers.size() == max_layers)
      fail(Fault::file, "it is over the limit of ", max_layers, " layers");
    Layer layer;
    const unsigned flags = in.u16();
    layer.visible = (flags & 1) != 0 && (flags & 64) == 0;
    layer.background = (flags & 8) != 0;
    layer.type = in.u16();
    const std::size_t level = in.u16();
    in.take(4);
    layer.blend_mode = in.u16();
    const int opacity = in.u8();
    if (layers_have_opacity_ && !layer.background) layer.opacity = opacity;
    in.take(3);
    layer.name = in.string();
    if (layer.type == Layer::tilemap) layer.tileset = in.u32();

    if (level > max_group_depth)
      fail(Fault::file, "its groups are nested past the limit of ", max_group_depth);
    if (level > lineage_.size()) fail_damaged();
    lineage_.resize(level);
    if (level > 0) {
      layer.visible &= file_.layers[lineage_.back()].visible;
      if (groups_are_merged_) layer.parent = static_cast<int>(lineage_.back());
    }
    lineage_.push_back(file_.layers.size());
    file_.layers.push_back(layer);
  }

  void read_cel(Cursor in) {
    const int layer = in.u16();
    if (layer >= std::ssize(file_.layers)) fail_damaged();
    if (!file_.layers[layer].visible) return;
    Cel cel;
    const int x = in.i16();
    const int y = in.i16();
    const int opacity = in.u8();
    cel.type = in.u16();
    const int z_index = in.i16();
    in.take(5);
    if (cel.type == Cel::linked) {
      const std::size_t frame = in.u16();
      if (frame >= file_.frames.size()) fail_damaged();
      const auto target = file_.frames[frame].cels.find(layer);
      if (target == file_.frames[frame].cels.end()) return;
      cel = target->second;
    } else if (cel.type <= Cel::tiles) {
      cel.width = in.u16();
      cel.height = in.u16();
      if (cel.type == Cel::tiles) {
        cel.bits_per_tile = in.u16();
        cel.id_mask = in.u32();
        cel.flip_x_mask = in.u32();
        cel.flip_y_mask = in.u32();
        cel.flip_diagonal_mask = in.u32();
        in.take(10);
      }
      cel.data = in.rest();
    }
    cel.x = x;
    cel.y = y;
    cel.opacity = opacity;
    cel.z_index = z_index;
    file_.frames.back().cels[layer] = cel;
  }

  void read_tags(Cursor in) {
    const int count = in.u16();
    in.take(8);
    for (int i = 0; i < count; ++i) {
      Tag& tag = file_.tags.emplace_back();
      tag.first = in.u16();
      tag.last = in.u16();
      tag.direction = in.u8();
      tag.repeat = in.u16();
      in.take(10);  // spare bytes and its colour
      tag.name = in.string();
    }
  }

  void read_slice(Cursor in) {
    const std::uint32_t count = in.u32();
    const std::uint32_t flags = in.u32();
    in.take(4);
    Slice& slice = file_.slices.emplace_back();
    slice.name = in.string();
    for (std::uint32_t i = 0; i < count; ++i) {
      Slice::Key& key = slice.keys.emplace_back();
      key.frame = static_cast<int>(std::min<std::uint32_t>(in.u32(), 1 << 16));
      const Rect bounds = key.bounds = {in.i32(), in.i32(), in.i32(), in.i32()};
      if ((flags & 1) != 0)
        key.center = {bounds.x + in.i32(), bounds.y + in.i32(), in.i32(), in.i32()};
      if ((flags & 2) != 0) key.pivot = bounds.position() + Vec2{in.i32(), in.i32()};
    }
  }

  void read_tileset(Cursor in) {
    Tileset& tileset = file_.tilesets[in.u32()];
    const std::uint32_t flags = in.u32();
    tileset.first_is_empty = (flags & 4) != 0;
    tileset.count = in.u32();
    tileset.tile_width = in.u16();
    tileset.tile_height = in.u16();
    in.take(16);
    in.string();
    if ((flags & 1) != 0) in.take(8);  // the link to another file
    if ((flags & 2) != 0) tileset.data = in.take(in.u32());
  }

  File file_;
  bool layers_have_opacity_ = false;
  bool groups_are_merged_ = false;
  bool has_new_palette_ = false;
  Palette palette_;
  std::shared_ptr<const Palette> shared_palette_;
  std::vector<std::size_t> lineage_;  // the last layer, after the groups that it is in
};

}  // namespace

// The file starts with its size, which can spell another format's signature, so the first frame's
// signature is asked for too.
bool matches(std::string_view bytes) {
  if (bytes.size() < 6 || bytes.substr(4, 2) != "\xE0\xA5") return false;
  return bytes.size() < header_size + 6 || bytes.substr(header_size + 4, 2) == "\xFA\xF1";
}

File parse(std::string_view bytes) { return Parser().parse(Cursor(bytes)); }

Image read_image(std::string_view bytes) { return std::move(render(parse(bytes), 1).front()); }

}  // namespace gmr::aseprite
