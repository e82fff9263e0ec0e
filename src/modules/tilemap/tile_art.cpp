#include "modules/tilemap/tile_art.hpp"

#include <algorithm>

#include "modules/graphics/texture.hpp"

namespace gmr {
namespace {

Rect joined(const Rect& a, const Rect& b) {
  const double x = std::min(a.x, b.x);
  const double y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

// How many whole tiles fit along one side of an image.
int fitting(double side, double margin, double tile, double spacing) {
  return static_cast<int>(std::max(0.0, (side - margin + spacing) / (tile + spacing)));
}

}  // namespace

void TileArt::add_sheet(Texture& texture, const SheetLayout& layout) {
  const auto after =
      std::upper_bound(sheets_.begin(), sheets_.end(), layout.first,
                       [](int first, const Sheet& sheet) { return first < sheet.layout.first; });
  const Rect upright = layout.frame.placement(0, 0).bounds({0, 0, 1, 1});
  const Rect turned = layout.frame.placement(Cell::flip_diagonal, 0).bounds({0, 0, 1, 1});
  reach_ = joined(empty() ? upright : reach_, joined(upright, turned));
  sheets_.insert(after, {&texture, layout});
}

void TileArt::animate(int index, std::vector<TileStep> steps) {
  if (steps.empty()) return;
  double seconds = 0;
  for (const TileStep& step : steps) seconds += step.seconds;
  animations_[index] = {std::move(steps), seconds};
}

int TileArt::index_at(int index, double seconds) const {
  const auto found = animations_.find(index);
  if (found == animations_.end()) return index;
  const Animation& animation = found->second;
  double left = std::fmod(seconds, animation.seconds);
  for (const TileStep& step : animation.steps) {
    if (left < step.seconds) return step.index;
    left -= step.seconds;
  }
  return animation.steps.front().index;
}

std::optional<TilePicture> TileArt::picture(int index, double seconds) const {
  index = index_at(index, seconds);
  const auto after =
      std::upper_bound(sheets_.begin(), sheets_.end(), index,
                       [](int wanted, const Sheet& sheet) { return wanted < sheet.layout.first; });
  if (after == sheets_.begin()) return std::nullopt;
  const auto& [texture, layout] = *(after - 1);
  const int place = index - layout.first;
  if (layout.count > 0 && place >= layout.count) return std::nullopt;

  // The image's size is read each time, since a reload can change it.
  const Vec2 image = texture->size().vec();
  const Vec2 size = layout.tile_size;
  const int columns = layout.columns > 0
                          ? layout.columns
                          : fitting(image.x, layout.margin.x, size.x, layout.spacing);
  if (columns == 0) return std::nullopt;
  const int row = place / columns;
  const Vec2 corner = layout.margin + Vec2{(size.x + layout.spacing) * (place % columns),
                                           (size.y + layout.spacing) * row};
  const Vec2 shown{std::min(size.x, image.x - corner.x), std::min(size.y, image.y - corner.y)};
  if (shown.x <= 0 || shown.y <= 0) return std::nullopt;
  return TilePicture{texture,
                     {corner.x, corner.y, shown.x, shown.y},
                     layout.frame,
                     {shown.x / size.x, shown.y / size.y}};
}

void TileArt::trace(Tracer& tracer) const {
  for (const Sheet& sheet : sheets_) tracer.mark(sheet.texture);
}

}  // namespace gmr
