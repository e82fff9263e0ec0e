#pragma once

#include <memory>
#include <optional>

#include "modules/levels/editor_view.hpp"
#include "modules/levels/neighbors.hpp"
#include "modules/levels/properties.hpp"
#include "modules/tilemap/scenery.hpp"

// A level as its file describes it, the same for every editor. All lengths are pixels.

namespace gmr::maps {

struct ObjectData {
  enum class Kind : std::uint8_t { rect, ellipse, capsule, point, polygon, polyline, text, tile };

  ObjectId id;
  std::string name;
  std::string type;
  Kind kind = Kind::rect;
  Vec2 position;  // of the pivot, in the level
  double rotation = 0;
  Rect box;                  // from the pivot
  std::vector<Vec2> points;  // from the pivot; a round shape has those of a polygon like it
  bool slanted = false;      // by an isometric map, so that only its points give its shape
  std::string text;
  std::vector<std::string> tags;
  Cell cell;
  Rect picture;  // of the cell, from the pivot
  double opacity = 1;
  bool visible = true;
  Properties properties;
  Solidity solidity = Solidity::unsaid;
  std::vector<TileOutline> tile_outlines;  // from the pivot
  std::optional<EntityTile> entity_tile;
};

struct TileData {
  int index = 0;
  Properties properties;
  Solidity solidity = Solidity::unsaid;
  std::shared_ptr<const TileCollider> shape;  // or null for the whole cell
};

using TileTable = std::vector<TileData>;

struct LayerData {
  enum class Kind : std::uint8_t { tiles, image, objects };

  Kind kind = Kind::tiles;
  std::string id;  // the same after a save, or empty in old files
  std::string name;
  std::string type;
  Properties properties;
  Solidity solidity = Solidity::unsaid;
  std::optional<int> group;
  bool shown_in_group = true;
  bool visible = true;
  Blend blend = Blend::normal;
  Color tint;
  double opacity = 1;
  Parallax parallax;
  double scale = 1;

  TileArt* art = nullptr;
  TileGrid grid;
  std::shared_ptr<const TileTable> tiles;
  Backdrop backdrop;
  std::vector<ObjectData> objects;
  bool sort_by_y = false;
};

struct GroupData {
  std::string id;
  std::string name;
  std::string type;
  Properties properties;
  std::optional<int> group;  // the one around it, which comes earlier
  bool shown_in_group = true;
  bool visible = true;
};

// One of Tiled's terrain sets, which its files call Wang sets.
struct TerrainSet {
  struct Tile {
    int index = 0;
    std::vector<int> wang_id;
    double chance = 1;
  };

  std::string name;
  std::vector<std::string> terrains;
  std::vector<Tile> tiles;
  std::vector<int> flips;  // in which its tiles may be painted
};

struct TilesetData {
  std::string name;
  std::string type;
  int first = 0;
  Properties properties;
  std::vector<TerrainSet> terrain_sets;
};

struct LevelData {
  std::string type;
  std::string name;
  std::string id;
  Rect bounds;
  Vec2 world_position;
  std::string world;  // empty if the file has only one
  int depth = 0;
  std::vector<Neighbor> neighbors;
  std::optional<Color> background;
  Properties properties;
  std::vector<LayerData> layers;  // from the back to the front, with no groups
  std::vector<GroupData> groups;
  std::vector<TilesetData> tilesets;
};

}  // namespace gmr::maps
