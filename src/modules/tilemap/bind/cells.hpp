#pragma once

#include "modules/tilemap/cell_layout.hpp"
#include "script/convert.hpp"

namespace gmr::ruby {

template <>
struct Convert<CellPosition> {
  static mrb_value to(mrb_state* mrb, CellPosition cell) {
    return mrb_assoc_new(mrb, to_ruby(mrb, cell.x), to_ruby(mrb, cell.y));
  }
};

}  // namespace gmr::ruby

namespace gmr::bindings {

inline CellPosition cell_of(Vec2 point) {
  return {cell_coordinate(point.x), cell_coordinate(point.y)};
}

}  // namespace gmr::bindings
