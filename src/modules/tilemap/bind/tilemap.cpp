#include <algorithm>

#include "modules/tilemap/autotile.hpp"
#include "modules/tilemap/bind/cells.hpp"
#include "modules/tilemap/bind/paths.hpp"
#include "modules/tilemap/resolve.hpp"
#include "modules/tilemap/tile_painter.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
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

struct AutotileOptions {
  std::int64_t first = 0;
  bool outside = false;
  std::optional<Rect> within;
};

template <>
struct Keywords<AutotileOptions> {
  static constexpr std::array list{keyword<&AutotileOptions::first>("first"),
                                   keyword<&AutotileOptions::outside>("outside"),
                                   keyword<&AutotileOptions::within>("within")};
};

template <>
struct Names<AutotileRule> {
  static constexpr std::array<Name<AutotileRule>, 2> list{
      {{"edges", AutotileRule::edges}, {"blob", AutotileRule::blob}}};
  static constexpr std::string_view what = "autotile rule";
};

template <>
struct Names<Orientation> {
  using O = Orientation;
  static constexpr std::array<Name<O>, 4> list{{{"orthogonal", O::orthogonal},
                                                {"isometric", O::isometric},
                                                {"staggered", O::staggered},
                                                {"hexagonal", O::hexagonal}}};
  static constexpr std::string_view what = "orientation";
};

template <>
struct Convert<TileResolution> : ConvertCopy<TileResolution> {};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Index = std::int64_t;

CellRange range_of(double x, double y, double w, double h) {
  not_negative(w, "the width");
  not_negative(h, "the height");
  return {cell_coordinate(x), cell_coordinate(y), cell_coordinate(std::floor(x) + w),
          cell_coordinate(std::floor(y) + h)};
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
  map->set_y_sort(original.y_sort());
  return map;
}

Texture* texture(const Tilemap& map) {
  return map.art() != nullptr ? map.art()->first_texture() : nullptr;
}

int get(const Tilemap& map, double x, double y) {
  return map.cell(cell_coordinate(x), cell_coordinate(y)).index();
}

int flips(const Tilemap& map, double x, double y) {
  return static_cast<int>(map.cell(cell_coordinate(x), cell_coordinate(y)).flips());
}

bool solid(const Tilemap& map, double x, double y) {
  return map.solid(cell_coordinate(x), cell_coordinate(y));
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

Affine world_at(const Graphics& graphics, Vec2 position) {
  return Affine::placing(position, {1, 0}, Vec2{1, 1} * graphics.image_scale());
}

void draw_at(const Tilemap& map, TilePainter& painter, double x, double y,
             std::optional<Color> tint, TileDepth depth) {
  painter.draw(map, pixels_at(map, painter.graphics(), {x, y}, depth),
               world_at(painter.graphics(), {x, y}), map.range(), tint.value_or(white));
}

void draw_on(const Tilemap& map, TilePainter& painter, const Transform& transform,
             std::optional<Color> tint, TileDepth depth) {
  Placement placement =
      painter.graphics().place_image(transform, depth.layer.value_or(map.layer()));
  placement.order.z += depth.z;
  painter.draw(map, placement, painter.pixels_to_world(transform), map.range(),
               tint.value_or(white));
}

void draw_region(const Tilemap& map, TilePainter& painter, double x, double y, double column,
                 double row, double w, double h, std::optional<Color> tint, TileDepth depth) {
  const CellRange cells = range_of(column, row, w, h);
  const Vec2 corner = map.layout().corner({cells.left, cells.top});
  painter.draw(map,
               pixels_at(map, painter.graphics(), {x, y}, depth) * Affine::translation(-corner),
               world_at(painter.graphics(), {x, y}) * Affine::translation(-corner), cells,
               tint.value_or(white));
}

Orientation orientation(const Tilemap& map) { return map.layout().orientation(); }

CellPosition cell_at(const Tilemap& map, Graphics& graphics, Vec2 point) {
  return map.layout().cell_at(point * graphics.pixels_per_unit());
}

Rect cell_rect(const Tilemap& map, Graphics& graphics, double x, double y) {
  const double pixels = graphics.pixels_per_unit();
  const Vec2 corner = map.layout().orthogonal()
                          ? map.cells_to_local(pixels).point({std::floor(x), std::floor(y)})
                          : map.layout().corner(cell_of({x, y})) / pixels;
  if (!corner.finite()) fail(Fault::range, "that cell is too far away");
  const Vec2 size = map.layout().box_size() / pixels;
  return {corner.x, corner.y, size.x, size.y};
}

Vec2 cell_center(const Tilemap& map, Graphics& graphics, double x, double y) {
  return cell_rect(map, graphics, x, y).center();
}

std::vector<Vec2> cell_points(const Tilemap& map, Graphics& graphics, double x, double y) {
  const Rect box = cell_rect(map, graphics, x, y);
  std::vector<Vec2> points = map.layout().outline();
  for (Vec2& point : points) point = box.position() + point * box.size();
  return points;
}

// The cell that one of CellLayout's steps leads to.
CellPosition neighbor(const Tilemap& map, double x, double y, int step) {
  return map.layout().neighbor(cell_of({x, y}), static_cast<unsigned>(step) % 8);
}

std::vector<CellPosition> neighbors(const Tilemap& map, double x, double y) {
  std::vector<CellPosition> cells;
  for (unsigned step = 0; step < 8; ++step) {
    const CellPosition cell = map.layout().neighbor(cell_of({x, y}), step);
    if ((map.layout().side_steps() >> step & 1U) != 0 && map.contains(cell.x, cell.y))
      cells.push_back(cell);
  }
  return cells;
}

Rect bounds(const Tilemap& map, Graphics& graphics) {
  if (!map.layout().orthogonal()) {
    const Rect all = map.layout().bounds(map.columns(), map.rows());
    const double pixels = graphics.pixels_per_unit();
    return {all.x / pixels, all.y / pixels, all.w / pixels, all.h / pixels};
  }
  const Rect first = cell_rect(map, graphics, 0, 0);
  return {first.x, first.y, first.w * map.columns(), first.h * map.rows()};
}

void autotile_by_block(Tilemap& map, Vm& vm, AutotileRule rule, AutotileOptions options,
                       Block block) {
  const std::optional<Rect>& part = options.within;
  const CellRange cells = part ? range_of(part->x, part->y, part->w, part->h) : map.range();
  autotile(map, {rule, options.first, options.outside, cells}, [&](CellPosition cell) {
    const Arena arena(vm.mrb());
    return from_ruby<bool>(vm.mrb(), call_block(vm, block.value, cell.x, cell.y));
  });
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
  Class<Tilemap> tilemap(vm, "Tilemap");
  tilemap.also_named("Graphics", "Tilemap")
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
      .method<&orientation>("orientation")
      .method<&cell_center, Points::spread>("cell_center")
      .method<&cell_points, Points::spread>("cell_points")
      .method<&neighbors, Points::spread>("neighbors")
      .method<&flips>("__flips")
      .method<&neighbor>("__neighbor")
      .property<&Tilemap::y_sort, &Tilemap::set_y_sort>("y_sort")
      .method<&Tilemap::y_sort>("y_sort?")
      .method<&Tilemap::set_sort_offset>("__sort_offset")
      .method<&autotile_by_block>("autotile");
  bind_paths(vm, tilemap);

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
