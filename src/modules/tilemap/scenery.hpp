#pragma once

#include <optional>
#include <vector>

#include "modules/tilemap/tile_painter.hpp"
#include "modules/transform/transform.hpp"

// What a level shows besides its grids of tiles. All sizes are the level's pixels.

namespace gmr {

// How a layer scrolls: by `factor` times the view's motion, from where the view is at `origin`.
struct Parallax {
  Vec2 factor{1, 1};
  Vec2 origin;
};

// The space of a layer's pixels. Outside a camera there is no parallax.
Placement place_layer(Graphics& graphics, const Transform& transform, const Parallax& parallax,
                      int layer);

// A single image, which may repeat.
struct Backdrop {
  Ref<Texture> texture;
  std::optional<Rect> source;
  Vec2 position;
  Vec2 scale{1, 1};
  bool repeat_x = false;
  bool repeat_y = false;
  std::optional<Rect> clip;

  void draw(Graphics& graphics, const Placement& placement, Color tint) const;
};

// A tile that stands free of the grid.
struct TileObject {
  Cell cell;
  Vec2 position;
  double rotation = 0;
  Rect picture;  // from the position
  double opacity = 1;
  bool visible = true;
  // Once a game has asked for one, it takes the place of the position and the rotation.
  Ref<Transform> transform;
};

// The pictures of one image layer or object layer.
class Scenery final : public Managed {
 public:
  Scenery(Backdrop backdrop, TileArt* art, std::vector<TileObject> objects)
      : backdrop_(std::move(backdrop)), art_(art), objects_(std::move(objects)) {}

  Texture* texture() const { return backdrop_.texture; }
  // Throws if there is no such object.
  TileObject& object(std::size_t index);
  // `placement` comes from place_layer with `transform`.
  void draw(TilePainter& painter, const Transform& transform, const Placement& placement,
            Color tint, bool y_sort) const;

  void trace(Tracer& tracer) const override;

 private:
  Backdrop backdrop_;
  Ref<TileArt> art_;
  std::vector<TileObject> objects_;  // in drawing order
};

}  // namespace gmr
