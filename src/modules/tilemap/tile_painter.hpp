#pragma once

#include <array>
#include <vector>

#include "base/clock.hpp"
#include "modules/graphics/graphics.hpp"
#include "modules/tilemap/tile_art.hpp"
#include "modules/tilemap/tilemap.hpp"

namespace gmr {

// Draws tiles. It visits only the cells that can be seen, and works out each corner from its place
// in the map, so that neighbours share it exactly and leave no seam.
class TilePainter {
 public:
  TilePainter(Graphics& graphics, const Clock& clock, Log& log)
      : graphics_(graphics), clock_(clock), log_(log) {}

  Graphics& graphics() const { return graphics_; }

  // `placement` is the space of the map's pixels, before its offset.
  void draw(const Tilemap& map, const Placement& placement, const CellRange& cells, Color tint);
  // Stretches one tile over `rect`.
  void draw(const TileArt& art, Cell cell, const Placement& placement, const Rect& rect,
            Color tint);

 private:
  // What a cell looks like in this draw.
  struct Stamp {
    Cell cell;
    std::uint64_t draw = 0;
    bool shown = false;
    Sampler sampler;
    Rect rect;  // pixels from the cell's corner
    std::array<float, 4> u{};
    std::array<float, 4> v{};
  };
  struct Job;

  const Stamp& stamp_for(const Job& job, Cell cell);
  Stamp make_stamp(const TileArt& art, Cell cell, const Affine& to_pixels, const TileFrame* frame,
                   double cell_height);
  void draw_row(const Job& job, int y, int left, int right);
  void draw_stacked(const Job& job);
  void add(const Placement& placement, const Stamp& stamp, const Rect& rect, Color tint);

  Graphics& graphics_;
  const Clock& clock_;
  Log& log_;
  std::array<Stamp, 256> stamps_;  // by the low bits of the index
  std::uint64_t draws_ = 0;
  std::vector<const StackedTile*> stacked_;
  bool warned_ = false;
};

}  // namespace gmr
