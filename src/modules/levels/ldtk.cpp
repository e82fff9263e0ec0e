#include "modules/levels/ldtk.hpp"

#include <algorithm>

#include "modules/levels/ldtk_entity_tile.hpp"

namespace gmr::maps {
namespace {

// The first `count` numbers of an array.
std::vector<double> numbers_of(const Node& array, std::size_t count) {
  const std::vector<Node> items = array.children();
  if (items.size() < count)
    array.refuse("\"", array.name(), "\" should be a list of ", count, " numbers");
  std::vector<double> numbers;
  for (std::size_t i = 0; i < count; ++i) numbers.push_back(items[i].number());
  return numbers;
}

Vec2 pair_of(const Node& array) {
  const std::vector<double> numbers = numbers_of(array, 2);
  return {numbers[0], numbers[1]};
}

// A file's path is from the project, even in a level that has a file of its own.
Value read_field(std::string_view type, const Node& value, const Node& project) {
  if (!value) return {};
  if (type == "Int") return {value.whole()};
  if (type == "Float") return {value.real()};
  if (type == "Bool") return {value.flag(false)};
  if (type == "Color") return value.color() ? Value{*value.color()} : Value{};
  if (type == "Point") return {Vec2{value["cx"].number(), value["cy"].number()}};
  if (type == "EntityRef") return {ObjectId{std::string(value["entityIid"].text())}};
  if (type == "FilePath") return {value.seen_from(project).file_value()};
  if (type != "Tile") return value.value();
  return {Rect{value["x"].number(), value["y"].number(), value["w"].number(), value["h"].number()}};
}

Properties read_fields(const Node& owner, const Node& project) {
  constexpr std::string_view array_of = "Array<";
  Properties fields;
  for (const Node& field : owner["fieldInstances"].children()) {
    const std::string_view type = field["__type"].text("");
    Value value;
    if (type.starts_with(array_of) && type.ends_with('>')) {
      const std::string_view inner =
          type.substr(array_of.size(), type.size() - array_of.size() - 1);
      std::vector<Value> items;
      for (const Node& item : field["__value"].children())
        items.push_back(read_field(inner, item, project));
      value.content = std::move(items);
    } else {
      value = read_field(type, field["__value"], project);
    }
    fields.push_back({std::string(field["__identifier"].text()), std::move(value)});
  }
  return fields;
}

// Enum tags and custom data, as properties of tiles.
TileTable read_tile_table(const Node& tileset) {
  std::map<int, TileData> tiles;
  const auto tile_at = [&](const Node& id) -> TileData& {
    const int index = id.integer();
    if (index < 0 || index > Cell::max_index) id.refuse(index, " is not a tile's id");
    tiles[index].index = index;
    return tiles[index];
  };
  std::map<int, std::vector<Value>> tags;
  for (const Node& tag : tileset["enumTags"].children()) {
    const std::string name(tag["enumValueId"].text());
    for (const Node& id : tag["tileIds"].children()) {
      TileData& tile = tile_at(id);
      tile.solidity = apply_conventions(tile.properties, name);
      tags[tile.index].push_back({name});
    }
  }
  for (auto& [index, names] : tags) tiles[index].properties.push_back({"tags", {std::move(names)}});
  for (const Node& entry : tileset["customData"].children()) {
    tile_at(entry["tileId"]).properties.push_back({"data", entry["data"].value()});
  }
  TileTable table;
  for (auto& [index, tile] : tiles) table.push_back(std::move(tile));
  return table;
}

TileTable read_value_table(const Node& definition) {
  TileTable table;
  for (const Node& value : definition["intGridValues"].children()) {
    TileData tile;
    tile.index = value["value"].integer(static_cast<int>(table.size()) + 1);
    const std::string name(value["identifier"].text(""));
    if (!name.empty()) tile.properties.push_back({"name", {name}});
    if (const auto color = value["color"].color()) tile.properties.push_back({"color", {*color}});
    tile.solidity = apply_conventions(tile.properties, name);
    table.push_back(std::move(tile));
  }
  return table;
}

// A level whose author named nothing as solid has its walls in its IntGrid layers.
void default_to_int_grids(LevelData& level) {
  for (const LayerData& layer : level.layers) {
    if (layer.solidity == Solidity::solid) return;
    if (layer.tiles == nullptr) continue;
    for (const TileData& tile : *layer.tiles) {
      if (tile.solidity == Solidity::solid) return;
    }
  }
  for (LayerData& layer : level.layers) {
    if (!layer.grid.cells_drawn) layer.solidity = Solidity::solid;
  }
}

class ProjectReader {
 public:
  ProjectReader(Reading& reading, const Node& project) : reading_(reading), project_(project) {
    for (const Node& it : project["defs"]["tilesets"].children()) tilesets_[it["uid"].whole()] = it;
    for (const Node& it : project["defs"]["layers"].children())
      definitions_[it["uid"].whole()] = it;
    for (const Node& it : project["defs"]["entities"].children())
      entities_[it["uid"].whole(-1)] = it;
  }

  LevelData read(const LdtkLevel& listed) {
    const bool external = !listed.node["layerInstances"] && listed.node["externalRelPath"];
    const Node node = external ? reading_.follow(listed.node["externalRelPath"]) : listed.node;
    if (!node["layerInstances"]) node.refuse("a level has no \"layerInstances\"");
    LevelData level;
    level.bounds = {0, 0, node["pxWid"].number(), node["pxHei"].number()};
    if (std::min(level.bounds.w, level.bounds.h) <= 0)
      node.refuse("a level's size must be positive");
    level.world_position = listed.place.bounds.position();
    level.background = node["__bgColor"].color();
    level.properties = read_fields(node, project_);
    if (node["bgRelPath"] && node["__bgPos"])
      level.layers.push_back(read_background(node, level.bounds));
    const std::vector<Node> layers = node["layerInstances"].children();
    for (auto it = layers.rbegin(); it != layers.rend(); ++it)
      level.layers.push_back(read_layer(*it, level.bounds));
    default_to_int_grids(level);
    return level;
  }

 private:
  LayerData read_background(const Node& level, const Rect& bounds) {
    LayerData layer;
    layer.kind = LayerData::Kind::image;
    layer.name = "background";
    Backdrop& backdrop = layer.backdrop;
    backdrop.texture = &reading_.image(level["bgRelPath"].seen_from(project_));
    backdrop.clip = bounds;
    if (level["bgPos"].text("") == "Repeat") {
      const Vec2 pivot{level["bgPivotX"].number(0), level["bgPivotY"].number(0)};
      backdrop.position = (bounds.size() - backdrop.texture->size().vec()) * pivot;
      backdrop.repeat_x = backdrop.repeat_y = true;
      return layer;
    }
    const Node place = level["__bgPos"];
    const std::vector<double> crop = numbers_of(place["cropRect"], 4);
    backdrop.source = {crop[0], crop[1], crop[2], crop[3]};
    backdrop.position = pair_of(place["topLeftPx"]);
    backdrop.scale = pair_of(place["scale"]);
    return layer;
  }

  LayerData read_layer(const Node& node, const Rect& bounds) {
    reading_.charge(node, sizeof(LayerData));
    const auto found = definitions_.find(node["layerDefUid"].whole(-1));
    const Node definition = found != definitions_.end() ? found->second : node["definition"];
    LayerData layer;
    layer.id = node["iid"].text("");
    layer.name = node["__identifier"].text();
    layer.type = node["__type"].text();
    if (names_a_solid_layer(layer.name)) layer.solidity = Solidity::solid;
    layer.visible = node["visible"].flag(true);
    layer.opacity = std::clamp(node["__opacity"].number(1), 0.0, 1.0);

    // LDtk gives the share by which a layer lags. It then shrinks the layer or keeps it centred.
    const Vec2 lag{definition["parallaxFactorX"].number(0),
                   definition["parallaxFactorY"].number(0)};
    layer.parallax.factor = Vec2{1, 1} - lag;
    if (definition["parallaxScaling"].flag(true)) {
      layer.scale = std::max(0.01, layer.parallax.factor.x);
    } else {
      layer.parallax.origin = bounds.center();
    }

    const Vec2 offset =
        Vec2{node["__pxTotalOffsetX"].number(0), node["__pxTotalOffsetY"].number(0)} / layer.scale;
    if (layer.type == "Entities") {
      layer.kind = LayerData::Kind::objects;
      for (const Node& entity : node["entityInstances"].children()) {
        reading_.unless_hidden(entity, layer.visible,
                               [&] { layer.objects.push_back(read_entity(entity, offset)); });
      }
    } else if (layer.type == "Tiles" || layer.type == "AutoLayer" || layer.type == "IntGrid") {
      layer.grid.offset = offset;
      if (!reading_.unless_hidden(node, layer.visible,
                                  [&] { read_grid(node, definition, layer); })) {
        layer.grid.cells.clear();
        layer.grid.stacked.clear();
      }
    } else if (layer.visible) {
      node.refuse("layers of the type \"", layer.type, "\" are not supported");
    } else {
      layer.kind = LayerData::Kind::objects;
    }
    return layer;
  }

  ObjectData read_entity(const Node& node, Vec2 offset) {
    reading_.charge(node, sizeof(ObjectData));
    ObjectData object;
    object.id = {std::string(node["iid"].text(""))};
    object.name = object.type = node["__identifier"].text();
    object.position = pair_of(node["px"]) + offset;
    const Vec2 size{std::abs(node["width"].number(0)), std::abs(node["height"].number(0))};
    const Vec2 pivot = node["__pivot"] ? pair_of(node["__pivot"]) : Vec2{};
    const Vec2 corner = node["__pivot"] ? -(size * pivot) : Vec2{};
    object.box = {corner.x, corner.y, size.x, size.y};
    for (const Node& tag : node["__tags"].children()) object.tags.emplace_back(tag.text());
    object.properties = read_fields(node, project_);
    object.solidity = object_solidity(object.properties, object.type);
    object.entity_tile = read_entity_tile(node, object.box, pivot);
    if (object.entity_tile)
      reading_.charge(node, object.entity_tile->parts.size() * sizeof(Backdrop));
    return object;
  }

  // Many games show their own art for entities, so a tile that cannot be had stops nothing.
  std::optional<EntityTile> read_entity_tile(const Node& entity, const Rect& box, Vec2 pivot) {
    const Node tile = entity["__tile"];
    const auto tileset = tilesets_.find(tile["tilesetUid"].whole(-1));
    if (tileset != tilesets_.end() && tileset->second["embedAtlas"]) return EntityTile{};
    if (tileset == tilesets_.end() || !tileset->second["relPath"] ||
        unusable_tilesets_.contains(tileset->first)) {
      return std::nullopt;
    }
    const auto found = entities_.find(entity["defUid"].whole(-1));
    const Node definition = found != entities_.end() ? found->second : entity["definition"];
    Texture* texture = nullptr;
    try {
      texture = &reading_.image(tileset->second["relPath"]);
      return fit_entity_tile(tile, tileset->second, *texture, definition, box, pivot);
    } catch (const Error& error) {
      if (texture == nullptr) unusable_tilesets_.insert(tileset->first);
      reading_.warn(entity, text("the entity \"", entity["__identifier"].text(),
                                 "\" has no tile: ", error.what()));
      return std::nullopt;
    }
  }

  void read_grid(const Node& node, const Node& definition, LayerData& layer) {
    TileGrid& grid = layer.grid;
    const int side = node["__gridSize"].integer();
    Reading::blaming(node, [&] { check_tile_size(side, side); });
    grid.tile_width = grid.tile_height = side;
    reading_.allocate(node, grid, node["__cWid"].integer(), node["__cHei"].integer());
    if (layer.type == "IntGrid") {
      grid.cells_drawn = false;
      layer.tiles = std::make_shared<TileTable>(read_value_table(definition));
      read_values(node, grid);
    }

    const std::vector<Node> tiles =
        node[layer.type == "Tiles" ? "gridTiles" : "autoLayerTiles"].children();
    const auto found = tilesets_.find(node["__tilesetDefUid"].whole(-1));
    if (found != tilesets_.end()) {
      const Node& tileset = found->second;
      if (grid.cells_drawn) layer.tiles = std::make_shared<TileTable>(read_tile_table(tileset));
      if (Texture* texture = image_for(layer, tileset, !tiles.empty()))
        read_art(tileset, *texture, definition, layer);
      place_tiles(tiles, grid);
    } else if (!tiles.empty() && layer.visible) {
      node.refuse("the tileset of the layer \"", layer.name, "\" is missing from the project");
    }
    if (layer.tiles == nullptr) return;
    for (const TileData& tile : *layer.tiles)
      reading_.charge(node, sizeof(TileData) + weight_of(tile.properties));
  }

  static void read_values(const Node& node, TileGrid& grid) {
    std::size_t count = 0;
    node["intGridCsv"].each_number([&](std::uint32_t value) {
      if (value > Cell::max_index)
        node.refuse("an IntGrid value is past the limit of ", Cell::max_index);
      if (count < grid.cells.size() && value != 0)
        grid.cells[count] = Cell(static_cast<int>(value));
      ++count;
    });
    if (count == grid.cells.size()) return;
    node.refuse("the layer \"", node["__identifier"].text(), "\" has ", count,
                " values, but its size is ", grid.columns, " by ", grid.rows);
  }

  // Null if the layer is to keep its cells and draw nothing.
  Texture* image_for(const LayerData& layer, const Node& tileset, bool has_tiles) {
    std::string reason;
    if (tileset["relPath"]) {
      try {
        return &reading_.image(tileset["relPath"]);
      } catch (const Error& error) {
        if (layer.visible && has_tiles) throw;
        reason = error.what();
      }
    } else if (tileset["embedAtlas"]) {
      reason = "it uses LDtk's built-in icons, which are not among the game's files";
    } else {
      reason = text("the tileset \"", tileset["identifier"].text(""), "\" has no image");
    }
    if (has_tiles)
      reading_.warn(tileset, text("the layer \"", layer.name, "\" is not drawn: ", reason));
    return nullptr;
  }

  void read_art(const Node& tileset, Texture& texture, const Node& definition, LayerData& layer) {
    const int side = tileset["tileGridSize"].integer();
    Reading::blaming(tileset, [&] { check_tile_size(side, side); });
    const double padding = tileset["padding"].integer(0);
    SheetLayout layout;
    layout.spacing = tileset["spacing"].integer(0);
    if (padding < 0 || layout.spacing < 0)
      tileset.refuse("a tileset's padding and spacing cannot be negative");
    layout.margin = {padding, padding};
    layout.tile_size = layout.frame.size = Size{side, side}.vec();
    // Unlike Tiled, LDtk counts a column that the image's edge cuts.
    layout.columns = tileset["__cWid"].integer(
        static_cast<int>(std::ceil((texture.width() - 2 * padding) / (side + layout.spacing))));
    const double spare = layer.grid.tile_width - side;
    layout.frame.offset = {spare * definition["tilePivotX"].number(0),
                           spare * (definition["tilePivotY"].number(0) - 1)};
    layer.art = &reading_.new_art();
    layer.art->add_sheet(texture, layout);
  }

  // A cell holds its topmost tile. Only what a cell cannot express is kept as stacked tiles too.
  static void place_tiles(const std::vector<Node>& nodes, TileGrid& grid) {
    const double side = grid.tile_width;
    const auto place_of = [&](const StackedTile& tile) {
      return static_cast<std::size_t>(tile.position.y * grid.columns + tile.position.x);
    };
    std::vector<bool> piled(grid.cells.size());
    bool any_moved = false;
    for (const Node& node : nodes) {
      const int index = node["t"].integer();
      if (index < 0 || index > Cell::max_index) node.refuse(index, " is not a tile's id");
      const auto flips = static_cast<unsigned>(node["f"].integer(0));
      const Vec2 pixel = pair_of(node["px"]);
      StackedTile tile;
      tile.cell = Cell(
          index, ((flips & 1U) != 0 ? Cell::flip_x : 0) | ((flips & 2U) != 0 ? Cell::flip_y : 0));
      tile.position = {
          static_cast<int>(std::clamp(std::round(pixel.x / side), 0.0, grid.columns - 1.0)),
          static_cast<int>(std::clamp(std::round(pixel.y / side), 0.0, grid.rows - 1.0))};
      tile.offset = pixel - Size{tile.position.x, tile.position.y}.vec() * side;
      tile.alpha = std::clamp(node["a"].number(1), 0.0, 1.0);
      grid.stacked.push_back(tile);
      if (!grid.cells_drawn) continue;
      Cell& cell = grid.cells[place_of(tile)];
      if (!cell.empty() || tile.alpha < 1) piled[place_of(tile)] = true;
      any_moved |= tile.offset != Vec2{};
      cell = tile.cell;
    }
    // Moved tiles overlap their neighbours, so then all must keep their order.
    if (!grid.cells_drawn || any_moved) return;
    std::erase_if(grid.stacked, [&](const StackedTile& tile) { return !piled[place_of(tile)]; });
  }

  Reading& reading_;
  Node project_;
  std::map<std::int64_t, Node> tilesets_;
  std::map<std::int64_t, Node> definitions_;
  std::map<std::int64_t, Node> entities_;
  std::set<std::int64_t> unusable_tilesets_;  // by entities, which say so once
};

}  // namespace

std::vector<LdtkLevel> ldtk_levels(const Node& project) {
  std::vector<Node> worlds = project["worlds"].children();
  worlds.insert(worlds.begin(), project);
  std::vector<LdtkLevel> levels;
  for (const Node& world : worlds) {
    // The linear layouts store no positions.
    const std::string_view layout = world["worldLayout"].text("");
    Vec2 next;
    for (const Node& node : world["levels"].children()) {
      const bool linear = layout.starts_with("Linear");
      const Vec2 corner = linear ? next : Vec2{node["worldX"].number(0), node["worldY"].number(0)};
      LevelPlace place;
      place.name = node["identifier"].text();
      place.id = node["iid"].text(place.name);
      place.world = world["identifier"].text("");
      place.depth = node["worldDepth"].integer(0);
      place.bounds = {corner.x, corner.y, node["pxWid"].number(0), node["pxHei"].number(0)};
      next += layout == "LinearVertical" ? Vec2{0, place.bounds.h} : Vec2{place.bounds.w, 0};
      levels.push_back({node, std::move(place)});
    }
  }
  return levels;
}

std::vector<LevelData> read_ldtk(Reading& reading, const Node& project,
                                 std::span<const std::size_t> wanted) {
  const std::vector<LdtkLevel> levels = ldtk_levels(project);
  ProjectReader reader(reading, project);
  std::vector<LevelData> all;
  for (const std::size_t place : wanted) all.push_back(reader.read(levels[place]));
  return all;
}

}  // namespace gmr::maps
