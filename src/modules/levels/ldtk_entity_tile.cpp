#include "modules/levels/ldtk_entity_tile.hpp"

#include <algorithm>
#include <array>

namespace gmr::maps {
namespace {

Rect source_of(const Node& tile) {
  // Before 1.0 it was a list.
  std::vector<Node> numbers = tile["srcRect"].children();
  if (numbers.size() < 4) numbers = {tile["x"], tile["y"], tile["w"], tile["h"]};
  const Rect source{1.0 * numbers[0].integer(), 1.0 * numbers[1].integer(),
                    1.0 * numbers[2].integer(), 1.0 * numbers[3].integer()};
  if (source.x < 0 || source.y < 0 || source.w <= 0 || source.h <= 0)
    tile.refuse("an entity's tile is not a part of its image");
  return source;
}

int index_of(const Rect& source, const Node& tileset) {
  const double step =
      std::max(1, tileset["tileGridSize"].integer(1) + tileset["spacing"].integer(0));
  const double padding = tileset["padding"].integer(0);
  const double index = std::floor((source.y - padding) / step) * tileset["__cWid"].integer(0) +
                       std::floor((source.x - padding) / step);
  return static_cast<int>(std::clamp<double>(index, 0, Cell::max_index));
}

Backdrop repeated(Texture& texture, const Rect& source, const Rect& over) {
  Backdrop part;
  part.texture = &texture;
  part.source = source;
  part.position = over.position();
  part.repeat_x = part.repeat_y = true;
  part.clip = over;
  return part;
}

// The corners keep their size, and the edges and the middle repeat.
std::vector<Backdrop> nine_slices(Texture& texture, const Rect& source, const Rect& box,
                                  const std::vector<Node>& borders) {
  const auto border = [&](std::size_t i) {
    return i < borders.size() ? std::max(0, borders[i].integer()) : 0;
  };
  const auto columns = [&](const Rect& r) {
    return std::array{r.x, r.x + border(3), r.right() - border(1), r.right()};
  };
  const auto rows = [&](const Rect& r) {
    return std::array{r.y, r.y + border(0), r.bottom() - border(2), r.bottom()};
  };
  const auto slice = [&](const Rect& r, std::size_t i) {
    const auto xs = columns(r);
    const auto ys = rows(r);
    return Rect{xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
  };
  std::vector<Backdrop> parts;
  for (std::size_t i = 0; i < 9; ++i) {
    const Rect from = slice(source, i);
    if (from.w > 0 && from.h > 0) parts.push_back(repeated(texture, from, slice(box, i)));
  }
  return parts;
}

}  // namespace

EntityTile fit_entity_tile(const Node& tile, const Node& tileset, Texture& texture,
                           const Node& definition, const Rect& box, Vec2 pivot) {
  EntityTile fitted;
  const Rect source = fitted.source = source_of(tile);
  fitted.index = index_of(source, tileset);
  fitted.foot = {box.center().x, box.bottom()};
  fitted.opacity = std::clamp(definition["tileOpacity"].number(1), 0.0, 1.0);
  const std::string_view mode = definition["tileRenderMode"].text("FitInside");
  if (mode == "NineSlice")
    fitted.parts = nine_slices(texture, source, box, definition["nineSliceBorders"].children());
  if (!fitted.parts.empty()) return fitted;

  Backdrop& part = fitted.parts.emplace_back(repeated(texture, source, box));
  if (mode == "Repeat") return fitted;
  part.repeat_x = part.repeat_y = false;
  const Vec2 stretch{box.w / source.w, box.h / source.h};
  if (mode == "FullSizeUncropped") {
    part.clip.reset();
  } else if (mode == "Stretch") {
    part.scale = stretch;
  } else if (mode == "Cover") {
    part.scale = part.scale * std::max(stretch.x, stretch.y);
  } else if (mode != "FullSizeCropped" && mode != "Crop") {
    part.scale = part.scale * std::min(stretch.x, stretch.y);
  }
  part.position = -(source.size() * part.scale * pivot);
  return fitted;
}

}  // namespace gmr::maps
