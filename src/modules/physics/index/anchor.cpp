#include "modules/physics/index/anchor.hpp"

#include "modules/physics/index/index.hpp"

namespace gmr::physics {

Anchor::Anchor(Index& index, Transform& transform)
    : TransformWatcher(transform, &watcher_kind<Anchor>), index_(index), moved_in_(index.step_) {}

bool Anchor::is_at_or_below(const Anchor& other) const {
  if (other.first_child_ == nullptr) return this == &other;
  const Anchor* anchor = this;
  while (anchor != nullptr && anchor != &other) anchor = anchor->parent_;
  return anchor != nullptr;
}

std::optional<Affine> Anchor::earlier_matrix() const {
  Affine matrix;
  bool moved = false;
  for (const Anchor* anchor = this; anchor != nullptr; anchor = anchor->parent_) {
    const bool moves = anchor->moved_in_ == index_.step_;
    if (moves && !anchor->has_past_) return std::nullopt;
    moved |= moves;
    matrix = (moves ? anchor->earlier_ : anchor->transform_.local_matrix()) * matrix;
  }
  return moved ? std::optional(matrix) : std::nullopt;
}

void Anchor::will_move() {
  index_.dirty_.add(*this);
  // The previous matrix is needed only for solids.
  if (index_.solids_ == 0 || moved_in_ == index_.step_) return;
  moved_in_ = index_.step_;
  has_past_ = true;
  earlier_ = transform_.local_matrix();
}

void Anchor::parent_changed() {
  moved_in_ = index_.step_;
  has_past_ = false;
  Anchor* former = parent_;
  Transform* parent = transform_.parent();
  set_parent(parent != nullptr ? &index_.anchor_for(*parent) : nullptr);
  index_.prune(former);
}

void Anchor::origin_changed() {
  for (Member* member = first_member_; member != nullptr; member = member->next_on_anchor) {
    member->image_changed();
  }
}

// Its areas and child anchors are garbage too, so they are only detached.
void Anchor::transform_destroyed() {
  while (first_member_ != nullptr) index_.detach(*first_member_);
  while (first_child_ != nullptr) {
    index_.dirty_.add(*first_child_);
    first_child_->set_parent(nullptr);
  }
  index_.prune(this);
}

void Anchor::set_parent(Anchor* parent) {
  if (parent_ != nullptr) {
    (previous_sibling_ != nullptr ? previous_sibling_->next_sibling_ : parent_->first_child_) =
        next_sibling_;
    if (next_sibling_ != nullptr) next_sibling_->previous_sibling_ = previous_sibling_;
  }
  parent_ = parent;
  previous_sibling_ = nullptr;
  next_sibling_ = parent != nullptr ? parent->first_child_ : nullptr;
  if (next_sibling_ != nullptr) next_sibling_->previous_sibling_ = this;
  if (parent != nullptr) parent->first_child_ = this;
}

void Anchor::add(Member& member) {
  member.anchor = this;
  member.previous_on_anchor = nullptr;
  member.next_on_anchor = first_member_;
  if (first_member_ != nullptr) first_member_->previous_on_anchor = &member;
  first_member_ = &member;
}

void Anchor::remove(Member& member) {
  Member* previous = member.previous_on_anchor;
  Member* next = member.next_on_anchor;
  (previous != nullptr ? previous->next_on_anchor : first_member_) = next;
  if (next != nullptr) next->previous_on_anchor = previous;
  member.anchor = nullptr;
}

}  // namespace gmr::physics
