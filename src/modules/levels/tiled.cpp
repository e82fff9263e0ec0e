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
  std::string_view mode = "normal";
  std::optional<int> group;
};

// What a group says for the layers inside it.
struct Inherited {
  Properties properties;
  Solidity solidity = Solidity::unsaid;
};

std::string_view kind_of(const Node& layer) {
  if (!layer.is_xml()) return layer["type"].text();
  return layer.name() == "layer" ? "tilelayer" : layer.name();
}

// Adds a layer's own look to that of its group.
void add_look(const Node& node, PlacedLayer& layer) {
  const Vec2 parallax =
      layer.parallax * Vec2{node["parallaxx"].number(1), node["parallaxy"].number(1)};
  if (!(parallax.length() <= largest_length)) node.refuse("the parallax is past the limit");
  layer.parallax = parallax;
  layer.offset += Vec2{node["offsetx"].number(0), node["offsety"].number(0)};
  layer.tint = layer.tint * node["tintcolor"].color().value_or(white);
  layer.opacity *= std::clamp(node["opacity"].number(1), 0.0, 1.0);
  if (const std::string_view mode = node["mode"].text("normal"); mode != "normal")
    layer.mode = mode;
}

// Lists each group before what is inside it. `group.group` is the place of `group` itself.
void flatten(Reading& reading, const PlacedLayer& group, int depth,
             std::vector<PlacedLayer>& layers, std::vector<PlacedLayer>& groups) {
  group.node.check_depth(depth);
  for (const Node& node : (group.node.is_xml() ? group.node : group.node["layers"]).children()) {
    const std::string_view kind = kind_of(node);
    if (kind != "tilelayer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group")
      continue;
    PlacedLayer layer = group;
    layer.node = node;
    layer.visible = group.visible && node["visible"].flag(true);
    reading.unless_hidden(node, layer.visible, [&] { add_look(node, layer); });
    if (kind == "group") {
      groups.push_back(layer);
      layer.group = static_cast<int>(groups.size() - 1);
      flatten(reading, layer, depth + 1, layers, groups);
    } else {
      layers.push_back(layer);
    }
  }
}

// The cells that the chunks of all layers cover, so that every layer numbers its cells alike.
std::optional<CellRange> extent_of(Reading& reading, const std::vector<PlacedLayer>& layers) {
  std::optional<CellRange> extent;
  for (const PlacedLayer& layer : layers) {
    if (kind_of(layer.node) != "tilelayer") continue;
    reading.unless_hidden(layer.node, layer.visible, [&] {
      for (const Node& chunk : chunks_of(layer.node)) {
        const CellRange a = range_of(chunk);
        const CellRange b = extent.value_or(a);
        extent = {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                  std::max(a.bottom, b.bottom)};
      }
    });
  }
  return extent;
}

Size checked_cell_size(const Node& map) {
  const bool is_map = map.is_xml() ? map.name() == "map" : map["layers"].is_array();
  if (!is_map) {
    const std::string_view kind = map.is_xml() ? map.name() : map["type"].text("");
    map.refuse("this is not a Tiled map or an LDtk project", kind.empty() ? "" : ", but a ", kind);
  }
  const Size size{map["tilewidth"].integer(), map["tileheight"].integer()};
  Reading::blaming(map, [&] { check_tile_size(size.width, size.height); });
  return size;
}

Lattice lattice_of(const Node& map) {
  const std::string_view view = map["orientation"].text("orthogonal");
  if (view == "orthogonal") return {};
  if (view == "isometric") return {Orientation::isometric};
  if (view != "staggered" && view != "hexagonal")
    map.refuse(view.substr(0, 40), " maps are not supported");
  return {view == "staggered" ? Orientation::staggered : Orientation::hexagonal,
          map["staggeraxis"].text("y") == "x", map["staggerindex"].text("odd") == "even",
          map["hexsidelength"].integer(0)};
}

class MapReader {
 public:
  MapReader(Reading& reading, const Node& map)
      : reading_(reading),
        map_(map),
        cell_(checked_cell_size(map)),
        lattice_(lattice_of(map)),
        classes_(reading, map),
        tilesets_(reading, classes_, map, cell_.vec()) {}

  LevelData read() {
    std::vector<PlacedLayer> layers;
    PlacedLayer whole;
    whole.node = map_;
    std::vector<PlacedLayer> groups;
    flatten(reading_, whole, 0, layers, groups);
    const std::optional<CellRange> chunked = extent_of(reading_, layers);
    infinite_ = chunked || map_["infinite"].flag(false);
    extent_ = chunked.value_or(CellRange{0, 0, map_["width"].integer(), map_["height"].integer()});
    if (extent_.empty() && !infinite_) map_.refuse("the map's width and height must be positive");
    if (extent_.empty()) extent_ = {0, 0, 1, 1};

    LevelData level;
    level.bounds = bounds();
    level.background = map_["backgroundcolor"].color();
    level.type = map_["class"].text("");
    level.properties = classes_.read_all(map_, level.type);
    for (const PlacedLayer& group : groups) level.groups.push_back(read_group(group));
    for (const PlacedLayer& layer : layers) level.layers.push_back(read_layer(layer));
    level.tilesets = tilesets_.described();
    tilesets_.warn_of_faults();
    return level;
  }

 private:
  // The top corner of an isometric map's first cell, which puts the map's left corner at x = 0.
  Vec2 isometric_top() const { return {map_["height"].number(0) * cell_.width / 2, 0}; }

  // Sets the lattice and the offset of a grid whose first cell is `first` of the map's.
  void place_grid(TileGrid& grid, CellPosition first) const {
    const Vec2 origin = lattice_.orientation == Orientation::isometric
                            ? isometric_top() - Vec2{cell_.width / 2.0, 0}
                            : Vec2{};
    const CellLayout whole(lattice_, cell_.width, cell_.height, origin);
    grid.lattice = lattice_;
    grid.lattice.stagger_even = whole.shifted(first);
    grid.offset =
        whole.corner(first) - CellLayout(grid.lattice, cell_.width, cell_.height, {}).corner({});
  }

  Rect bounds() const {
    TileGrid grid;
    place_grid(grid, {extent_.left, extent_.top});
    const auto span = [](int from, int to) {
      return static_cast<int>(std::min<std::int64_t>(std::int64_t{to} - from, INT32_MAX));
    };
    return CellLayout(grid.lattice, cell_.width, cell_.height, grid.offset)
        .bounds(span(extent_.left, extent_.right), span(extent_.top, extent_.bottom));
  }

  // Reads what groups and layers have in common, and returns it with what the groups around add.
  template <class Data>
  Inherited read_heading(const PlacedLayer& placed, Data& data) {
    const Node& node = placed.node;
    if (node["id"]) data.id = text(node["id"].whole());
    data.name = node["name"].text("");
    data.type = node["class"].text("");
    data.group = placed.group;
    data.shown_in_group = node["visible"].flag(true);
    data.visible = placed.visible;

    Inherited all =
        placed.group ? inherited_[static_cast<std::size_t>(*placed.group)] : Inherited{};
    Properties own;
    reading_.unless_hidden(node, placed.visible, [&] { own = classes_.read_all(node, data.type); });
    Properties flags = own;
    Solidity solidity = apply_conventions(flags, data.type);
    // A group's name says nothing: one called "Walls" often holds their shadows and trim too.
    if (solidity == Solidity::unsaid && kind_of(node) != "group" && names_a_solid_layer(data.name))
      solidity = Solidity::solid;
    if (solidity != Solidity::unsaid) all.solidity = solidity;
    merge(all.properties, std::move(own));
    reading_.charge(node, sizeof(LayerData) + 2 * weight_of(all.properties));
    data.properties = all.properties;
    return all;
  }

  GroupData read_group(const PlacedLayer& placed) {
    GroupData group;
    inherited_.push_back(read_heading(placed, group));
    return group;
  }

  static Blend blend_of(const PlacedLayer& placed) {
    if (placed.mode == "add") return Blend::add;
    if (placed.mode == "multiply") return Blend::multiply;
    if (placed.mode == "normal") return Blend::normal;
    placed.node.refuse("the blend mode \"", placed.mode.substr(0, 40), "\" of the layer \"",
                       placed.node["name"].text(""),
                       "\" is not supported; normal, add and multiply are");
  }

  LayerData read_layer(const PlacedLayer& placed) {
    const Node& node = placed.node;
    LayerData layer;
    layer.solidity = read_heading(placed, layer).solidity;
    reading_.unless_hidden(node, placed.visible, [&] { layer.blend = blend_of(placed); });
    layer.tint = placed.tint;
    layer.opacity = placed.opacity;
    layer.parallax = {placed.parallax,
                      {map_["parallaxoriginx"].number(0), map_["parallaxoriginy"].number(0)}};
    layer.art = &tilesets_.art();

    const std::string_view kind = kind_of(node);
    if (kind == "tilelayer") read_tiles(placed, layer);
    if (kind == "imagelayer") read_backdrop(placed, layer);
    if (kind == "objectgroup") read_objects(placed, layer);
    if (placed.visible && !tilesets_.all_drawable()) {
      for (const Cell cell : layer.grid.cells) tilesets_.check_drawable(cell);
    }
    return layer;
  }

  void read_tiles(const PlacedLayer& placed, LayerData& layer) {
    const Node& node = placed.node;
    layer.tiles = tilesets_.table();
    reading_.charge(node, layer.tiles->size() * sizeof(TileData));
    TileGrid& grid = layer.grid;
    grid.tile_width = cell_.width;
    grid.tile_height = cell_.height;
    const std::string_view order = map_["renderorder"].text("");
    grid.from_right = order.starts_with("left");
    grid.from_bottom = order.ends_with("up");
    const bool is_whole = reading_.unless_hidden(node, placed.visible, [&] {
      place_grid(grid, {extent_.left + node["x"].integer(0), extent_.top + node["y"].integer(0)});
      grid.offset += placed.offset;
      read_grid(node, grid);
    });
    if (!is_whole) grid.cells.clear();
  }

  void read_grid(const Node& node, TileGrid& grid) {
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
        chunk.refuse("the chunks of the layer \"", node["name"].text(""), "\" overlap");
      read_cells(node, &chunk,
                 {at.left - extent_.left, at.top - extent_.top, at.right - extent_.left,
                  at.bottom - extent_.top},
                 grid);
    }
  }

  void read_backdrop(const PlacedLayer& placed, LayerData& layer) {
    const Node& node = placed.node;
    layer.kind = LayerData::Kind::image;
    reading_.unless_hidden(node, placed.visible, [&] {
      layer.backdrop.position = placed.offset + Vec2{node["x"].number(0), node["y"].number(0)};
      layer.backdrop.repeat_x = node["repeatx"].flag(false);
      layer.backdrop.repeat_y = node["repeaty"].flag(false);
      layer.backdrop.texture = read_image(reading_, node);
    });
  }

  void read_objects(const PlacedLayer& placed, LayerData& layer) {
    layer.kind = LayerData::Kind::objects;
    layer.sort_by_y = placed.node["draworder"].text("topdown") == "topdown";
    for (const Node& node : placed.node.list("object", "objects")) {
      reading_.unless_hidden(node, placed.visible && node["visible"].flag(true), [&] {
        layer.objects.push_back(read_object(node, placed.visible));
        layer.objects.back().position += placed.offset;
      });
    }
  }

  ObjectData read_object(const Node& node, bool layer_shown) {
    const auto cell_of = [](const Node& it) {
      return cell_from_gid(static_cast<std::uint32_t>(it["gid"].whole(0)));
    };
    ObjectData object;
    reading_.unless_hidden(node, layer_shown && node["visible"].flag(true), [&] {
      if (!node["template"]) return;
      const Node file = reading_.follow(node["template"]);
      if (!file["object"]) file.refuse("this is not a Tiled template");
      read_object_fields(classes_, file["object"], object);
      const Cell cell = cell_of(file["object"]);
      if (!cell.empty()) object.cell = tilesets_.adopt(file["tileset"], cell);
    });
    read_object_fields(classes_, node, object);
    if (!cell_of(node).empty()) object.cell = cell_of(node);
    if (!object.cell.empty()) object.kind = ObjectData::Kind::tile;
    finish_shape(object);
    if (lattice_.orientation == Orientation::isometric) {
      project_object(isometric_projection(cell_.vec(), isometric_top()), object);
    }
    const bool shown = layer_shown && object.visible;
    if (shown) tilesets_.check_drawable(object.cell);
    if (!object.cell.empty())
      reading_.unless_hidden(node, shown, [&] { tilesets_.finish_object(node, object); });
    object.properties = classes_.completed(node, std::move(object.properties), object.type);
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
  Lattice lattice_;
  TiledClasses classes_;
  TiledTilesets tilesets_;
  std::vector<Inherited> inherited_;  // by group
  bool infinite_ = false;
  CellRange extent_;
};

}  // namespace

LevelData read_tiled(Reading& reading, const Node& map) { return MapReader(reading, map).read(); }

Vec2 tiled_map_size(const Node& map) {
  const Size cell = checked_cell_size(map);
  return CellLayout(lattice_of(map), cell.width, cell.height, {})
      .bounds(map["width"].integer(), map["height"].integer())
      .size();
}

}  // namespace gmr::maps
