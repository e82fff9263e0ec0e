#pragma once

#include <vector>

#include "modules/graphics/graphics.hpp"

namespace gmr {

// A texture that a game draws on. It starts transparent.
class Canvas final : public Texture {
 public:
  Canvas(TextureStore& store, Size size) : Texture(store, Screen::checked(size), nullptr) {}
  ~Canvas() override;

  // Queues `list`, which Graphics::end_canvas gave, to be drawn on it.
  //
  // Canvases are painted before the frame is drawn, yet a draw shows the pixels that a canvas had
  // at the time of the call. So if a draw that still waits has used it, it moves on to a copy.
  void paint(Graphics& graphics, DrawList& list);

 private:
  TextureId& free_spare(Graphics& graphics, DrawList& list);

  std::vector<TextureId> spares_;
};

}  // namespace gmr
