#pragma once

#include "modules/physics/index/space.hpp"
#include "modules/transform/transform.hpp"

namespace gmr::physics {

class Index;

// The index's node for a transform that has an area at or below it. Anchors mirror the transform
// hierarchy, without the branches that hold no area.
class Anchor final : public TransformWatcher {
 public:
  Anchor(Index& index, Transform& transform);

  static Anchor* of(const Transform& transform) { return transform.watcher<Anchor>(); }
  const Transform& transform() const { return transform_; }
  const Anchor* parent() const { return parent_; }
  const Member* first_member() const { return first_member_; }
  bool is_at_or_below(const Anchor& other) const;
  // The world matrix as the last step left it, if it or an ancestor has moved since.
  std::optional<Affine> earlier_matrix() const;

 private:
  friend class Index;

  void will_move() override;
  void parent_changed() override;
  void origin_changed() override;
  void transform_destroyed() override;

  void set_parent(Anchor* parent);
  void add(Member& member);
  void remove(Member& member);
  bool is_empty() const { return first_member_ == nullptr && first_child_ == nullptr; }

  // The space that holds what hangs from it, and the way from its frame to that space's.
  Space* inner_space() const { return own_ != nullptr ? own_ : home_; }
  Affine to_inner_space() const { return own_ != nullptr ? Affine{} : to_home_; }

  Index& index_;

  Slot dirty_;
  Anchor* parent_ = nullptr;
  Anchor* first_child_ = nullptr;
  Member* first_member_ = nullptr;
  Space* own_ = nullptr;
  // These two are right once the index has settled.
  Space* home_ = nullptr;
  Affine to_home_;

  Anchor* next_sibling_ = nullptr;
  Anchor* previous_sibling_ = nullptr;
  // The settling in which nothing above it was last known to be dirty.
  std::uint64_t climbed_ = 0;
  // While a branch is placed: the entries at or below it, and the highest rank among them.
  std::int32_t load_ = 0;
  std::int32_t rank_ = 0;

  // The local matrix before the first move of step `moved_in_`, unless it has no past.
  std::uint64_t moved_in_ = 0;
  bool has_past_ = false;
  Affine earlier_;
};

}  // namespace gmr::physics
