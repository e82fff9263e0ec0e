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

  // `placement` is the space of the map's pixels, before its offset. `to_world` takes those pixels
  // to the world, where tiles are sorted by y.
  void draw(const Tilemap& map, const Placement& placement, const Affine& to_world,
            const CellRange& cells, Color tint);
  // The `to_world` of what is drawn on a transform.
  Affine pixels_to_world(const Transform& transform) const;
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
    double sort_offset = 0;
    std::array<float, 4> u{};
    std::array<float, 4> v{};
  };
  struct Job;

  const Stamp& stamp_for(const Job& job, Cell cell);
  Stamp make_stamp(const TileArt& art, Cell cell, const Affine& to_pixels, const TileFrame* frame,
                   double cell_height);
  void draw_row(const Job& job, int y, int left, int right);
  void draw_slanted(const Job& job, const Rect& corners);
  void draw_slanted_cell(const Job& job, CellPosition at, double scale);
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
