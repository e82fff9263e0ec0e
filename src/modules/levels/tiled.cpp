#include "modules/levels/tiled.hpp"

#include <algorithm>

#include "modules/levels/tiled_cells.hpp"
#include "modules/levels/tiled_fields.hpp"
#include "modules/levels/tiled_tilesets.hpp"

namespace gmr::maps {
namespace {

// A layer with what it takes from the groups around it.
struct PlacedLayer {
  Node node;
  Vec2 offset;
  Vec2 parallax{1, 1};
  Color tint;
  double opacity = 1;
  bool visible = true;
};

std::string_view kind_of(const Node& layer) {
  if (!layer.is_xml()) return layer["type"].text();
  return layer.name() == "layer" ? "tilelayer" : layer.name();
}

void flatten(const PlacedLayer& group, int depth, std::vector<PlacedLayer>& layers) {
  group.node.check_depth(depth);
  for (const Node& node : (group.node.is_xml() ? group.node : group.node["layers"]).children()) {
    const std::string_view kind = kind_of(node);
    if (kind != "tilelayer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group")
      continue;
    if (const std::string_view mode = node["mode"].text("normal"); mode != "normal") {
      node.refuse("the blend mode \"", mode, "\" of the layer \"", node["name"].text(""),
                  "\" is not supported");
    }
    const PlacedLayer layer{
        node,
        group.offset + Vec2{node["offsetx"].number(0), node["offsety"].number(0)},
        group.parallax * Vec2{node["parallaxx"].number(1), node["parallaxy"].number(1)},
        group.tint * node["tintcolor"].color().value_or(white),
        group.opacity * std::clamp(node["opacity"].number(1), 0.0, 1.0),
        group.visible && node["visible"].flag(true)};
    if (!(layer.parallax.length() <= largest_length)) node.refuse("the parallax is past the limit");
    if (kind == "group") {
      flatten(layer, depth + 1, layers);
    } else {
      layers.push_back(layer);
    }
  }
}

// The cells that the chunks of all layers cover, so that every layer numbers its cells alike.
std::optional<CellRange> extent_of(const std::vector<PlacedLayer>& layers) {
  std::optional<CellRange> extent;
  for (const PlacedLayer& layer : layers) {
    if (kind_of(layer.node) != "tilelayer") continue;
    for (const Node& chunk : chunks_of(layer.node)) {
      const CellRange a = range_of(chunk);
      const CellRange b = extent.value_or(a);
      extent = {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
  }
  return extent;
}

Size checked_cell_size(const Node& map) {
  const bool is_map = map.is_xml() ? map.name() == "map" : map["layers"].is_array();
  if (!is_map) {
    const std::string_view kind = map.is_xml() ? map.name() : map["type"].text("");
    map.refuse("this is not a Tiled map or an LDtk project", kind.empty() ? "" : ", but a ", kind);
  }
  if (const std::string_view view = map["orientation"].text("orthogonal"); view != "orthogonal") {
    map.refuse(view, view == "staggered" ? " isometric" : "",
               " maps are not supported, only orthogonal ones");
  }
  const Size size{map["tilewidth"].integer(), map["tileheight"].integer()};
  Reading::blaming(map, [&] { check_tile_size(size.width, size.height); });
  return size;
}

class MapReader {
 public:
  MapReader(Reading& reading, const Node& map)
      : reading_(reading),
        map_(map),
        cell_(checked_cell_size(map)),
        tilesets_(reading, map, cell_.vec()) {}

  LevelData read() {
    std::vector<PlacedLayer> layers;
    PlacedLayer whole;
    whole.node = map_;
    flatten(whole, 0, layers);
    const std::optional<CellRange> chunked = extent_of(layers);
    infinite_ = chunked || map_["infinite"].flag(false);
    extent_ = chunked.value_or(CellRange{0, 0, map_["width"].integer(), map_["height"].integer()});
    if (extent_.empty() && !infinite_) map_.refuse("the map's width and height must be positive");
    if (extent_.empty()) extent_ = {0, 0, 1, 1};

    LevelData level;
    const Vec2 corner = cell_.vec() * Size{extent_.left, extent_.top}.vec();
    const Vec2 size = cell_.vec() * Size{extent_.right, extent_.bottom}.vec() - corner;
    level.bounds = {corner.x, corner.y, size.x, size.y};
    level.background = map_["backgroundcolor"].color();
    level.properties = read_properties(map_);
    for (const PlacedLayer& layer : layers) level.layers.push_back(read_layer(layer));
    return level;
  }

 private:
  LayerData read_layer(const PlacedLayer& placed) {
    const Node& node = placed.node;
    reading_.charge(node, sizeof(LayerData));
    LayerData layer;
    if (node["id"]) layer.id = text(node["id"].whole());
    layer.name = node["name"].text("");
    layer.type = node["class"].text("");
    layer.properties = read_properties(node);
    Properties flags = layer.properties;
    layer.solidity = apply_conventions(flags, layer.type);
    if (layer.solidity == Solidity::unsaid && names_a_solid_layer(layer.name))
      layer.solidity = Solidity::solid;
    layer.visible = placed.visible;
    layer.tint = placed.tint;
    layer.opacity = placed.opacity;
    layer.parallax = {placed.parallax,
                      {map_["parallaxoriginx"].number(0), map_["parallaxoriginy"].number(0)}};
    layer.art = &tilesets_.art();

    const std::string_view kind = kind_of(node);
    if (kind == "tilelayer") read_tiles(placed, layer);
    if (kind == "imagelayer") read_backdrop(placed, layer);
    if (kind == "objectgroup") read_objects(placed, layer);
    return layer;
  }

  void read_tiles(const PlacedLayer& placed, LayerData& layer) {
    const Node& node = placed.node;
    layer.tiles = tilesets_.table();
    reading_.charge(node, layer.tiles->size() * sizeof(TileData));
    TileGrid& grid = layer.grid;
    grid.tile_width = cell_.width;
    grid.tile_height = cell_.height;
    const Size corner{extent_.left + node["x"].integer(0), extent_.top + node["y"].integer(0)};
    grid.offset = placed.offset + cell_.vec() * corner.vec();
    const std::string_view order = map_["renderorder"].text("");
    grid.from_right = order.starts_with("left");
    grid.from_bottom = order.ends_with("up");

    if (!infinite_) {
      reading_.allocate(node, grid, node["width"].integer(extent_.right),
                        node["height"].integer(extent_.bottom));
      read_cells(node, nullptr, {0, 0, grid.columns, grid.rows}, grid);
      return;
    }
    reading_.allocate(node, grid, std::int64_t{extent_.right} - extent_.left,
                      std::int64_t{extent_.bottom} - extent_.top);
    std::uint64_t written = 0;
    for (const Node& chunk : chunks_of(node)) {
      const CellRange at = range_of(chunk);
      written += static_cast<std::uint64_t>((at.right - at.left) * (at.bottom - at.top));
      if (written > grid.cells.size())
        chunk.refuse("the chunks of the layer \"", layer.name, "\" overlap");
      read_cells(node, &chunk,
                 {at.left - extent_.left, at.top - extent_.top, at.right - extent_.left,
                  at.bottom - extent_.top},
                 grid);
    }
  }

  void read_backdrop(const PlacedLayer& placed, LayerData& layer) {
    const Node& node = placed.node;
    layer.kind = LayerData::Kind::image;
    layer.backdrop.texture = read_image(reading_, node);
    layer.backdrop.position = placed.offset + Vec2{node["x"].number(0), node["y"].number(0)};
    layer.backdrop.repeat_x = node["repeatx"].flag(false);
    layer.backdrop.repeat_y = node["repeaty"].flag(false);
  }

  void read_objects(const PlacedLayer& placed, LayerData& layer) {
    layer.kind = LayerData::Kind::objects;
    layer.sort_by_y = placed.node["draworder"].text("topdown") == "topdown";
    for (const Node& node : placed.node.list("object", "objects")) {
      layer.objects.push_back(read_object(node));
      layer.objects.back().position += placed.offset;
    }
  }

  ObjectData read_object(const Node& node) {
    const auto cell_of = [](const Node& it) {
      return cell_from_gid(static_cast<std::uint32_t>(it["gid"].whole(0)));
    };
    ObjectData object;
    if (node["template"]) {
      const Node file = reading_.follow(node["template"]);
      if (!file["object"]) file.refuse("this is not a Tiled template");
      read_object_fields(file["object"], object);
      const Cell cell = cell_of(file["object"]);
      if (!cell.empty()) object.cell = tilesets_.adopt(file["tileset"], cell);
    }
    read_object_fields(node, object);
    if (!cell_of(node).empty()) object.cell = cell_of(node);
    if (!object.cell.empty()) object.kind = ObjectData::Kind::tile;
    finish_shape(object);
    if (!object.cell.empty()) tilesets_.finish_object(node, object);
    object.solidity = object_solidity(object.properties, object.type);

    std::size_t bytes = sizeof(ObjectData) + object.type.size() + weight_of(object.properties);
    for (const TileOutline& outline : object.tile_outlines)
      bytes += outline.points.size() * sizeof(Vec2);
    reading_.charge(node, bytes);
    return object;
  }

  Reading& reading_;
  Node map_;
  Size cell_;
  TiledTilesets tilesets_;
  bool infinite_ = false;
  CellRange extent_;
};

}  // namespace

LevelData read_tiled(Reading& reading, const Node& map) { return MapReader(reading, map).read(); }

}  // namespace gmr::maps
