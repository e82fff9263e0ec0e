#include <algorithm>

#include "modules/tilemap/path.hpp"
#include "modules/tilemap/resolve.hpp"
#include "modules/tilemap/tile_painter.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

namespace gmr::ruby {

struct TileFlips {
  bool x = false;
  bool y = false;
  bool diagonal = false;

  unsigned bits() const {
    return (x ? Cell::flip_x : 0) | (y ? Cell::flip_y : 0) | (diagonal ? Cell::flip_diagonal : 0);
  }
};

template <>
struct Keywords<TileFlips> {
  static constexpr std::array list{keyword<&TileFlips::x>("flip_x"),
                                   keyword<&TileFlips::y>("flip_y"),
                                   keyword<&TileFlips::diagonal>("flip_diagonal")};
};

struct TileDepth {
  double z = 0;
  std::optional<int> layer;  // in place of the map's
};

template <>
struct Keywords<TileDepth> {
  static constexpr std::array list{keyword<&TileDepth::z>("z"),
                                   keyword<&TileDepth::layer>("layer")};
};

struct PathOptions {
  bool diagonal = false;
};

template <>
struct Keywords<PathOptions> {
  static constexpr std::array list{keyword<&PathOptions::diagonal>("diagonal")};
};

template <>
struct Convert<CellPosition> {
  static mrb_value to(mrb_state* mrb, CellPosition cell) {
    return mrb_assoc_new(mrb, to_ruby(mrb, cell.x), to_ruby(mrb, cell.y));
  }
};

template <>
struct Convert<TileResolution> : ConvertCopy<TileResolution> {};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Index = std::int64_t;

// A column or a row. One that is far outside every map stays so.
int coordinate(double value) { return static_cast<int>(std::clamp(std::floor(value), -1e9, 1e9)); }

CellRange range_of(double x, double y, double w, double h) {
  not_negative(w, "the width");
  not_negative(h, "the height");
  return {coordinate(x), coordinate(y), coordinate(std::floor(x) + w),
          coordinate(std::floor(y) + h)};
}

std::unique_ptr<Tilemap> create(Vm& vm, Texture& texture, Index tile_width, Index tile_height,
                                Index columns, Index rows) {
  check_tile_size(tile_width, tile_height);
  check_map_size(columns, rows);
  TileGrid grid;
  grid.columns = static_cast<int>(columns);
  grid.rows = static_cast<int>(rows);
  grid.tile_width = static_cast<int>(tile_width);
  grid.tile_height = static_cast<int>(tile_height);
  SheetLayout layout;
  layout.tile_size = layout.frame.size = Size{grid.tile_width, grid.tile_height}.vec();
  auto& art = vm.make<TileArt>();
  art.add_sheet(texture, layout);
  return std::make_unique<Tilemap>(std::move(grid), &art);
}

std::unique_ptr<Tilemap> copy(const Tilemap& original) {
  auto map = std::make_unique<Tilemap>(TileGrid{}, nullptr);
  map->assign(original);
  map->set_layer(original.layer());
  return map;
}

Texture* texture(const Tilemap& map) {
  return map.art() != nullptr ? map.art()->first_texture() : nullptr;
}

int get(const Tilemap& map, double x, double y) {
  return map.cell(coordinate(x), coordinate(y)).index();
}

bool solid(const Tilemap& map, double x, double y) {
  return map.solid(coordinate(x), coordinate(y));
}

void fill_rect(Tilemap& map, double x, double y, double w, double h, Index index, TileFlips flips) {
  map.fill(range_of(x, y, w, h), Cell::checked(index, flips.bits()));
}

void set(Tilemap& map, double x, double y, Index index, TileFlips flips) {
  fill_rect(map, x, y, 1, 1, index, flips);
}

void define_default(Tilemap& map, bool collides, bool one_way) {
  map.define_default(collides ? std::make_shared<TileCollider>(one_way) : nullptr);
}

void fill(Tilemap& map, Index index) { map.fill(map.range(), Cell::checked(index)); }

// Returns the index as an Integer.
int define(Tilemap& map, Index given, bool collides, bool one_way,
           std::optional<std::vector<Vec2>> shape) {
  if (given < 0) fail(Fault::argument, "a tile index is 0 or more, not ", given);
  const int index = Cell::checked(given).index();
  std::shared_ptr<const TileCollider> collider;
  if (shape) {
    const std::array outlines{TileOutline{std::move(*shape), one_way}};
    // The shape is of the cell, so it must stay in the cell when a flip turns it.
    collider = std::make_shared<TileCollider>(outlines, TileFrame{{1, 1}, {}}, Vec2{1, 1});
  } else if (collides) {
    collider = std::make_shared<TileCollider>(one_way);
  }
  map.define(index, collides ? std::move(collider) : nullptr);
  return index;
}

Placement pixels_at(const Tilemap& map, Graphics& graphics, Vec2 position, TileDepth depth) {
  const double scale = graphics.image_scale();
  Placement placement = graphics.place(position, depth.z) * Affine::scaling({scale, scale});
  placement.order.layer = depth.layer.value_or(map.layer());
  return placement;
}

void draw_at(const Tilemap& map, TilePainter& painter, double x, double y,
             std::optional<Color> tint, TileDepth depth) {
  painter.draw(map, pixels_at(map, painter.graphics(), {x, y}, depth), map.range(),
               tint.value_or(white));
}

void draw_on(const Tilemap& map, TilePainter& painter, const Transform& transform,
             std::optional<Color> tint, TileDepth depth) {
  Placement placement =
      painter.graphics().place_image(transform, depth.layer.value_or(map.layer()));
  placement.order.z += depth.z;
  painter.draw(map, placement, map.range(), tint.value_or(white));
}

void draw_region(const Tilemap& map, TilePainter& painter, double x, double y, double column,
                 double row, double w, double h, std::optional<Color> tint, TileDepth depth) {
  const CellRange cells = range_of(column, row, w, h);
  const Vec2 corner = map.cells_to_local(1).point({1.0 * cells.left, 1.0 * cells.top});
  painter.draw(map,
               pixels_at(map, painter.graphics(), {x, y}, depth) * Affine::translation(-corner),
               cells, tint.value_or(white));
}

CellPosition cell_of(Vec2 point) { return {coordinate(point.x), coordinate(point.y)}; }

CellPosition cell_at(const Tilemap& map, Graphics& graphics, Vec2 point) {
  const Vec2 pixel = point * graphics.pixels_per_unit() - map.offset();
  return cell_of({pixel.x / map.tile_width(), pixel.y / map.tile_height()});
}

Rect cell_rect(const Tilemap& map, Graphics& graphics, double x, double y) {
  const Affine to_local = map.cells_to_local(graphics.pixels_per_unit());
  const Vec2 corner = to_local.point({std::floor(x), std::floor(y)});
  if (!corner.finite()) fail(Fault::range, "that cell is too far away");
  return {corner.x, corner.y, to_local.x.x, to_local.y.y};
}

Rect bounds(const Tilemap& map, Graphics& graphics) {
  const Rect first = cell_rect(map, graphics, 0, 0);
  return {first.x, first.y, first.w * map.columns(), first.h * map.rows()};
}

std::optional<std::vector<CellPosition>> path(const Tilemap& map, Vec2 from, Vec2 to,
                                              PathOptions options) {
  std::vector<CellPosition> cells = find_path(map, cell_of(from), cell_of(to), options.diagonal);
  if (cells.empty()) return std::nullopt;
  return cells;
}

TileResolution resolve(Graphics& graphics, const Tilemap& map, double x, double y, double w,
                       double h, double vx, double vy) {
  return resolve_box(map, graphics.pixels_per_unit(), {x, y, w, h}, {vx, vy});
}

bool hit_horizontal(const TileResolution& result) { return result.left || result.right; }
bool hit_vertical(const TileResolution& result) { return result.top || result.bottom; }
bool hit_any(const TileResolution& result) {
  return hit_horizontal(result) || hit_vertical(result);
}

struct Tilemaps : Subsystem {
  explicit Tilemaps(Vm& vm)
      : painter(vm.service<Graphics>(), vm.service<Clock>(), vm.service<Log>()) {}
  TilePainter painter;
};

}  // namespace

std::unique_ptr<Subsystem> bind_tilemap(Vm& vm) {
  auto tilemaps = std::make_unique<Tilemaps>(vm);
  vm.provide(tilemaps->painter);

  const Class<TileArt> art(vm, "Internal::TileArt");
  Class<Tilemap>(vm, "Tilemap")
      .also_named("Graphics", "Tilemap")
      .constructor<&create>()
      .copier<&copy>()
      .method<&Tilemap::columns>("width")
      .method<&Tilemap::rows>("height")
      .method<&Tilemap::tile_width>("tile_width")
      .method<&Tilemap::tile_height>("tile_height")
      .method<&texture>("texture")
      .property<&Tilemap::layer, &Tilemap::set_layer>("layer")
      .method<&get, Points::spread>("get")
      .method<&set, Points::spread>("set")
      .method<&fill>("fill")
      .method<&fill_rect, Points::spread>("fill_rect")
      .method<&solid, Points::spread>("solid?")
      .method<&solid, Points::spread>("wall?")
      .method<&define>("__define")
      .method<&define_default>("__define_default")
      .method<&Tilemap::collides_anywhere>("__collides?")
      .method<&Tilemap::assign>("__assign")
      .overload<Transform, &draw_on, &draw_at, Points::spread>("draw")
      .method<&draw_region, Points::spread>("draw_region")
      .method<&cell_at>("cell_at")
      .method<&cell_rect, Points::spread>("cell_rect")
      .method<&bounds>("bounds")
      .method<&path>("path");

  using R = TileResolution;
  Class<R>(vm, "Tilemap::Resolution")
      .method<&R::x>("x")
      .method<&R::y>("y")
      .method<&R::vx>("vx")
      .method<&R::vy>("vy")
      .method<&R::left>("left?")
      .method<&R::right>("right?")
      .method<&R::top>("top?")
      .method<&R::bottom>("bottom?")
      .method<&R::bottom>("grounded?")
      .method<&hit_horizontal>("hit_horizontal?")
      .method<&hit_vertical>("hit_vertical?")
      .method<&hit_any>("any?");
  Module(vm, "Collision").function<&resolve, Points::spread>("tilemap_resolve");
  return tilemaps;
}

}  // namespace gmr::bindings
