#include "modules/tilemap/bind/paths.hpp"

#include "modules/graphics/graphics.hpp"
#include "modules/tilemap/bind/cells.hpp"
#include "modules/tilemap/flow_field.hpp"
#include "script/call.hpp"
#include "script/values.hpp"

namespace gmr::ruby {

template <>
struct Keywords<PathOptions> {
  static constexpr std::array list{keyword<&PathOptions::diagonal>("diagonal"),
                                   keyword<&PathOptions::closest>("closest")};
};

struct FlowOptions {
  bool diagonal = true;
};

template <>
struct Keywords<FlowOptions> {
  static constexpr std::array list{keyword<&FlowOptions::diagonal>("diagonal")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

CellCost costs_from(Vm& vm, const std::optional<Block>& block) {
  if (!block) return {};
  return [&vm, &block](CellPosition cell) -> std::optional<float> {
    constexpr double max_cost = 1e9;
    const Arena arena(vm.mrb());
    const mrb_value given = call_block(vm, block->value, cell.x, cell.y);
    if (!mrb_test(given)) return std::nullopt;
    if (mrb_true_p(given)) return 1.0F;
    if (mrb_float_p(given) && mrb_float(given) == HUGE_VAL) return std::nullopt;
    const double cost = not_negative(from_ruby<double>(vm.mrb(), given), "a cell's cost");
    if (cost > max_cost) fail(Fault::range, "a cost of ", cost, " is over the limit of ", max_cost);
    return static_cast<float>(cost);
  };
}

std::optional<std::vector<CellPosition>> path(const Tilemap& map, Vm& vm, Vec2 from, Vec2 to,
                                              PathOptions options, std::optional<Block> block) {
  std::vector<CellPosition> cells =
      find_path(map, cell_of(from), cell_of(to), options, costs_from(vm, block));
  if (cells.empty()) return std::nullopt;
  return cells;
}

FlowField* flow_field(Tilemap& map, Vm& vm, Vec2 to, FlowOptions options,
                      std::optional<Block> block) {
  auto& field = vm.make<FlowField>(map, cell_of(to), options.diagonal, costs_from(vm, block));
  field.watch(&map);
  return &field;
}

Vec2 direction(const FlowField& field, double x, double y) {
  const CellPosition cell = cell_of({x, y});
  const std::optional<CellPosition> next = field.next(cell);
  return next ? (field.layout().center(*next) - field.layout().center(cell)).normalized() : Vec2{};
}

Vec2 direction_at(const FlowField& field, Graphics& graphics, double x, double y) {
  const Vec2 pixel = Vec2{x, y} * graphics.pixels_per_unit();
  const std::optional<CellPosition> next = field.next(field.layout().cell_at(pixel));
  return next ? (field.layout().center(*next) - pixel).normalized() : Vec2{};
}

// Nothing if it takes another field than this one.
std::optional<Vec2> steer(const Tilemap& map, Graphics& graphics, FlowField* field, Vec2 from,
                          Vec2 to) {
  const CellPosition goal = map.layout().cell_at(to * graphics.pixels_per_unit());
  if (map.layout().cell_at(from * graphics.pixels_per_unit()) == goal) {
    return (to - from).normalized();
  }
  if (field == nullptr || field->stale() || field->goal() != goal) return std::nullopt;
  return direction_at(*field, graphics, from.x, from.y);
}

std::optional<CellPosition> next_cell(const FlowField& field, double x, double y) {
  return field.next(cell_of({x, y}));
}

std::optional<double> distance(const FlowField& field, double x, double y) {
  return field.distance(cell_of({x, y}));
}

}  // namespace

void bind_paths(Vm& vm, Class<Tilemap>& tilemap) {
  tilemap.method<&path>("path").method<&flow_field>("flow_field").method<&steer>("__steer");
  Class<FlowField>(vm, "Tilemap::FlowField")
      .method<&FlowField::goal>("goal")
      .method<&FlowField::stale>("stale?")
      .method<&direction, Points::spread>("direction")
      .method<&direction_at, Points::spread>("direction_at")
      .method<&next_cell, Points::spread>("next_cell")
      .method<&distance, Points::spread>("distance");
}

}  // namespace gmr::bindings
