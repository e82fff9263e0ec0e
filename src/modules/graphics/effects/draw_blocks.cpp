#include "modules/graphics/effects/draw_blocks.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "modules/graphics/effects/patterns.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_depth = 1000;

QuadCutter cutter_for(Graphics& graphics, const Rect& rect) {
  const Placement at = graphics.place(Vec2{});
  // Only what is in view counts, which keeps the sums small however large the rect is.
  const Rect seen = part_in_view(graphics, at, rect);
  const Affine& m = at.to_pixels;
  return QuadCutter({m.point(seen.position()), m.point({seen.right(), seen.y}),
                     m.point({seen.right(), seen.bottom()}), m.point({seen.x, seen.bottom()})});
}

}  // namespace

DrawBlocks::Block DrawBlocks::next_block() {
  if (blocks_.size() >= max_depth) {
    fail(Fault::range, "drawing blocks nest past the limit of ", max_depth);
  }
  if (blocks_.empty()) return {++last_id_};
  return {++last_id_, blocks_.back().blend, blocks_.back().shader, blocks_.back().mask};
}

DrawBlocks::Id DrawBlocks::push(const Block& block) {
  apply(block);
  return blocks_.emplace_back(block).id;
}

DrawBlocks::Id DrawBlocks::begin_blend(Blend blend) {
  Block block = next_block();
  block.blend = blend;
  return push(block);
}

DrawBlocks::Id DrawBlocks::begin_shader(Shader& shader) {
  Block block = next_block();
  block.shader = &shader;
  return push(block);
}

DrawBlocks::Id DrawBlocks::begin_clip(const Rect& rect) {
  not_negative(rect.w, "the width");
  not_negative(rect.h, "the height");
  Block block = next_block();
  block.cutter = cutter_for(graphics_, rect);
  block.mark = graphics_.list().mark();
  return push(block);
}

DrawBlocks::Id DrawBlocks::begin_mask() {
  const Block outer = next_block();
  graphics_.begin_mask_shape();
  return push({.id = outer.id, .mask = outer.mask, .is_mask_shape = true});
}

void DrawBlocks::use_mask(Id id) {
  const auto is_it = [&](const Block& block) { return block.id == id && block.is_mask_shape; };
  if (std::none_of(blocks_.rbegin(), blocks_.rend(), is_it)) return;
  while (blocks_.back().id > id) pop();
  if (!graphics_.is_diverted()) return;
  blocks_.pop_back();
  Block block = next_block();
  block.id = id;
  block.mask = masks_.paint(graphics_, graphics_.end_canvas());
  push(block);
}

DrawBlocks::Id DrawBlocks::begin_canvas(Canvas& canvas) {
  const auto is_on_it = [&](const Block& block) { return block.canvas == &canvas; };
  if (std::any_of(blocks_.begin(), blocks_.end(), is_on_it)) {
    fail(Fault::state, "this canvas is being drawn to already");
  }
  const Block block{.id = next_block().id, .canvas = &canvas};
  graphics_.begin_canvas(canvas.size());
  return push(block);
}

void DrawBlocks::end(Id id) {
  const auto is_it = [&](const Block& block) { return block.id == id; };
  if (std::none_of(blocks_.rbegin(), blocks_.rend(), is_it)) return;
  while (!blocks_.empty() && blocks_.back().id >= id) pop();
}

void DrawBlocks::pop() {
  const Block block = blocks_.back();
  blocks_.pop_back();
  if (block.cutter) graphics_.list().cut_since(block.mark, *block.cutter);
  if (block.is_mask_shape && graphics_.is_diverted()) graphics_.end_canvas();
  if (block.canvas != nullptr && graphics_.in_canvas()) {
    block.canvas->paint(graphics_, graphics_.end_canvas());
  }
  apply_innermost();
}

void DrawBlocks::apply(const Block& block) {
  DrawState state = block.shader == nullptr ? DrawState{block.blend}
                                            : block.shader->state(block.blend, clock_.elapsed(),
                                                                  screen_.image_filter());
  state.mask = block.mask;
  graphics_.list().set_state(state);
}

void DrawBlocks::apply_innermost() {
  if (blocks_.empty()) return graphics_.list().set_state({});
  apply(blocks_.back());
}

void DrawBlocks::changed(const Shader& shader) {
  if (!blocks_.empty() && blocks_.back().shader == &shader) apply_innermost();
}

void DrawBlocks::end_frame() {
  while (!blocks_.empty()) pop();
  masks_.trim(graphics_.frame());
  if (screen_shader_ == nullptr) return;
  graphics_.list().set_screen_state(
      screen_shader_->state(Blend::normal, clock_.elapsed(), screen_.image_filter()));
}

void DrawBlocks::trace(Tracer& tracer) const {
  tracer.mark(screen_shader_);
  for (const Block& block : blocks_) {
    tracer.mark(block.shader);
    tracer.mark(block.canvas);
  }
}

}  // namespace gmr
