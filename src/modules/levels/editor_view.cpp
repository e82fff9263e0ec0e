#include "modules/levels/editor_view.hpp"

#include <algorithm>

#include "modules/graphics/shapes.hpp"

namespace gmr::maps {

void EntityTile::draw(Graphics& graphics, const Transform& entity, const Transform& layer,
                      const Placement& placement, Color tint, double z) const {
  Placement placed = graphics.place_image(entity, placement.order.layer);
  if (entity.parent() == &layer) {
    // It stays in the layer's space, so that it keeps the layer's parallax.
    Affine local = entity.local_matrix();
    local.origin = local.point(-entity.origin()) * graphics.pixels_per_unit();
    placed.to_pixels = placement.to_pixels * local;
  }
  placed.order.z += z;
  for (const Backdrop& part : parts) part.draw(graphics, placed, tint.faded(opacity));
}

void draw_value_colors(Graphics& graphics, const Tilemap& map, const Placement& placement,
                       std::span<const int> values, std::span<const Color> colors, Color tint) {
  const Placement cells = placement * Affine::placing(map.offset(), {1, 0}, map.cell_size());
  const std::optional<Rect> seen = graphics.visible_rect(cells);
  if (!seen) return;
  const CellRange range = map.range().overlapping(*seen);
  for (int y = range.top; y < range.bottom; ++y) {
    // A run of one value is one rect.
    for (int x = range.left, end = x; x < range.right; x = end) {
      const Cell cell = map.cell(x, y);
      while (end < range.right && map.cell(end, y) == cell) ++end;
      const auto value = std::lower_bound(values.begin(), values.end(), cell.index());
      const auto place = static_cast<std::size_t>(value - values.begin());
      if (value == values.end() || *value != cell.index() || place >= colors.size()) continue;
      shapes::rect(graphics, cells, {1.0 * x, 1.0 * y, 1.0 * (end - x), 1}, colors[place] * tint);
    }
  }
}

}  // namespace gmr::maps
