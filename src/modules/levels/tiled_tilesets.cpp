#include "modules/levels/tiled_tilesets.hpp"

#include <algorithm>

#include "modules/levels/tiled_fields.hpp"
#include "modules/levels/tiled_terrains.hpp"

namespace gmr::maps {
namespace {

using Kind = ObjectData::Kind;

Vec2 anchor_for(const Node& alignment, bool isometric) {
  const std::string_view name = alignment.text("unspecified");
  if (name == "unspecified") return {isometric ? 0.5 : 0, 1};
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

TiledTilesets::TiledTilesets(Reading& reading, TiledClasses& classes, const Node& map,
                             Vec2 cell_size)
    : reading_(reading),
      classes_(classes),
      isometric_(map["orientation"].text("") == "isometric"),
      cell_size_(cell_size),
      art_(reading.new_art()) {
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

template <class Read>
void TiledTilesets::tolerating(const Node& cause, int index, bool whole_tileset, Read read) {
  try {
    read();
  } catch (const Error& error) {
    // This throws if the error was the limit, and bounds the time that many errors take.
    reading_.charge(cause, 65536);
    if (whole_tileset || !faults_.contains(index)) {
      faults_.insert_or_assign(index, Unread{cause, error.what(), whole_tileset});
    }
  }
}

void TiledTilesets::check_drawable(Cell cell) const {
  const auto after = tilesets_.upper_bound(cell.index());
  if (after == tilesets_.begin()) return;
  for (const int index : {cell.index(), std::prev(after)->first}) {
    const auto found = faults_.find(index);
    if (found != faults_.end() && (index == cell.index() || found->second.whole_tileset)) {
      fail(Fault::file, found->second.message);
    }
  }
}

void TiledTilesets::warn_of_faults() const {
  for (const auto& [index, fault] : faults_) {
    // Such a path names one of the editor's own tilesets.
    if (fault.message.find(":/automap") != std::string::npos) continue;
    reading_.warn(fault.cause,
                  text("tiles that nothing shows are left out, because of ", fault.message));
  }
}

void TiledTilesets::add(const Node& reference, int first) {
  tilesets_[first].tile_size = cell_size_;
  tolerating(reference, first, true, [&] {
    if (!reference["source"]) return read(reference, first);
    firsts_[reference["source"].asset_path()] = first;
    read(reading_.follow(reference["source"]), first);
  });
}

void TiledTilesets::read(const Node& node, int first) {
  if (node.is_xml() ? node.name() != "tileset" : !node["tilewidth"] || node["layers"]) {
    node.refuse("this is not a Tiled tileset");
  }
  Tileset& tileset = tilesets_[first];
  tileset.tile_size = Size{node["tilewidth"].integer(), node["tileheight"].integer()}.vec();
  tileset.offset = {node["tileoffset"]["x"].number(0), node["tileoffset"]["y"].number(0)};
  tileset.anchor = anchor_for(node["objectalignment"], isometric_);
  tileset.fits_grid = node["tilerendersize"].text("") == "grid";
  tileset.keeps_aspect = node["fillmode"].text("") == "preserve-aspect-fit";
  if (const Node grid = node["grid"]; grid["orientation"].text("") == "isometric") {
    tileset.isometric_grid =
        Vec2{std::max(1.0, grid["width"].number()), std::max(1.0, grid["height"].number())};
  }
  const std::string type(node["class"].text(""));
  tileset.properties = classes_.read_all(node, type);
  described_.push_back({std::string(node["name"].text("")), type, first, tileset.properties,
                        read_terrain_sets(reading_, node, first)});

  // Without its image a tileset still says how the tiles of a hidden layer collide.
  Texture* texture = nullptr;
  tolerating(node, first, true, [&] { texture = read_image(reading_, node); });
  std::int64_t count = 0;
  if (texture != nullptr) {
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
    const auto fitting = [&](double side, double tile) {
      return static_cast<std::int64_t>(std::max(0.0, (side - margin + spacing) / (tile + spacing)));
    };
    count = fitting(image.x, size.x) * fitting(image.y, size.y);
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
    merge(properties, classes_.read(tile));
    add_tile(tile, tileset, first, index_of(tile, first, id), std::move(properties));
  }
  while (!old_properties.empty()) {
    const std::int64_t id = old_properties.begin()->first;
    add_tile(node["tile"], tileset, first, index_of(node, first, id), take_old(id));
  }
  if (!tileset.properties.empty()) add_plain_tiles(node, tileset, first, count);
}

// The tiles that the file does not list have their tileset's properties too.
void TiledTilesets::add_plain_tiles(const Node& node, const Tileset& tileset, int first,
                                    std::int64_t count) {
  constexpr std::size_t tile_bytes = 1024;
  reading_.charge(
      node, static_cast<std::uint64_t>(count) * (tile_bytes + 4 * weight_of(tileset.properties)));
  for (int index = first; index < first + count; ++index) {
    if (tiles_.contains(index)) continue;
    TileData data{index, tileset.properties, Solidity::unsaid, nullptr};
    data.solidity = apply_conventions(data.properties, "");
    table_->push_back(std::move(data));
  }
}

void TiledTilesets::add_tile(const Node& node, const Tileset& tileset, int first, int index,
                             Properties properties) {
  Tile tile{std::string(class_of(node).text("")), properties, tileset.tile_size, {}};
  Properties own = classes_.completed(node, std::move(properties), tile.type);
  properties = tileset.properties;
  reading_.charge(node, weight_of(properties));
  merge(properties, std::move(own));
  Texture* texture = nullptr;
  tolerating(node, index, false, [&] { texture = read_image(reading_, node); });
  if (texture != nullptr) {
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
    tile.outlines = read_outlines(node, tileset, tile.size, data.solidity == Solidity::one_way);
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

std::vector<TileOutline> TiledTilesets::read_outlines(const Node& tile, const Tileset& tileset,
                                                      Vec2 size, bool one_way) {
  std::vector<TileOutline> outlines;
  for (const Node& node : tile["objectgroup"].list("object", "objects")) {
    ObjectData object;
    read_object_fields(classes_, node, object);
    finish_shape(object);
    if (const auto& grid = tileset.isometric_grid) {
      project_object(isometric_projection(*grid, {grid->x / 2, size.y - grid->y}), object);
    }
    object.properties = classes_.completed(node, std::move(object.properties), object.type);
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
  Properties all = tileset.properties;
  merge(all, tile.properties);
  merge(all, std::move(object.properties));
  if (!tile.type.empty() && tile.type != object.type)
    all = classes_.completed(node, std::move(all), tile.type);
  object.properties = std::move(all);
  const Affine placement = TileFrame{object.picture.size(), object.picture.position()}.placement(
      object.cell.flips(), object.picture.h);
  object.tile_outlines = tile.outlines;
  for (TileOutline& outline : object.tile_outlines) {
    for (Vec2& point : outline.points) point = placement.point(point);
  }
}

}  // namespace gmr::maps
