#pragma once

#include <map>

#include "modules/levels/tiled_classes.hpp"

namespace gmr::maps {

// All the tilesets of one Tiled map. A tile's index is its global id less one. What cannot be
// read is an error only once `check_drawable` is asked about its tiles.
class TiledTilesets {
 public:
  TiledTilesets(Reading& reading, TiledClasses& classes, const Node& map, Vec2 cell_size);

  TileArt& art() const { return art_; }
  std::shared_ptr<const TileTable> table() const { return table_; }
  const std::vector<TilesetData>& described() const { return described_; }
  bool all_drawable() const { return faults_.empty(); }
  // Throws the error that kept the tile's tileset or image from being read, if there was one.
  void check_drawable(Cell cell) const;
  void warn_of_faults() const;

  // The map's cell for a tile of a template, which numbers its tileset in its own way. A tileset
  // that the map lacks is added.
  Cell adopt(const Node& reference, Cell cell);
  // Gives a tile object its size, alignment and picture, and what it inherits from its tile.
  void finish_object(const Node& node, ObjectData& object) const;

 private:
  struct Tileset {
    Vec2 tile_size;
    Vec2 offset;
    Vec2 anchor;  // of its objects, from 0 to 1
    bool fits_grid = false;
    bool keeps_aspect = false;
    std::optional<Vec2> isometric_grid;  // on which its collision shapes are drawn
    Properties properties;

    // Where a picture of size `natural` lies when it is drawn over `box`.
    Rect fit(Vec2 natural, const Rect& box) const;
  };
  // What an object inherits.
  struct Tile {
    std::string type;
    Properties properties;
    Vec2 size;
    std::vector<TileOutline> outlines;
  };

  struct Unread {
    Node cause;
    std::string message;
    bool whole_tileset = false;
  };

  // Runs `read`, and keeps its error for the tile `index`, or for the tileset that starts there.
  template <class Read>
  void tolerating(const Node& cause, int index, bool whole_tileset, Read read);
  void add(const Node& reference, int first);
  void read(const Node& node, int first);
  void add_plain_tiles(const Node& node, const Tileset& tileset, int first, std::int64_t count);
  std::vector<TileOutline> read_outlines(const Node& tile, const Tileset& tileset, Vec2 size,
                                         bool one_way);
  void add_tile(const Node& node, const Tileset& tileset, int first, int index,
                Properties properties);
  TileFrame frame_for(const Tileset& tileset, Vec2 size) const;
  int index_of(const Node& node, int first, std::int64_t id);

  Reading& reading_;
  TiledClasses& classes_;
  bool isometric_;
  Vec2 cell_size_;
  TileArt& art_;
  std::shared_ptr<TileTable> table_ = std::make_shared<TileTable>();
  std::map<int, Tileset> tilesets_;    // by first index
  std::map<std::string, int> firsts_;  // by path
  std::map<int, Tile> tiles_;
  std::map<int, Unread> faults_;  // by index
  std::vector<TilesetData> described_;
  int end_ = 0;  // no index from here on is taken
};

}  // namespace gmr::maps
