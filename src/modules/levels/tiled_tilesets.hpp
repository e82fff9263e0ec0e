#pragma once

#include <map>

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// All the tilesets of one Tiled map. A tile's index is its global id less one.
class TiledTilesets {
 public:
  TiledTilesets(Reading& reading, const Node& map, Vec2 cell_size);

  TileArt& art() const { return art_; }
  std::shared_ptr<const TileTable> table() const { return table_; }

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

  void add(const Node& reference, int first);
  void add_tile(const Node& node, const Tileset& tileset, int first, int index,
                Properties properties);
  TileFrame frame_for(const Tileset& tileset, Vec2 size) const;
  int index_of(const Node& node, int first, std::int64_t id);

  Reading& reading_;
  Vec2 cell_size_;
  TileArt& art_;
  std::shared_ptr<TileTable> table_ = std::make_shared<TileTable>();
  std::map<int, Tileset> tilesets_;    // by first index
  std::map<std::string, int> firsts_;  // by path
  std::map<int, Tile> tiles_;
  int end_ = 0;  // no index from here on is taken
};

}  // namespace gmr::maps
