#include "modules/tilemap/scenery.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

// Along one axis.
constexpr double max_repeats = 1024;

struct Repeats {
  double first = 0;
  int count = 1;
};

// The copies of a stretch from `start` that meet the stretch from `low` to `high`.
Repeats repeats_over(double start, double size, double low, double high) {
  const double first = std::floor((low - start) / size);
  const double count = std::ceil((high - start) / size) - first;
  return {first, count > 0 ? static_cast<int>(std::min(count, max_repeats)) : 0};
}

Rect shared_by(const Rect& a, const Rect& b) {
  const double x = std::max(a.x, b.x);
  const double y = std::max(a.y, b.y);
  return {x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
}

Placement place_object(Graphics& graphics, const TileObject& object, const Transform& layer,
                       const Placement& placement) {
  const Transform* own = object.transform;
  if (own == nullptr) {
    const Vec2 axis = object.rotation == 0 ? Vec2{1, 0} : Vec2::from_angle(object.rotation);
    return placement * Affine::placing(object.position, axis);
  }
  if (own->parent() != &layer) return graphics.place_image(*own, placement.order.layer);
  // It stays in the layer's space, so that it keeps the layer's parallax.
  Affine local = own->local_matrix();
  local.origin = local.point(-own->origin()) * graphics.pixels_per_unit();
  return {placement.to_pixels * local, {placement.order.layer, own->world_z()}};
}

}  // namespace

Placement place_layer(Graphics& graphics, const Transform& transform, const Parallax& parallax,
                      int layer) {
  const Placement placement = graphics.place_image(transform, layer);
  if (parallax.factor == Vec2{1, 1} || !graphics.in_camera()) return placement;
  const std::optional<Rect> seen = graphics.visible_rect(placement);
  if (!seen) return placement;
  const Vec2 lag = (seen->center() - parallax.origin) * (Vec2{1, 1} - parallax.factor);
  return placement * Affine::translation(lag);
}

void Backdrop::draw(Graphics& graphics, const Placement& placement, Color tint) const {
  std::optional<Rect> seen = graphics.visible_rect(placement);
  if (texture == nullptr || !seen) return;
  if (clip) seen = shared_by(*seen, *clip);
  const Rect whole = source.value_or(texture->whole());
  const Vec2 size = whole.size() * scale;
  const Repeats xs =
      repeat_x ? repeats_over(position.x, size.x, seen->x, seen->right()) : Repeats{};
  const Repeats ys =
      repeat_y ? repeats_over(position.y, size.y, seen->y, seen->bottom()) : Repeats{};
  for (int row = 0; row < ys.count; ++row) {
    for (int column = 0; column < xs.count; ++column) {
      const Vec2 corner = position + size * Vec2{xs.first + column, ys.first + row};
      Rect rect{corner.x, corner.y, size.x, size.y};
      if (clip) rect = shared_by(rect, *clip);
      if (rect.w <= 0 || rect.h <= 0) continue;
      const Rect part{whole.x + (rect.x - corner.x) / scale.x,
                      whole.y + (rect.y - corner.y) / scale.y, rect.w / scale.x, rect.h / scale.y};
      graphics.draw(*texture, part, placement, rect, tint);
    }
  }
}

TileObject& Scenery::object(std::size_t index) {
  if (index >= objects_.size()) fail(Fault::range, "the layer has no tile object ", index);
  return objects_[index];
}

void Scenery::draw(TilePainter& painter, const Transform& transform, const Placement& placement,
                   Color tint, bool y_sort) const {
  backdrop_.draw(painter.graphics(), placement, tint);
  for (const TileObject& object : objects_) {
    if (!object.visible) continue;
    Placement placed = place_object(painter.graphics(), object, transform, placement);
    if (y_sort) {
      const Vec2 foot{object.picture.center().x, object.picture.bottom()};
      const Transform* own = object.transform;
      const Affine to_world =
          own != nullptr ? painter.pixels_to_world(*own)
                         : painter.pixels_to_world(transform) *
                               Affine::placing(object.position, Vec2::from_angle(object.rotation));
      placed.order.z += to_world.point(foot).y;
    }
    // Objects often stand on half pixels, where every sample is a tie. This settles them as Tiled
    // does.
    placed.to_pixels.origin += Vec2{1, 1} / 128;
    painter.draw(*art_, object.cell, placed, object.picture, tint.faded(object.opacity));
  }
}

void Scenery::trace(Tracer& tracer) const {
  tracer.mark(backdrop_.texture);
  tracer.mark(art_);
  for (const TileObject& object : objects_) tracer.mark(object.transform);
}

}  // namespace gmr
