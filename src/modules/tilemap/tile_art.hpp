#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "lifetime/managed.hpp"
#include "modules/tilemap/tile_collider.hpp"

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

// One picture of an animated tile.
struct TileStep {
  int index = 0;
  double seconds = 0;
};

struct TilePicture {
  Texture* texture = nullptr;
  Rect source;
  TileFrame frame;
  Vec2 share{1, 1};  // of the frame; less where the image's edge cuts the tile
};

// What each tile index looks like. The layers of a level share one.
class TileArt final : public Managed {
 public:
  // A sheet ends where the next one begins.
  void add_sheet(Texture& texture, const SheetLayout& layout);
  void animate(int index, std::vector<TileStep> steps);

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
    std::vector<TileStep> steps;
    double seconds = 0;
  };

  int index_at(int index, double seconds) const;

  std::vector<Sheet> sheets_;  // by first index
  std::unordered_map<int, Animation> animations_;
  Rect reach_;
};

}  // namespace gmr
