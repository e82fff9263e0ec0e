#include "modules/graphics/branch.hpp"

#include <algorithm>

namespace gmr {

Branch& Branch::grow(Transform& transform) {
  Branch* below = nullptr;
  for (Transform* node = &transform; node != nullptr; node = node->parent()) {
    const bool existed = of(*node) != nullptr;
    if (!existed) new Branch(*node);
    if (below != nullptr) below->join(*of(*node));
    if (existed) break;
    below = of(*node);
  }
  return *of(transform);
}

void Branch::add(Sprite& sprite) {
  if (sprite.find_watch<Leaf>([&](const Leaf& leaf) { return &leaf.branch == this; }) != nullptr)
    return;
  const auto place = leaves_.emplace(leaves_.end(), *this, sprite);
  place->place = place;
  outdate(this);
}

void Branch::remove(const Sprite& sprite, const Transform& root) {
  const Leaf* leaf = sprite.find_watch<Leaf>(
      [&](const Leaf& it) { return &it.branch.transform_ == &sprite.transform(); });
  // It may have been given another transform since it was attached.
  const auto is_below_root = [&](const Leaf& it) {
    if (it.branch.transform_.doomed()) return false;
    const Branch* above = &it.branch;
    while (above != nullptr && &above->transform_ != &root) above = above->parent_;
    return above != nullptr;
  };
  if (leaf == nullptr) leaf = sprite.find_watch<Leaf>(is_below_root);
  if (leaf == nullptr) return;
  Branch& branch = leaf->branch;
  branch.leaves_.erase(leaf->place);
  outdate(&branch);
  prune(&branch);
}

void Branch::trace(Tracer& tracer) const {
  for (const Leaf& leaf : leaves_) tracer.mark(leaf.sprite);
  for (const Branch* child = last_child_; child != nullptr; child = child->previous_) {
    tracer.mark(&child->transform_);
  }
}

void Branch::parent_changed() {
  Branch* former = parent_;
  leave();
  if (Transform* parent = transform_.parent()) join(grow(*parent));
  prune(former);
}

void Branch::outdate(Branch* branch) {
  for (; branch != nullptr && branch->measured_ != 0; branch = branch->parent_)
    branch->measured_ = 0;
}

void Branch::prune(Branch* branch) {
  while (branch != nullptr && branch->leaves_.empty() && branch->last_child_ == nullptr) {
    Branch* parent = branch->parent_;
    branch->leave();
    delete branch;
    branch = parent;
  }
}

void Branch::join(Branch& parent) {
  parent_ = &parent;
  previous_ = parent.last_child_;
  if (previous_ != nullptr) previous_->next_ = this;
  parent.last_child_ = this;
  transform_.referenced();
  outdate(&parent);
}

// Unlinks it from its parent. The destructor does not: a branch and its parent keep each other
// alive, so they are freed together.
void Branch::leave() {
  if (parent_ == nullptr) return;
  (next_ != nullptr ? next_->previous_ : parent_->last_child_) = previous_;
  if (previous_ != nullptr) previous_->next_ = next_;
  outdate(parent_);
  parent_ = previous_ = next_ = nullptr;
}

void Branch::measure(double pixels_per_unit) {
  spread_ = image_reach_ = 0;
  for (const Leaf& leaf : leaves_) {
    const Rect rect = leaf.sprite->local_rect(pixels_per_unit);
    const Vec2 corner{std::max(-rect.x, rect.right()), std::max(-rect.y, rect.bottom())};
    image_reach_ = std::max(image_reach_, corner.length() * pixels_per_unit);
    // A sprite that was given another transform could be anywhere.
    if (&leaf.sprite->transform() != &transform_) spread_ = HUGE_VAL;
  }
  for (const Branch* child = last_child_; child != nullptr; child = child->previous_) {
    const Transform& node = child->transform_;
    const double scale = std::max(std::abs(node.scale_x()), std::abs(node.scale_y()));
    const bool anywhere = node.parallax() != 1 || !std::isfinite(child->spread_);
    spread_ =
        std::max(spread_, anywhere ? HUGE_VAL : node.position().length() + scale * child->spread_);
    image_reach_ = std::max(image_reach_, scale * child->image_reach_);
  }
}

}  // namespace gmr
