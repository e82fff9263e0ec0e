#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "modules/graphics/graphics.hpp"
#include "modules/text/glyph_image.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

// Glyphs on the GPU, each at the size in pixels that it is drawn at. When too many pages have
// filled, it starts again, and what is still in use comes back as it is drawn.
class GlyphAtlas {
 public:
  // A glyph has one bitmap for each of these positions within a pixel.
  static constexpr int phases = 4;
  // Lengths are whole numbers of this many to the pixel.
  static constexpr int size_steps = 64;
  static constexpr int largest_size = 640;

  // One picture of a glyph. Its lengths are in steps.
  struct Key {
    Typeface* face = nullptr;
    std::uint32_t glyph = 0;
    std::uint16_t size = 0;
    std::uint16_t phase = 0;
    std::uint16_t smear = 0;
    std::uint16_t outline = 0;  // above 0 for the glyph's shape, grown by that much

    friend bool operator==(const Key&, const Key&) = default;
  };

  struct Entry {
    TextureId page = TextureId::none;  // none for a blank
    UvRect uv;
    Rect rect;  // in pixels from the pen
    bool has_own_colors = false;
  };

  explicit GlyphAtlas(TextureStore& store) : store_(store) {}
  GlyphAtlas(const GlyphAtlas&) = delete;
  GlyphAtlas& operator=(const GlyphAtlas&) = delete;
  ~GlyphAtlas() { clear(); }

  // Good until the next call.
  const Entry& find(const Key& key);

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const {
      const std::uint64_t look = std::uint64_t{key.glyph} << 40 ^ std::uint64_t{key.outline} << 28 ^
                                 std::uint64_t{key.smear} << 18 ^ key.size << 2 ^ key.phase;
      return std::hash<const Typeface*>{}(key.face) ^
             static_cast<std::size_t>(look * 0x9E3779B97F4A7C15 >> 32);
    }
  };

  Entry add(const GlyphImage& image);
  void clear();

  TextureStore& store_;
  std::unordered_map<Key, Entry, Hash> entries_;
  std::unordered_set<std::shared_ptr<Typeface>> faces_;
  std::vector<TextureId> pages_;
  // The shelf being filled, on the last page.
  int x_ = 0;
  int y_ = 0;
  int shelf_height_ = 0;
};

}  // namespace gmr
