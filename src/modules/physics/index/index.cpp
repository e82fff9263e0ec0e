#include "modules/physics/index/index.hpp"

namespace gmr::physics {
namespace {

// An anchor gets a space when it moves with more entries than this below it. Each rank of nesting
// doubles the number, so that a rope of n links nests only log n deep.
constexpr std::int64_t moving_load = 16;
// An anchor that has never moved gets a space only with this many, where building one at its first
// move would stall a frame.
constexpr std::int64_t still_load = 256;

bool is_solid(const Member& member) { return (member.masks.is & Masks::solid) != 0; }

// Grows a box by the margin. A box that has overflowed is clamped to finite bounds.
[[gnu::always_inline]] inline Box safe(const Box& box) {
  constexpr double farthest = 1e140;
  constexpr Box everywhere{{-farthest, -farthest}, {farthest, farthest}};
  if (everywhere.encloses(box)) [[likely]] {
    return box.grown(margin_for(box));
  }
  return box.touches(everywhere) ? everywhere : Box{everywhere.high, everywhere.high};
}

}  // namespace

void Index::add(Member& member, Transform& transform) {
  anchor_for(transform).add(member);
  solids_ += is_solid(member) ? 1 : 0;
  stale_.add(member);
}

void Index::remove(Member& member) {
  Anchor* anchor = member.anchor;
  if (anchor == nullptr) return;
  detach(member);
  prune(anchor);
}

void Index::detach(Member& member) {
  member.anchor->remove(member);
  solids_ -= is_solid(member) ? 1 : 0;
  take_out(member.entry);
  stale_.remove(member);
  changes_.entries.remove(member.entry);
}

void Index::touch(Member& member) {
  if (member.anchor != nullptr) stale_.add(member);
}

void Index::set_masks(Member& member, Masks masks) {
  if (member.anchor != nullptr) solids_ -= is_solid(member) ? 1 : 0;
  solids_version_ += (masks.is & Masks::solid) != 0 ? 1 : 0;
  ground_version_ += (masks.is & Masks::ground) != 0 ? 1 : 0;
  member.masks = masks;
  if (member.anchor != nullptr) solids_ += is_solid(member) ? 1 : 0;
  Entry& entry = member.entry;
  if (entry.home != nullptr) {
    entry.home->tree.set_masks(entry.leaf, masks);
    if (entry.home != &top_) resized_.add(*entry.home);
  }
  entry.needs_pair_search = true;
  touch(member);
}

Anchor& Index::anchor_for(Transform& transform) {
  Anchor* below = nullptr;
  for (Transform* node = &transform; node != nullptr; node = node->parent()) {
    Anchor* anchor = Anchor::of(*node);
    const bool is_new = anchor == nullptr;
    if (is_new) {
      anchor = &anchors_.make(*this, *node);
      dirty_.add(*anchor);
    }
    if (below != nullptr) below->set_parent(anchor);
    if (!is_new) break;
    below = anchor;
  }
  return *Anchor::of(transform);
}

// Removes anchors that hold nothing, upwards from this one.
void Index::prune(Anchor* anchor) {
  while (anchor != nullptr && anchor->is_empty()) {
    Anchor* parent = anchor->parent_;
    anchor->set_parent(nullptr);
    dirty_.remove(*anchor);
    if (Space* space = anchor->own_) {
      changes_.mark_moved_inside(space->home);
      set_flat(*space, false);
      take_out(*space);
      space->anchor = nullptr;
      retired_.push_back(space);
    }
    anchors_.destroy(*anchor);
    anchor = parent;
  }
}

void Index::settle_changes() {
  ++settlings_;
  while (!dirty_.empty()) place_branch(highest_dirty(dirty_.last()));
  while (!stale_.empty()) {
    Member& member = stale_.last();
    place_member(member, *member.anchor->inner_space(), member.anchor->to_inner_space());
  }
  while (!resized_.empty()) fit_space(resized_.take());
  top_.tree.attach_all();
  for (; !retired_.empty(); retired_.pop_back()) {
    retired_.back()->tree = {};
    spare_.push_back(retired_.back());
  }
}

// The topmost dirty ancestor within the same space. Ancestors above a space do not affect its
// contents.
Anchor& Index::highest_dirty(Anchor& anchor) {
  Anchor* highest = &anchor;
  for (Anchor* above = anchor.parent_;
       above != nullptr && above->own_ == nullptr && above->climbed_ != settlings_;
       above = above->parent_) {
    above->climbed_ = settlings_;
    if (above->dirty_) highest = above;
  }
  return *highest;
}

void Index::place_branch(Anchor& top) {
  const Member* only = top.first_member_;
  if (top.own_ != nullptr || (top.first_child_ == nullptr && only->next_on_anchor == nullptr)) {
    return place_anchor(top);
  }
  // Parents come before their children, and the inside of a space is left alone.
  branch_.assign(1, &top);
  for (std::size_t i = 0; i < branch_.size(); ++i) {
    Anchor& anchor = *branch_[i];
    anchor.load_ = anchor.rank_ = 0;
    if (anchor.own_ != nullptr) continue;
    for (Anchor* child = anchor.first_child_; child != nullptr; child = child->next_sibling_) {
      branch_.push_back(child);
    }
  }
  promote_heavy_anchors();
  for (Anchor* anchor : branch_) place_anchor(*anchor);
}

// Gives a Space to each anchor with many entries below it. It goes bottom up, so that the lowest
// such anchor gets the space and its ancestors count it as one entry.
void Index::promote_heavy_anchors() {
  const std::int64_t limit = branch_[0]->home_ != nullptr ? moving_load : still_load;
  for (std::size_t i = branch_.size(); i-- > 0;) {
    Anchor& anchor = *branch_[i];
    if (anchor.own_ == nullptr) {
      for (Member* m = anchor.first_member_; m != nullptr; m = m->next_on_anchor) ++anchor.load_;
      if (anchor.load_ > std::max(limit, moving_load << std::min(anchor.rank_, 30))) {
        if (spare_.empty()) spare_.push_back(spaces_.emplace_back(std::make_unique<Space>()).get());
        anchor.own_ = spare_.back();
        spare_.pop_back();
        anchor.own_->anchor = &anchor;
        anchor.own_->rank = anchor.rank_ + 1;
        for (Member* m = anchor.first_member_; m != nullptr; m = m->next_on_anchor) stale_.add(*m);
      }
    }
    if (i == 0) break;
    const Space* own = anchor.own_;
    anchor.parent_->load_ += own != nullptr ? 1 : anchor.load_;
    anchor.parent_->rank_ =
        std::max(anchor.parent_->rank_, own != nullptr ? own->rank : anchor.rank_);
  }
}

void Index::place_anchor(Anchor& anchor) {
  dirty_.remove(anchor);
  const Anchor* parent = anchor.parent_;
  anchor.home_ = parent != nullptr ? parent->inner_space() : &top_;
  anchor.to_home_ = anchor.transform_.local_matrix();
  if (parent != nullptr && parent->own_ == nullptr) {
    anchor.to_home_ = parent->to_home_ * anchor.to_home_;
  }
  if (anchor.own_ != nullptr) return place_space(*anchor.own_, *anchor.home_, anchor.to_home_);
  for (Member* m = anchor.first_member_; m != nullptr; m = m->next_on_anchor) {
    place_member(*m, *anchor.home_, anchor.to_home_);
  }
}

void Index::place_member(Member& member, Space& space, const Affine& to_space) {
  stale_.remove(member);
  Entry& entry = member.entry;
  entry.round = member.round && keeps_circles(to_space) && to_space.x != Vec2{};
  Box box = member.local_box.mapped(to_space);
  if (entry.round && to_space.x.y != 0) {
    box =
        Box{box.center(), box.center()}.grown(member.local_box.size().x / 2 * to_space.x.length());
  }
  if (member.has_trail) {
    entry.round = false;
    Affine from_world;
    if (space.anchor != nullptr) {
      from_world = space.anchor->transform_.world_matrix().inverse().value_or(Affine{});
      from_world.origin = {};
    }
    const Box trail = member.trail_box().mapped(from_world);
    box = {box.low + trail.low, box.high + trail.high};
  }
  if (put(entry, space, safe(box), member.masks)) {
    entry.needs_pair_search = true;
    solids_version_ += is_solid(member) ? 1 : 0;
    ground_version_ += (member.masks.is & Masks::ground) != 0 ? 1 : 0;
  }
  if (entry.needs_pair_search || entry.first_pair_end >= 0) changes_.entries.add(entry);
}

void Index::place_space(Space& space, Space& home, const Affine& placement) {
  set_flat(space, flattens(placement));
  if (space.home != &home) {
    changes_.flatness |= flat_spaces_ > 0;
    changes_.mark_moved_inside(space.home);
    take_out(space);
    space.home = &home;
  }
  space.placement = placement;
  ++solids_version_;
  ++ground_version_;
  changes_.spaces.add(space);
  resized_.add(space);
}

void Index::fit_space(Space& space) {
  space.tree.attach_all();
  if (space.anchor == nullptr || space.tree.root() == BoxTree::none) return;
  const BoxTree::Node& all = space.tree[space.tree.root()];
  Space& home = *space.home;
  put(space, home, safe(all.box.mapped(space.placement)), all.masks);
  home.tree.attach_all();
  if (home.tree[space.leaf].masks != all.masks) {
    home.tree.set_masks(space.leaf, all.masks);
    if (&home != &top_) resized_.add(home);
  }
}

// Says whether the entry needed a new leaf.
bool Index::put(Entry& entry, Space& space, const Box& box, Masks masks) {
  if (entry.home != &space || entry.leaf == BoxTree::none) {
    take_out(entry);
    entry.home = &space;
    entry.fat_bounds = box;
    entry.leaf = space.tree.insert_later(box, masks, entry);
  } else if (entry.fat_bounds.encloses(box) &&
             entry.fat_bounds.half_perimeter() < 8 * box.half_perimeter()) {
    entry.box = box;
    return false;
  } else {
    entry.fat_bounds = fattened(box, box.center() - entry.box.center());
    space.tree.move(entry.leaf, entry.fat_bounds);
  }
  entry.box = box;
  if (&space != &top_) resized_.add(space);
  return true;
}

void Index::take_out(Entry& entry) {
  if (entry.leaf != BoxTree::none) {
    entry.home->tree.remove(entry.leaf);
    if (entry.home != &top_) resized_.add(*entry.home);
  }
  entry.home = nullptr;
  entry.leaf = BoxTree::none;
}

void Index::set_flat(Space& space, bool flat) {
  if (flat == space.flat) return;
  space.flat = flat;
  flat_spaces_ += flat ? 1 : -1;
  changes_.flatness = true;
}

void Index::Changes::mark_moved_inside(Space* space) {
  for (; space != nullptr && !space->has_moved_inside; space = space->home)
    has_moved_inside.add(*space);
}

}  // namespace gmr::physics
