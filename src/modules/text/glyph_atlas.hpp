#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "modules/graphics/graphics.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

// Glyphs on the GPU, each at the size in pixels that it is drawn at. When too many pages have
// filled, it starts again, and what is still in use comes back as it is drawn.
class GlyphAtlas {
 public:
  // A glyph has one bitmap for each of these positions within a pixel.
  static constexpr int phases = 4;
  // Sizes are whole numbers of this many to the pixel.
  static constexpr int size_steps = 4;
  static constexpr int largest_size = 640;

  struct Entry {
    TextureId page = TextureId::none;  // none for a blank
    UvRect uv;
    Rect rect;  // in pixels from the pen
  };

  explicit GlyphAtlas(TextureStore& store) : store_(store) {}
  GlyphAtlas(const GlyphAtlas&) = delete;
  GlyphAtlas& operator=(const GlyphAtlas&) = delete;
  ~GlyphAtlas() { clear(); }

  // `size` is in steps.
  Entry find(const std::shared_ptr<Typeface>& face, std::uint32_t glyph, int size, int phase);

 private:
  struct Key {
    const Typeface* face;
    std::uint64_t glyph;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return std::hash<const Typeface*>{}(key.face) ^
             static_cast<std::size_t>(key.glyph * 0x9E3779B97F4A7C15 >> 32);
    }
  };

  Entry add(const Typeface::Bitmap& bitmap);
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
