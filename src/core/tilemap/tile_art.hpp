#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/lifetime/managed.hpp"
#include "core/tilemap/tile_collider.hpp"

namespace gmr {

class Texture;

// How a run of tile indexes is cut from one image, row by row. All sizes are pixels.
struct SheetLayout {
  int first = 0;
  // 0 for as many as the image holds.
  int count = 0;
  int columns = 0;
  Vec2 tile_size;
  Vec2 margin;
  double spacing = 0;
  TileFrame frame;
};

struct TileFrameTime {
  int index = 0;
  double seconds = 0;
};

struct TilePicture {
  Texture* texture = nullptr;
  Rect source;
  TileFrame frame;
};

// What each tile index looks like. The layers of a level share one.
class TileArt final : public Managed {
 public:
  // A sheet replaces, from its first index on, those that were added before it.
  void add_sheet(Texture& texture, const SheetLayout& layout);
  void animate(int index, std::vector<TileFrameTime> frames);

  bool empty() const { return sheets_.empty(); }
  Texture* first_texture() const { return empty() ? nullptr : sheets_.front().texture.get(); }
  // Nothing if no sheet holds that tile.
  std::optional<TilePicture> picture(int index, double seconds) const;
  // Holds the picture of any tile, in pixels from the bottom left corner of its cell.
  const Rect& reach() const { return reach_; }

  void trace(Tracer& tracer) const override;

 private:
  struct Sheet {
    Ref<Texture> texture;
    SheetLayout layout;
  };
  struct Animation {
    std::vector<TileFrameTime> frames;
    double seconds = 0;
  };

  int frame_at(int index, double seconds) const;

  std::vector<Sheet> sheets_;  // by first index
  std::unordered_map<int, Animation> animations_;
  Rect reach_;
};

}  // namespace gmr
