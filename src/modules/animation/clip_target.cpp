#include "modules/animation/clip_target.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "lifetime/scene_scope.hpp"

namespace gmr {
namespace {

void check_side(const std::optional<double>& side, std::string_view what) {
  constexpr double longest = 1 << 24;
  if (side && positive(*side, what) > longest) {
    fail(Fault::range, what, " is over the limit of ", longest);
  }
}

}  // namespace

ClipTarget::ClipTarget(Sprite& sprite, const Grid& grid, RunningThings& things,
                       const ScriptValue& owner)
    : sprite_(&sprite),
      grid_(grid),
      things_(things),
      scope_(things.entered()),
      owner_(owner),
      from_initialize_(SceneScope::status_of(scope_) == SceneScope::Status::initializing) {
  if (sprite.has_source()) {
    grid_.frame_width = grid.frame_width.value_or(sprite.size().x);
    grid_.frame_height = grid.frame_height.value_or(sprite.size().y);
  }
  check_side(grid_.frame_width, "frame_width");
  check_side(grid_.frame_height, "frame_height");
  if (!grid.columns) {
    const double width = sprite.texture().width();
    grid_.columns =
        static_cast<int>(std::clamp(width / grid_.frame_width.value_or(width), 1.0, width));
  }
  positive(*grid_.columns, "columns");
}

bool ClipTarget::show(int frame) {
  shown_ = frame;
  const Texture& texture = sprite_->texture();
  if (sheet) {
    if (frame >= std::ssize(sheet->frames)) return false;
    sprite_->set_frame(sheet->frames[frame].source, sheet->frames[frame].trim);
    return texture.whole().encloses(sprite_->source());
  }
  // Measured now, because the image may have been saved again at another size.
  const int columns = *grid_.columns;
  const int square = std::max(1, texture.width() / columns);
  const double w = grid_.frame_width.value_or(square);
  const double h = grid_.frame_height.value_or(w);
  const int row = frame / columns;
  const Rect source{frame % columns * w, row * h, w, h};
  sprite_->set_source(source);
  return texture.whole().encloses(source);
}

void ClipTarget::start(Running& clip) const {
  if (SceneScope::status_of(scope_) == SceneScope::Status::unloaded) {
    return things_.start(clip, owner_);
  }
  const RunningThings::Enter enter(things_, scope_, from_initialize_);
  things_.start(clip, owner_);
}

void ClipTarget::trace(Tracer& tracer) const {
  tracer.mark(sprite_);
  tracer.mark(scope_);
  tracer.mark(owner_);
}

}  // namespace gmr
