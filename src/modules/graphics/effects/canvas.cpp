#include "modules/graphics/effects/canvas.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_spares = 1000;
constexpr std::size_t max_spare_bytes = std::size_t{256} << 20;

bool in_use(TextureId texture, Graphics& graphics, DrawList& list) {
  return list.samples(texture) || graphics.samples(texture);
}

}  // namespace

Canvas::~Canvas() {
  for (const TextureId spare : spares_) store().destroy(spare);
}

void Canvas::paint(Graphics& graphics, DrawList& list) {
  const TextureId before = id();
  set_original({});
  replaced_in = -1;
  if (!in_use(before, graphics, list)) {
    return graphics.frame_list().add_canvas_pass(before, size(), before, list);
  }
  TextureId& spare = free_spare(graphics, list);
  graphics.frame_list().add_canvas_pass(spare, size(), before, list);
  set_id(spare);
  spare = before;
}

TextureId& Canvas::free_spare(Graphics& graphics, DrawList& list) {
  for (TextureId& spare : spares_) {
    if (!in_use(spare, graphics, list)) return spare;
  }
  const std::size_t limit = std::min(max_spares, max_spare_bytes / weight());
  if (spares_.size() >= limit) {
    fail(Fault::range, "this canvas is shown and then changed more than the limit of ", limit,
         " times in one frame");
  }
  return spares_.emplace_back(store().create(size(), nullptr));
}

}  // namespace gmr
