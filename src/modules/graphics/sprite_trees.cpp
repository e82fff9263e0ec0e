#include "modules/graphics/sprite_trees.hpp"

#include <algorithm>

#include "modules/graphics/branch.hpp"

namespace gmr {

void SpriteTrees::attach(Transform& transform, Sprite& sprite) {
  Transform& own = sprite.transform();
  const Transform* above = &own;
  while (above != nullptr && above != &transform) above = above->parent();
  if (above == nullptr) own.set_parent(&transform);
  Branch::grow(own).add(sprite);
}

void SpriteTrees::detach(Transform& transform, Sprite& sprite) {
  Branch::remove(sprite, transform);
}

void SpriteTrees::measure(Branch& root) {
  if (root.measured_ == epoch_) return;
  waiting_.assign(1, &root);
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    for (Branch* child = waiting_[i]->last_child_; child != nullptr; child = child->previous_) {
      if (child->measured_ != epoch_) waiting_.push_back(child);
    }
  }
  std::for_each(waiting_.rbegin(), waiting_.rend(), [&](Branch* branch) {
    branch->measure(graphics_.pixels_per_unit());
    branch->measured_ = epoch_;
  });
}

bool SpriteTrees::in_view(const Branch& branch) {
  constexpr double too_far_to_tell = 1e12;
  const Affine m = graphics_.place(branch.transform_).to_pixels;
  const double reach = branch.spread_ + branch.image_reach_ * graphics_.image_scale();
  const Vec2 half = Vec2{Vec2{m.x.x, m.y.x}.length(), Vec2{m.x.y, m.y.y}.length()} * reach;
  if (!(half.x < too_far_to_tell && half.y < too_far_to_tell)) return true;
  return graphics_.visible({m.origin.x - half.x, m.origin.y - half.y, 2 * half.x, 2 * half.y});
}

void SpriteTrees::draw(Transform& root) {
  Branch* top = Branch::of(root);
  if (top == nullptr) return;
  measure(*top);
  waiting_.assign(1, top);
  while (!waiting_.empty()) {
    const Branch& branch = *waiting_.back();
    waiting_.pop_back();
    // Drawing a sprite culls it anyway.
    if (branch.last_child_ != nullptr && !in_view(branch)) continue;
    for (const Branch::Leaf& leaf : branch.leaves_) graphics_.draw(*leaf.sprite);
    for (Branch* child = branch.last_child_; child != nullptr; child = child->previous_) {
      waiting_.push_back(child);
    }
  }
}

}  // namespace gmr
