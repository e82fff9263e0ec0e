#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "geometry/shape_source.hpp"
#include "lifetime/managed.hpp"
#include "modules/graphics/draw_list.hpp"
#include "modules/tilemap/cell_layout.hpp"
#include "modules/tilemap/tile_collider.hpp"

namespace gmr {

class TileArt;

// One of the tiles that an editor has piled in a cell. They are drawn in place of the cell's own.
struct StackedTile {
  CellPosition position;
  Cell cell;
  Vec2 offset;  // pixels
  double alpha = 1;
};

// The content of a tilemap, as a level's file gives it.
struct TileGrid {
  int columns = 1;
  int rows = 1;
  int tile_width = 1;
  int tile_height = 1;
  Vec2 offset;
  Lattice lattice;
  std::vector<Cell> cells;           // row by row, or none if all are empty
  std::vector<StackedTile> stacked;  // in drawing order
  // False if the cells hold values, and only stacked tiles are seen.
  bool cells_drawn = true;
  // The order of drawing, which shows where tiles are larger than their cells.
  bool from_right = false;
  bool from_bottom = false;
};

// A grid of tiles: what they are, and how they collide. TilePainter draws it. As a ShapeSource it
// announces each change of a cell or a definition that may change a collision.
class Tilemap final : public Managed, public ShapeSource, public CollisionGrid {
 public:
  // Throws for a size that is not positive or is past a limit.
  Tilemap(TileGrid grid, TileArt* art);

  // All of these can change, when a level's file does.
  int columns() const override { return grid_.columns; }
  int rows() const override { return grid_.rows; }
  CellRange range() const { return {0, 0, columns(), rows()}; }
  int tile_width() const { return grid_.tile_width; }
  int tile_height() const { return grid_.tile_height; }
  // In pixels.
  Vec2 cell_size() const { return {1.0 * tile_width(), 1.0 * tile_height()}; }
  // Pixels from the pivot to the corner of the first cell. Only a level's layers have any.
  Vec2 offset() const { return grid_.offset; }
  // Takes cell units, in which cell (x, y) spans from (x, y) to (x + 1, y + 1), to local units.
  Affine cells_to_local(double pixels_per_unit) const {
    const Affine& m = layout_.cells_to_pixels();
    return {m.x / pixels_per_unit, m.y / pixels_per_unit, m.origin / pixels_per_unit};
  }
  const CellLayout& layout() const { return layout_; }

  bool contains(std::int64_t x, std::int64_t y) const {
    return x >= 0 && y >= 0 && x < columns() && y < rows();
  }
  // Empty outside the map.
  Cell cell(std::int64_t x, std::int64_t y) const {
    return contains(x, y) ? grid_.cells[static_cast<std::size_t>(y * columns() + x)] : Cell{};
  }
  // What lies outside the map is ignored.
  void fill(const CellRange& cells, Cell cell);

  // Flips are applied.
  CellCollision collision(int x, int y) const override {
    return cell(x, y).empty() && overhangs_.empty() ? CellCollision{} : find_collision(x, y);
  }
  std::optional<Rect> overhang() const override { return overhang_; }
  Affine placement(int x, int y) const override;
  // Whether the cell's own tile is solid, in whole or in part.
  bool solid(std::int64_t x, std::int64_t y) const;
  bool collides_anywhere() const;
  // With null, the tile does not collide.
  void define(int index, std::shared_ptr<const TileCollider> collider);
  // The same for every tile that was never defined. It must stay within its cell.
  void define_default(std::shared_ptr<const TileCollider> collider);

  TileArt* art() const { return art_; }
  const TileGrid& grid() const { return grid_; }
  // The most pixels by which a stacked tile is moved from its cell.
  double stack_reach() const { return stack_reach_; }
  // Those of a part of one row, by column. Each points into one array, which is in drawing order.
  std::span<const StackedTile* const> stacked(int y, int left, int right) const;
  int layer() const { return layer_; }
  void set_layer(int layer) { layer_ = layer; }
  // Whether each tile is drawn with the y of its foot added to its z.
  bool y_sort() const { return y_sort_; }
  void set_y_sort(bool sorted) { y_sort_ = sorted; }
  // Pixels by which a tile's foot is lower than that of its cell.
  double sort_offset(int index) const;
  void set_sort_offset(int index, double pixels);

  // Takes another map's cells, art and definitions.
  void assign(const Tilemap& other);

  void trace(Tracer& tracer) const override;
  std::size_t weight() const override { return grid_.cells.size() * sizeof(Cell); }

  // FlowField's cache of the steps that lead out of each cell. A change of collision empties it.
  mutable std::vector<std::uint16_t> exits;

 private:
  const TileCollider* collider(Cell cell) const;
  CellCollision find_collision(int x, int y) const;
  CellCollision gather_collision(int x, int y) const;
  void collision_changed();
  void lay_out();
  void reach_over(const TileCollider& collider);
  void index_stacked();
  void unstack(const CellRange& cells);

  TileGrid grid_;
  CellLayout layout_;
  std::vector<const StackedTile*> stack_index_;  // by row and column
  double stack_reach_ = 0;
  Ref<TileArt> art_;
  int layer_ = default_layer;
  bool y_sort_ = false;
  std::unordered_map<int, double> sort_offsets_;

  std::unordered_map<int, std::shared_ptr<const TileCollider>> colliders_;
  std::shared_ptr<const TileCollider> default_collider_;
  // The steps by which some tile's shape reaches into other cells, and what such cells hold in all.
  std::vector<CellPosition> overhangs_;
  mutable std::unordered_map<int, std::vector<CellPolygon>> gathered_;
  // Only a map that is not orthogonal has these. The shapes are of a whole cell: solid, and
  // one-way.
  std::optional<Rect> overhang_;
  std::array<CellPolygon, 2> whole_cell_;
  Affine box_to_cells_;
};

}  // namespace gmr
