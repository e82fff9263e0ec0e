#include "modules/levels/tiled_tilesets.hpp"

#include <algorithm>

#include "modules/levels/tiled_fields.hpp"

namespace gmr::maps {
namespace {

using Kind = ObjectData::Kind;

Vec2 anchor_for(const Node& alignment) {
  const std::string_view name = alignment.text("unspecified");
  if (name == "unspecified") return {0, 1};
  return {name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5),
          name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

// The polygons of one collision object, from its position. An open line is one pixel thick.
std::vector<std::vector<Vec2>> polygons_of(const ObjectData& object) {
  const std::vector<Vec2>& points = object.points;
  if (object.kind != Kind::polyline) {
    if (object.box.w == 0 || object.box.h == 0) return {};
    return {points.empty() ? corners_of(object.box) : points};
  }
  if (points.size() > 3 && points.front() == points.back()) return {points};
  std::vector<std::vector<Vec2>> strips;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 a = points[i - 1];
    const Vec2 b = points[i];
    if (a == b) continue;
    const Vec2 side = (b - a).normalized().perpendicular();
    const Vec2 depth = side.y < 0 ? -side : side;
    strips.push_back({a, b, b + depth, a + depth});
  }
  return strips;
}

std::vector<TileOutline> read_outlines(const Node& tile, Vec2 size, bool one_way) {
  std::vector<TileOutline> outlines;
  for (const Node& node : tile["objectgroup"].list("object", "objects")) {
    ObjectData object;
    read_object_fields(node, object);
    finish_shape(object);
    const Solidity solidity = apply_conventions(object.properties, object.type);
    if (solidity == Solidity::none || solidity == Solidity::passable) continue;
    const Affine to_tile = Affine::placing(object.position, Vec2::from_angle(object.rotation));
    for (std::vector<Vec2>& points : polygons_of(object)) {
      for (Vec2& point : points) {
        const Vec2 pixel = to_tile.point(point);
        point = {pixel.x / size.x, pixel.y / size.y};
      }
      outlines.push_back({std::move(points), one_way || solidity == Solidity::one_way});
    }
  }
  return outlines;
}

// JSON from before Tiled 1.2 has an object of tiles, with their ids as its keys.
std::int64_t id_of(const Node& tile) {
  if (tile["id"] || tile.is_xml()) return tile["id"].whole();
  const std::optional<double> id = parse_number(tile.name());
  return id && std::abs(*id) < largest_length ? static_cast<int>(*id) : tile["id"].whole();
}

}  // namespace

Rect TiledTilesets::Tileset::fit(Vec2 natural, const Rect& box) const {
  Vec2 scale{box.w / natural.x, box.h / natural.y};
  if (keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const Vec2 size = keeps_aspect ? natural * scale : box.size();
  const Vec2 corner = box.position() + (box.size() - size) / 2 + offset * scale;
  return {corner.x, corner.y, size.x, size.y};
}

TiledTilesets::TiledTilesets(Reading& reading, const Node& map, Vec2 cell_size)
    : reading_(reading), cell_size_(cell_size), art_(reading.new_art()) {
  for (const Node& node : map.list("tileset", "tilesets")) {
    add(node, index_of(node, 0, std::int64_t{node["firstgid"].integer()} - 1));
  }
}

int TiledTilesets::index_of(const Node& node, int first, std::int64_t id) {
  if (id < 0) node.refuse("a tile's id is below the first of its tileset");
  if (id > Cell::max_index - first)
    node.refuse("a tile's id is past the limit of ", Cell::max_index);
  const int index = first + static_cast<int>(id);
  end_ = std::max(end_, index + 1);
  return index;
}

TileFrame TiledTilesets::frame_for(const Tileset& tileset, Vec2 size) const {
  if (!tileset.fits_grid) return {size, tileset.offset};
  const Rect rect = tileset.fit(size, {0, -cell_size_.y, cell_size_.x, cell_size_.y});
  return {rect.size(), {rect.x, rect.bottom()}};
}

void TiledTilesets::add(const Node& reference, int first) {
  const bool external = static_cast<bool>(reference["source"]);
  const Node node = external ? reading_.follow(reference["source"]) : reference;
  if (node.is_xml() ? node.name() != "tileset" : !node["tilewidth"] || node["layers"]) {
    node.refuse("this is not a Tiled tileset");
  }
  if (external) firsts_[node.path()] = first;

  Tileset& tileset = tilesets_[first];
  tileset.tile_size = Size{node["tilewidth"].integer(), node["tileheight"].integer()}.vec();
  tileset.offset = {node["tileoffset"]["x"].number(0), node["tileoffset"]["y"].number(0)};
  tileset.anchor = anchor_for(node["objectalignment"]);
  tileset.fits_grid = node["tilerendersize"].text("") == "grid";
  tileset.keeps_aspect = node["fillmode"].text("") == "preserve-aspect-fit";

  if (Texture* texture = read_image(reading_, node)) {
    const Vec2 size = tileset.tile_size;
    Reading::blaming(
        node, [&] { check_tile_size(node["tilewidth"].integer(), node["tileheight"].integer()); });
    const double margin = node["margin"].integer(0);
    const double spacing = node["spacing"].integer(0);
    if (margin < 0 || spacing < 0) node.refuse("a tileset's margin and spacing cannot be negative");
    art_.add_sheet(*texture,
                   {first, 0, 0, size, {margin, margin}, spacing, frame_for(tileset, size)});
    const Vec2 image = texture->size().vec();
    index_of(node, first, static_cast<std::int64_t>(image.x / size.x * image.y / size.y));
  }

  std::map<std::int64_t, Node> old_properties;
  for (const Node& tile : node["tileproperties"].children()) {
    const std::optional<double> id = parse_number(tile.name());
    if (id && std::abs(*id) < largest_length) old_properties.emplace(static_cast<int>(*id), tile);
  }
  const auto take_old = [&](std::int64_t id) {
    const auto found = old_properties.extract(id);
    if (!found || !found.mapped().is_object()) return Properties{};
    return std::get<Properties>(found.mapped().value().content);
  };
  for (const Node& tile : node.list("tile", "tiles")) {
    const std::int64_t id = id_of(tile);
    Properties properties = take_old(id);
    merge(properties, read_properties(tile));
    add_tile(tile, tileset, first, index_of(tile, first, id), std::move(properties));
  }
  while (!old_properties.empty()) {
    const std::int64_t id = old_properties.begin()->first;
    add_tile(node["tile"], tileset, first, index_of(node, first, id), take_old(id));
  }
}

void TiledTilesets::add_tile(const Node& node, const Tileset& tileset, int first, int index,
                             Properties properties) {
  Tile tile{std::string(class_of(node).text("")), properties, tileset.tile_size, {}};
  if (Texture* texture = read_image(reading_, node)) {
    const Vec2 corner = Size{node["x"].integer(0), node["y"].integer(0)}.vec();
    tile.size =
        Size{node["width"].integer(texture->width()), node["height"].integer(texture->height())}
            .vec();
    if (std::min(corner.x, corner.y) < 0 || std::min(tile.size.x, tile.size.y) < 1) {
      node.refuse("a tile's rectangle is not within its image");
    }
    art_.add_sheet(*texture, {index, 1, 1, tile.size, corner, 0, frame_for(tileset, tile.size)});
  }

  std::vector<TileStep> steps;
  for (const Node& frame : node["animation"].children()) {
    steps.push_back({index_of(frame, first, frame["tileid"].whole()),
                     std::max(0.0, frame["duration"].number()) / 1000});
  }
  art_.animate(index, std::move(steps));

  if (!tile.type.empty()) {
    properties.insert(properties.begin(), {"type", {tile.type}});
  }
  TileData data{index, std::move(properties), Solidity::unsaid, nullptr};
  data.solidity = apply_conventions(data.properties, tile.type);
  if (data.solidity != Solidity::none && std::min(tile.size.x, tile.size.y) > 0) {
    tile.outlines = read_outlines(node, tile.size, data.solidity == Solidity::one_way);
  }
  if (!tile.outlines.empty()) {
    try {
      data.shape =
          std::make_shared<TileCollider>(tile.outlines, frame_for(tileset, tile.size), cell_size_);
    } catch (const Error& error) {
      reading_.warn(node, text(error.what(), ", so tile ", index - first, " has no shape"));
      tile.outlines.clear();
      reading_.charge(node, TileCollider::max_polygons);  // for the time that it took
    }
  }
  if (data.shape != nullptr) {
    constexpr std::size_t polygon_bytes = 160;
    reading_.charge(node, data.shape->polygons() * polygon_bytes);
    if (data.solidity != Solidity::one_way) {
      data.solidity = data.shape->solid() ? Solidity::solid : Solidity::one_way;
    }
    merge(data.properties, {{data.shape->solid() ? "solid" : "platform", {true}}});
  }
  if (!data.properties.empty()) table_->push_back(std::move(data));
  tiles_[index] = std::move(tile);
}

Cell TiledTilesets::adopt(const Node& reference, Cell cell) {
  const std::string path = reference["source"].asset_path();
  if (!firsts_.contains(path)) add(reference, index_of(reference, 0, end_));
  const int id = cell.index() + 1 - reference["firstgid"].integer(1);
  return Cell(index_of(reference, firsts_.at(path), id), cell.flips());
}

void TiledTilesets::finish_object(const Node& node, ObjectData& object) const {
  const auto after = tilesets_.upper_bound(object.cell.index());
  if (after == tilesets_.begin()) node.refuse("the tile of an object is in no tileset");
  const Tileset& tileset = std::prev(after)->second;
  const auto found = tiles_.find(object.cell.index());
  const Tile plain{{}, {}, tileset.tile_size, {}};
  const Tile& tile = found != tiles_.end() ? found->second : plain;
  const Vec2 natural{std::max(1.0, tile.size.x), std::max(1.0, tile.size.y)};

  const Vec2 size{object.box.w > 0 ? object.box.w : natural.x,
                  object.box.h > 0 ? object.box.h : natural.y};
  const Vec2 corner = -(size * tileset.anchor);
  object.box = {corner.x, corner.y, size.x, size.y};
  object.picture = tileset.fit(natural, object.box);

  if (object.type.empty()) object.type = tile.type;
  Properties own = std::exchange(object.properties, tile.properties);
  merge(object.properties, std::move(own));
  const Affine placement = TileFrame{object.picture.size(), object.picture.position()}.placement(
      object.cell.flips(), object.picture.h);
  object.tile_outlines = tile.outlines;
  for (TileOutline& outline : object.tile_outlines) {
    for (Vec2& point : outline.points) point = placement.point(point);
  }
}

}  // namespace gmr::maps
