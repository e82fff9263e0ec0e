#pragma once

#include <memory>

#include "modules/physics/index/anchor.hpp"
#include "modules/physics/index/pool.hpp"

namespace gmr::physics {

// The broad phase. A write only joins a list, and `settle` works through the lists before a search.
// A transform with many areas below it gets a Space, so that its moves change one leaf.
class Index {
 public:
  // What has happened since the pairs last looked.
  struct Changes {
    DirtyList<Entry, &Entry::shifted> entries;
    DirtyList<Space, &Space::moved> spaces;
    // Those in which some space has moved, at any depth.
    DirtyList<Space, &Space::has_moved_inside> has_moved_inside;
    // A space has been flattened or restored, which changes what overlaps inside it.
    bool flatness = false;

    // Adds a space and those above it to `has_moved_inside`.
    void mark_moved_inside(Space* space);
  };

  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  // A member has one entry for all of its life.
  Entry& make_entry() { return entries_.make(); }
  void destroy_entry(Entry& entry) { entries_.destroy(entry); }

  // Its local box is set already.
  void add(Member& member, Transform& transform);
  void remove(Member& member);
  // Its shape has changed.
  void touch(Member& member);
  void set_masks(Member& member, Masks masks);

  bool has_solids() const { return solids_ > 0; }
  // While a settled index has the same one, a search for solids finds none that it did not before.
  std::uint64_t solids_version() const { return solids_version_; }
  // The same for Masks::ground, which rigid bodies leave alone as they move.
  std::uint64_t ground_version() const { return ground_version_; }
  // What Anchor::earlier_matrix gives is counted from here.
  void end_step() { ++step_; }

  void settle() {
    if (!dirty_.empty() || !stale_.empty() || !resized_.empty()) settle_changes();
  }
  Changes& changes() { return changes_; }
  // The world's own space, which holds all others.
  const Space& top() const { return top_; }
  std::size_t space_count() const { return 1 + spaces_.size() - spare_.size() - retired_.size(); }

  // Checks a settled index: each tree, and each entry against its leaf and its anchor.
  void validate() const;

 private:
  friend class Anchor;

  Anchor& anchor_for(Transform& transform);
  void detach(Member& member);
  void prune(Anchor* anchor);

  void settle_changes();
  Anchor& highest_dirty(Anchor& anchor);
  void place_branch(Anchor& top);
  void promote_heavy_anchors();
  void place_anchor(Anchor& anchor);
  void place_member(Member& member, Space& space, const Affine& to_space);
  void place_space(Space& space, Space& home, const Affine& placement);
  void fit_space(Space& space);
  bool put(Entry& entry, Space& space, const Box& box, Masks masks);
  void take_out(Entry& entry);
  void set_flat(Space& space, bool flat);
  void validate_member(const Member& member) const;

  Space top_;
  Pool<Entry> entries_;
  Pool<Anchor> anchors_;
  // A space is never freed, since pairs point to it. It is spare once its last leaf has left.
  std::vector<std::unique_ptr<Space>> spaces_;
  std::vector<Space*> retired_;
  std::vector<Space*> spare_;

  DirtyList<Anchor, &Anchor::dirty_> dirty_;
  DirtyList<Member, &Member::stale> stale_;
  DirtyList<Space, &Space::resized> resized_;
  Changes changes_;
  std::vector<Anchor*> branch_;

  std::uint64_t settlings_ = 0;
  std::uint64_t step_ = 1;
  std::int64_t solids_ = 0;
  std::uint64_t solids_version_ = 1;
  std::uint64_t ground_version_ = 1;
  std::int64_t flat_spaces_ = 0;
};

}  // namespace gmr::physics
