#pragma once

#include <vector>

#include "modules/graphics/graphics.hpp"

namespace gmr {

class Branch;

// Sprites that are attached to transforms, and drawn by the hierarchy with no call for each.
//
// Every transform at or above an attached sprite has a Branch, which knows how far from its pivot
// its sprites reach. A distance stays right when anything turns or when the branch itself moves, so
// a branch that is out of view costs one test, however much hangs from it.
class SpriteTrees final : private ShapeWatch {
 public:
  explicit SpriteTrees(Graphics& graphics) : graphics_(graphics) { watch(&graphics); }

  static void attach(Transform& transform, Sprite& sprite);
  static void detach(Transform& transform, Sprite& sprite);
  // Parents come before their children, and siblings in the order that they got a sprite.
  void draw(Transform& root);

 private:
  void on_shape_changed() override { ++epoch_; }
  void measure(Branch& root);
  bool in_view(const Branch& branch);

  Graphics& graphics_;
  // Advances when images change size, which invalidates every branch's bounds.
  std::uint32_t epoch_ = 1;
  std::vector<Branch*> waiting_;
};

}  // namespace gmr
